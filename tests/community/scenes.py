"""What the tests of the community's pages share."""

import copy

from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters import approval, drafts
from combat.models import Encounter
from tests.characters.factories import BookFactory
from tests.combat.tables import hero, soup_of, text_of


def ok(answer):
    assert answer.status_code < 300, answer.content
    return answer.json() if answer.content else None


def refusal(answer):
    assert answer.status_code == 400, answer.content
    return answer.json()["problems"][0]["message"]


def words(browser, address):
    answer = browser.get(address)
    assert answer.status_code == 200
    return text_of(soup_of(answer.text).main)


def notices(user):
    return list(user.notices.order_by("created").values_list("text", flat=True))


def titles(api, address):
    return [each["title"] for each in ok(api.get(address))["results"]]


def queries(browser, address):
    browser.get(address)
    with CaptureQueriesContext(connection) as made:
        assert browser.get(address).status_code == 200
    return len(made)


def approve_revision(moderator, book, sheet):
    drafts.replace(book, sheet, None)
    approval.approve(moderator, book, approval.submit(book).number, {})


def continued(table, **asked):
    """The same people, in the encounter that goes on from this one."""
    made = ok(table.gm.api.post("/api/encounters/", {"continues": table.id, **asked}))
    sequel = copy.copy(table)
    sequel.id, sequel.url, sequel.path = made["id"], made["url"], f"/api/encounters/{made['id']}/"
    sequel.invite = Encounter.objects.get(id=sequel.id).invite
    for name, person in vars(table).items():
        if hasattr(person, "table"):
            setattr(sequel, name, copy.copy(person))
            getattr(sequel, name).table = sequel
    return sequel


def plant_secrets(table):
    """For the planted-secret test: the markers that are the GM's alone, and those that moderators may see too."""
    gm, asker = table.gm, table.person("wren")
    sequel = continued(table, title="UnlistedTitle", public=False)
    ok(gm.api.delete(f"/api/encounters/{sequel.id}/members/{table.ash.user.username}/"))
    sequel.bea.step("post", text="Counted.")
    ok(gm.api.put(f"/api/directory/{table.id}/", {"recruiting": True}))
    ok(asker.api.put(f"/api/directory/{table.id}/request/", {"note": "JoinNote"}))
    gm.ok("post", "awards/", {"to": [table.bea.id], "posts": 5, "reason": "AwardReason"})
    BookFactory(data=hero("Unclaimed"), approved=True, claim="ClaimKey")
    return ["UnlistedTitle", "JoinNote"], ["AwardReason", "ClaimKey"]
