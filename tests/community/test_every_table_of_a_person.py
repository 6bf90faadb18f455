"""Someone who has used every part of the site downloads all of it, and then leaves no name behind."""

import json

import pytest
from allauth.socialaccount.models import SocialAccount
from django.apps import apps
from django.contrib.auth.models import User

from accounts.drafts.models import Draft
from accounts.models import Profile
from accounts.notices.delivery import notify
from accounts.notices.models import Choices, Notice, Subscription
from accounts.roles import appoint
from characters import approval, precedents
from characters.models import Portrait
from combat.automation.notices.sweep import announce
from combat.forum.models import Picture
from combat.gm.models import SavedSetUp, SceneDraft
from combat.models import ReadMark
from tests.accounts.notices.conftest import (
    confirm,
)
from tests.accounts.notices.discord import ADDRESS
from tests.benchmarks.house import fill_site
from tests.characters.factories import BookFactory, EnemyFactory
from tests.combat.automation.clockwork import give_orders
from tests.combat.forum.cast import downloaded
from tests.combat.tables import hero
from tests.factories import EncounterFactory, ModeratorFactory

# Each column that points at an account, and where the download has its rows.
DOWNLOADED = {
    "account.EmailAddress.user": "account.email_confirmed",
    "accounts.Profile.user": "account.preferences",
    "accounts.Token.user": "account.tokens",
    "auth.User_groups.user": "account.moderator",
    "bridge.FreeRoll.roller": "rolls",
    "combat.Report.reporter": "reports",
    "bridge.Picture.uploader": "pictures",
    "bridge.PostTemplate.user": "post_templates",
    "bridge.StatusCard.maker": "status_cards",
    "characters.Book.owner": "books",
    "characters.Comment.author": "comments",
    "characters.Enemy.owner": "enemies",
    "characters.Portrait.uploader": "portraits",
    "characters.Precedent.author": "precedents",
    "characters.Revision.moderator": "verdicts",
    "combat.Member.user": "memberships",
    "combat.ReadMark.user": "read_marks",
    "combat.Step.author": "steps",
    "community.Follow.user": "follows",
    "community.JoinRequest.user": "join_requests",
    "community.LastPost.user": "last_post",
    "community.LedgerEntry.author": "post_ledgers",
    "drafts.Draft.user": "drafts",
    "gm.SavedSetUp.owner": "set_ups",
    "gm.SceneDraft.owner": "scene_drafts",
    "house_rules.HouseDraft.owner": "house_rule_drafts",
    "house_rules.HouseVersion.author": "house_rules",
    "signup.Invitation.maker": "site_invitations",
    "insight.Rehearsal.author": "rehearsals",
    "notices.Choices.user": "notice_choices",
    "notices.Notice.user": "notices",
    "notices.Subscription.user": "alert_devices",
    "notices.Webhook.owner": "webhooks",
    "pace.Plan.user": "plans",
    "socialaccount.SocialAccount.user": "account.discord",
}
# The site gives nobody one of Django's permissions, and nobody who waits for approval can sign in.
NEVER_FILLED = {"auth.User_user_permissions.user", "signup.Application.user"}


@pytest.fixture
def busy(table, media):
    """A player at the table, who is also a moderator and is made a GM at the end."""
    person = table.person("Zed_the-Quill")
    user, other = confirm(person.user), ModeratorFactory()
    appoint(user)
    Profile.objects.create(user=user)
    SocialAccount.objects.create(user=user, provider="discord", uid="80", extra_data={"username": user.username})
    table.gm.ok("put", "webhook/", {"address": ADDRESS})
    table.api_for(other).put("/api/desk/webhook/", {"address": ADDRESS})
    announce(table.id)
    person.join(hero("Quill"))
    said = person.step("post", text="Well met.")
    person.step("post", text="Back soon.", talk=True)
    person.ok("put", f"steps/{said['seq']}/prose/", {"text": "Hello."})
    person.ok("post", f"steps/{table.bea.step('post', text='Rude.')['seq']}/report/", {"reason": "Rude"})
    give_orders(person, *person.ok("get", f"combatants/{person.id}/orders/")["sensible"])
    person.step("strike", table.orc, dice=[7, 2])
    person.step("end_turn")
    steps = [{"do": "strike", "targets": [table.imp]}]
    person.ok("put", f"combatants/{person.id}/plan/", {"steps": steps, "text": "I lunge."})
    person.ok("post", "undo-request/", {"actor": person.id})
    announce(table.id)
    person.ok("post", "cards/", {})
    person.api.put("/api/me/post-templates/", {"text": "{{prose}}"})
    Picture.objects.create(name="quill", uploader=user, size=1)
    person.api.post("/api/rolls/", {"notation": "d6"})
    Portrait.objects.create(name="portraits/quill.webp", uploader=user, draft_id=EnemyFactory(owner=user).id)
    approval.submit(BookFactory(owner=user, data=hero("Second")))
    book = BookFactory(owner=table.bea.user, data=hero("Third"))
    approval.send_back(user, book, approval.submit(book).number, {"": "Too strong."})
    precedents.record(user, precedents.Ruling("No dragons"))
    fill_site(user)
    Draft.objects.create(user=user, key=table.url, text="Half a thought")
    ReadMark.objects.update_or_create(encounter_id=table.id, user=user, defaults={"seq": 1})
    notify([user], "Hello.", "/")
    Choices.objects.create(user=user)
    Subscription.objects.create(user=user, endpoint="s3cret", created=user.date_joined)
    own = person.api.post("/api/encounters/", {"title": "Own", "ruleset": table.ruleset}).json()["id"]
    person.api.put(f"/api/encounters/{own}/webhook/", {"address": ADDRESS})
    table.gm.ok("put", f"members/{user.username}/", {"gm": True})
    person.ok("post", "rehearsals/", {"fights": 25})
    SavedSetUp.objects.create(owner=user, ruleset=table.ruleset, name="Ford", contents='{"name": "Ford"}')
    SceneDraft.objects.create(owner=user, encounter_id=table.id, ruleset=table.ruleset, about="trigger", sheet="{}")
    person.api.put(f"/api/books/{person.book.id}/posts/", {"posts": 3})
    listed = f"/api/directory/{EncounterFactory(gm=table.gm.user).id}/"
    table.gm.api.put(listed, {})
    person.api.put(f"{listed}follow/")
    person.api.put(f"{listed}request/", {"note": "May I?"})
    return person


def data_of(person):
    return json.loads(downloaded(person.api.get("/api/me/data/")))


def test_the_download_forgets_no_table():
    keys = [each for each in User._meta.get_fields(include_hidden=True) if each.auto_created and not each.concrete]
    assert {f"{key.related_model._meta.label}.{key.field.name}" for key in keys} == {*DOWNLOADED, *NEVER_FILLED}


def test_the_download_has_something_from_each_table(busy):
    data = data_of(busy)
    found = data | {f"account.{name}": value for name, value in data["account"].items()}
    assert [place for place in [*DOWNLOADED.values(), "orders", "earlier_prose"] if not found[place]] == []
    assert "s3cret" not in json.dumps(data)


def test_the_download_has_whole_plans_and_only_ones_own_orders(busy, table):
    orders = table.gm.ok("get", f"combatants/{table.orc}/orders/")["sensible"]
    give_orders(table.gm, *orders, to=table.orc)
    (plan,) = data_of(busy)["plans"]
    assert (plan["combatant"], plan["text"], plan["steps"][0]["targets"]) == (busy.id, "I lunge.", [table.imp])
    assert data_of(table.gm)["orders"] == [{"encounter": table.id, "combatant": table.orc, "orders": orders}]
    assert {row["combatant"] for row in data_of(busy)["orders"]} == {busy.id, table.orc}
    assert data_of(table.bea)["orders"] == []


def tables_holding(text):
    models = apps.get_models(include_auto_created=True)
    return {model._meta.label for model in models if text in str(list(model.objects.values_list()))}


def test_no_table_keeps_a_deleted_accounts_name(busy, table):
    # The end of the name, which Markdown's escapes leave alone.
    assert {"notices.Notice", "notices.Message", "combat.Encounter"} <= tables_holding("the-Quill")
    assert busy.api.post("/api/me/delete/", {"name": busy.user.username}).status_code == 204
    assert tables_holding("the-Quill") == set()
    assert any(notice.text.startswith("Someone has come to The Ford") for notice in table.gm.user.notices.all())


def test_moderators_keep_no_notice_of_a_deleted_accounts_book(busy):
    submitted = Notice.objects.filter(text="Second has been submitted for approval.")
    assert submitted.exists()
    busy.api.post("/api/me/delete/", {"name": busy.user.username})
    assert not submitted.exists()
