"""All that the site keeps about a person, as one JSON file. It holds nobody else's secrets."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import QuerySet
from django.forms import model_to_dict
from django.http import StreamingHttpResponse
from msgspec import Raw

from accounts.drafts.store import drafts_of
from accounts.email_addresses import is_confirmed
from accounts.models import Token, profile_of
from accounts.notices.models import Choices, Webhook
from accounts.roles import is_moderator
from accounts.signup.models import Invitation as SiteInvitation
from characters.house_rules.models import HouseDraft, HouseVersion
from characters.models import Book, Comment, EditableSheet, Enemy, Portrait, Precedent, Revision
from characters.portraits import portrait_url
from characters.stored_sheets import text_of
from combat.analysis.models import Rehearsal
from combat.automation.models import Plan, StandingOrders
from combat.forum.free_rolls import rolls_by, see_roll
from combat.forum.models import StatusCard
from combat.forum.pictures import path_of, pictures_of
from combat.forum.post_templates import see_template, templates_of
from combat.forum.transcripts.export import as_download
from combat.gm.models import SavedSetUp, SceneDraft
from combat.models import EarlierProse, Encounter, Member, ReadMark, Report, Step
from combat.services.members import encounters_run_by
from combat.states import unpacked
from combat.visibility.log import see_step
from community.own_rows import rows_of
from rules.common.state import Viewer
from rules.storage import dump

BATCH = 200


def download_data(user: User) -> StreamingHttpResponse:
    return as_download(write_data(user), "application/json", "turnpost-data.json")


def write_data(user: User) -> Iterator[str]:
    flavour = profile_of(user).flavour
    edits = EarlierProse.objects.filter(step__author=user).order_by("id")
    comments = Comment.objects.filter(author=user).order_by("id")
    verdicts = Revision.objects.filter(moderator=user).order_by("decided")
    portraits = Portrait.objects.filter(uploader=user).values_list("name", flat=True)
    lists: dict[str, Iterable[object]] = {
        "books": map(book_of, Book.objects.filter(owner=user).prefetch_related("revisions__comments").iterator(20)),
        "enemies": map(draft_of, Enemy.objects.filter(owner=user).iterator(BATCH)),
        "set_ups": map(set_up_of, SavedSetUp.objects.filter(owner=user).iterator(20)),
        # Not the drafts themselves, which can hold the secrets of an encounter that this person no longer runs.
        "scene_drafts": SceneDraft.objects.filter(owner=user).values("encounter", "about", "updated"),
        "memberships": map(membership_of, Member.objects.filter(user=user).select_related("encounter").iterator(20)),
        "read_marks": ReadMark.objects.filter(user=user).values("encounter", "seq").iterator(BATCH),
        "steps": steps_by(user),
        "earlier_prose": edits.values("step__seq", "replaced", "text", "markup").iterator(BATCH),
        "reports": Report.objects.filter(reporter=user).values("created", "reason"),
        "drafts": drafts_of(user).exclude(text="").values("key", "text", "saved").iterator(BATCH),
        "plans": map(plan_of, user.plans.iterator(BATCH)),
        "orders": orders_of(user),
        "notices": user.notices.order_by("created").values("created", "text", "read").iterator(BATCH),
        "notice_choices": Choices.objects.filter(user=user).values("muted", "once", "quiet_start", "quiet_end"),
        # Not their addresses and keys, which are secrets between the site and each browser.
        "alert_devices": user.push_subscriptions.values("created"),
        "rolls": (see_roll(roll, flavour) for roll in rolls_by(user).iterator(BATCH)),
        "portraits": map(portrait_url, portraits),
        "pictures": (path_of(picture.name) for picture in pictures_of(user)),
        "post_templates": map(see_template, templates_of(user)),
        "status_cards": StatusCard.objects.filter(maker=user).values("id", "post"),
        # Not what they found, which can hold the secrets of a fight that this person no longer runs.
        "rehearsals": Rehearsal.objects.filter(author=user).values("id", "encounter", "created", "status"),
        "webhooks": Webhook.objects.filter(owner=user).values("page", "stopped", "delivered"),
        "verdicts": verdicts.values("book", "number", "status", "decided").iterator(BATCH),
        "comments": comments.values("revision__book", "revision__number", "about", "text").iterator(BATCH),
        "house_rule_drafts": HouseDraft.objects.filter(owner=user).values("ruleset", "sheet"),
        "house_rules": (version.rules for version in HouseVersion.objects.filter(author=user).iterator(20)),
        "site_invitations": SiteInvitation.objects.filter(maker=user).values("note", "created", "expires"),
        "precedents": Precedent.objects.filter(author=user).values("family", "title", "text", "created"),
        **rows_of(user),
    }
    yield f'{{"account":{dump(account_of(user))}'
    # A pooler keeps a cursor only within a transaction. On SQLite one would hold the write lock.
    with transaction.atomic() if connection.vendor == "postgresql" else nullcontext():
        for name, items in lists.items():
            yield f',\n"{name}":['
            yield from (f"{',' if place else ''}\n{dump(item)}" for place, item in enumerate(items))
            yield "]"
    yield "}\n"


def account_of(user: User) -> dict[str, Any]:
    return {
        "name": user.username,
        "email": user.email,
        "email_confirmed": is_confirmed(user),
        "discord": list(SocialAccount.objects.filter(user=user).values_list("extra_data", flat=True)),
        "joined": user.date_joined,
        "last_sign_in": user.last_login,
        "moderator": is_moderator(user),
        "preferences": model_to_dict(profile_of(user), exclude=["user"]),
        "tokens": list(Token.objects.filter(user=user).values("name", "created")),
    }


def draft_of(draft: EditableSheet) -> dict[str, Any]:
    return {"ruleset": draft.ruleset, "sheet": Raw(text_of(draft)), "portrait": portrait_url(draft.portrait)}


def set_up_of(saved: SavedSetUp) -> dict[str, Any]:
    return {"ruleset": saved.ruleset, "saved": saved.saved, "set_up": Raw(saved.contents)}


def book_of(book: Book) -> dict[str, Any]:
    revisions = [
        {
            **model_to_dict(revision, ["number", "ruleset", "status", "submitted", "note"]),
            "sheet": Raw(text_of(revision)),
            "comments": [comment.text for comment in revision.comments.all()],
        }
        for revision in book.revisions.all()
    ]
    return {**draft_of(book), "revisions": revisions}


def membership_of(member: Member) -> dict[str, Any]:
    encounter = member.encounter
    listed = {"encounter": encounter.id, "title": encounter.title, "ruleset": encounter.ruleset, "gm": member.gm}
    return {**listed, "notes": encounter.notes} if member.gm else listed


def plan_of(plan: Plan) -> dict[str, Any]:
    listed = model_to_dict(plan, ["encounter", "combatant", "text", "markup", "stopped"])
    return {**listed, "steps": Raw(plan.steps), "accept": plan.accept.split()}


def orders_of(user: User) -> Iterator[dict[str, Any]]:
    """Orders belong to a combatant, so these are of the ones whose turns are this person's to take."""
    for member in Member.objects.filter(user=user).select_related("encounter").iterator(20):
        ledger = member.encounter.ledger
        played = ledger.controls(user.pk)
        for row in StandingOrders.objects.filter(encounter=member.encounter):
            if row.combatant in played or (member.gm and row.combatant not in ledger.players):
                yield {"encounter": row.encounter_id, "combatant": row.combatant, "orders": Raw(row.orders)}


def steps_by(user: User) -> Iterator[dict[str, Any]]:
    """Their own words always, and what came of each step as far as they may see it now."""
    runs = encounters_run_by(user)
    own = Step.objects.filter(author=user)
    for encounter in Encounter.objects.filter(id__in=own.values("encounter")).iterator(20):
        viewer = Viewer(encounter.id in runs, encounter.ledger.controls(user.pk))
        for step in in_order(own.filter(encounter=encounter)):
            step.encounter = encounter
            seen = see_step(encounter.game, step, viewer, user.username)
            yield {
                "encounter": encounter.id,
                "time": seen.time,
                **{name: getattr(seen, name) for name in ("seq", "post", "name", "do", "lines", "source", "undone")},
                "text": step.text,
                "markup": step.markup,
            }


def in_order(steps: QuerySet[Step]) -> Iterator[Step]:
    last = 0
    while batch := list(steps.filter(seq__gt=last).order_by("seq")[:BATCH]):
        last = batch[-1].seq
        yield from unpacked(batch)
