"""All that the site keeps about a person, as one JSON file. It holds nobody else's secrets."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.contrib.auth.models import User
from django.forms import model_to_dict
from django.http import StreamingHttpResponse
from msgspec import Raw

from characters.models import Book, Draft, Enemy
from characters.portraits import portrait_url
from combat.bridge.models import EarlierProse, Report
from combat.bridge.rolling import rolls_by, see_roll
from combat.bridge.transcripts.exporting import as_download
from combat.ledger import moment
from combat.models import Encounter, Member, Step
from combat.seeing.story import see_step
from config.accounts.models import Token, profile_of
from config.accounts.roles import is_moderator
from rules.storage import dump
from rules.table.state import Viewer

BATCH = 200


def download_data(user: User) -> StreamingHttpResponse:
    return as_download(write_data(user), "application/json", "turnpost-data.json")


def write_data(user: User) -> Iterator[str]:
    flavour = profile_of(user).flavour
    edits = EarlierProse.objects.filter(step__author=user).order_by("id")
    lists: dict[str, Iterable[object]] = {
        "books": map(book_of, Book.objects.filter(owner=user).prefetch_related("revisions__comments").iterator(20)),
        "enemies": map(draft_of, Enemy.objects.filter(owner=user).iterator(BATCH)),
        "memberships": map(membership_of, Member.objects.filter(user=user).select_related("encounter").iterator(20)),
        "steps": steps_by(user),
        "earlier_prose": edits.values("step__seq", "replaced", "text", "markup").iterator(BATCH),
        "reports": Report.objects.filter(reporter=user).values("created", "reason"),
        "plans": user.plans.values("encounter", "text", "markup"),
        "notices": user.notices.order_by("created").values("created", "text", "read").iterator(BATCH),
        "rolls": (see_roll(roll, flavour) for roll in rolls_by(user).iterator(BATCH)),
    }
    yield f'{{"account":{dump(account_of(user))}'
    for name, items in lists.items():
        yield f',\n"{name}":['
        yield from (f"{',' if place else ''}\n{dump(item)}" for place, item in enumerate(items))
        yield "]"
    yield "}\n"


def account_of(user: User) -> dict[str, Any]:
    return {
        "name": user.username,
        "email": user.email,
        "joined": user.date_joined,
        "last_sign_in": user.last_login,
        "moderator": is_moderator(user),
        "preferences": model_to_dict(profile_of(user), exclude=["user"]),
        "tokens": list(Token.objects.filter(user=user).values("name", "created")),
    }


def draft_of(draft: Draft) -> dict[str, Any]:
    return {"ruleset": draft.ruleset, "sheet": Raw(draft.sheet), "portrait": portrait_url(draft.portrait)}


def book_of(book: Book) -> dict[str, Any]:
    revisions = [
        {
            **model_to_dict(revision, ["number", "ruleset", "status", "submitted", "note"]),
            "sheet": Raw(revision.sheet),
            "comments": [comment.text for comment in revision.comments.all()],
        }
        for revision in book.revisions.all()
    ]
    return {**draft_of(book), "revisions": revisions}


def membership_of(member: Member) -> dict[str, Any]:
    encounter = member.encounter
    listed = {"encounter": encounter.id, "title": encounter.title, "ruleset": encounter.ruleset, "gm": member.gm}
    return {**listed, "notes": encounter.notes} if member.gm else listed


def steps_by(user: User) -> Iterator[dict[str, Any]]:
    """Their own words always, and what came of each step as far as they may see it now."""
    runs = set(Member.objects.filter(user=user, gm=True).values_list("encounter", flat=True))
    own = Step.objects.filter(author=user)
    for encounter in Encounter.objects.filter(id__in=own.values("encounter")).iterator(20):
        viewer = Viewer(encounter.id in runs, encounter.ledger.controls(user.pk))
        for step in own.filter(encounter=encounter).select_related("author").order_by("seq").iterator(BATCH):
            seen = see_step(encounter.game, step, viewer)
            yield {
                "encounter": encounter.id,
                "time": moment(step.seq),
                **{name: getattr(seen, name) for name in ("seq", "post", "name", "do", "lines", "source", "undone")},
                "text": step.text,
                "markup": step.markup,
            }
