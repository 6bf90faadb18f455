"""Editing a post's prose. Its rolls never change."""

from datetime import datetime

from django.db.models import QuerySet
from msgspec import Struct

from accounts.models import profile_of
from accounts.speech_colours import chosen_colour
from combat.access import Seat
from combat.ledger import stamp
from combat.log import Log, open_log
from combat.models import ARCHIVED, EarlierProse, Post, Step
from combat.prose import MarkupName, Prose, checked_prose, render_prose, without_private_notes
from combat.signals import prose_written
from combat.visibility.log import SeenPost, SeenStep, see_posts
from combat.visibility.posts import find_step
from core.storage_budget import spend
from rules.common.state import SPECTATOR
from rules.problems import Forbidden, Refusal

HISTORY = 20


class Typed(Struct, forbid_unknown_fields=True):
    """With no `markup`, that of the prose being edited or else the writer's own."""

    text: str
    markup: MarkupName | None = None


class Earlier(Struct):
    """A step's prose as it read until `replaced`."""

    seq: int
    replaced: datetime
    text: str
    markup: str
    html: str


def why_not_edit(seat: Seat, step: SeenStep) -> str:
    if not seat.member or not step.by or step.by != seat.person.username:
        return "Only its author can edit a post's prose."
    if step.amended == "removed":
        return "A moderator removed this prose, so it cannot be edited."
    if seat.encounter.archived:
        return ARCHIVED
    return ""


def editable(seat: Seat, post: SeenPost) -> list[SeenStep]:
    """The steps that have prose or, so that some can be added, the last."""
    steps = [step for step in post.steps if step.text or step.amended] or [post.last]
    return [step for step in steps if not why_not_edit(seat, step)]


def edit_prose(seat: Seat, seq: int, typed: Typed) -> None:
    with open_log(seat) as log:
        step, seen = find_step(seat, seq)
        if reason := why_not_edit(seat, seen):
            raise Forbidden(reason)
        colour = step.colour or ("" if step.post.talk else chosen_colour(seat.user, seen.name))
        prose = checked_prose(typed.text, typed.markup or step.markup or profile_of(seat.person).markup, colour)
        if step.do == "post" and not prose.text:
            raise Refusal("This post is only prose, so it cannot be left empty.", "text")
        if (prose.text, prose.markup) == (step.text, step.markup):
            return
        spend(step.author_id, len(prose.text) + len(prose.html))
        if step.text:
            EarlierProse.objects.create(step=step, text=step.text, markup=step.markup)
        edited = Step.objects.filter(id=step.id)
        edited.update(colour=colour)
        replace_prose(log, edited, prose, "edited")
        step.refresh_from_db(fields=[*Prose._fields, "colour", "amended"])
        prose_written.send(Step, step=step)


def replace_prose(log: Log, steps: QuerySet[Step], prose: Prose, amended: str) -> None:
    places = dict(steps.values_list("seq", "post"))
    steps.update(**prose._asdict(), amended=amended)
    post_ids = sorted(set(places.values()))
    in_the_open = list(see_posts(log.encounter, SPECTATOR, post_ids))
    # Waking every open page for secret prose would tell them that there is some.
    shows = any(step.amended for post in in_the_open for step in post.steps if step.seq in places)
    Post.objects.filter(id__in=post_ids).update(version=log.touch() if shows else stamp(), story=False)
    Post.objects.filter(id__in=[post.id for post in in_the_open if post.has_prose], talk=False).update(story=True)


def history_of(seat: Seat, post: SeenPost) -> list[Earlier]:
    """The latest earlier versions of the prose that this reader may see, newest first."""
    if not (actors := {step.seq: step.actor for step in post.steps if step.amended == "edited"}):
        return []
    rows = EarlierProse.objects.filter(step__post=post.id, step__seq__in=actors).order_by("-id")
    history = []
    for seq, replaced, text, markup in rows.values_list("step__seq", "replaced", "text", "markup")[:HISTORY]:
        prose, is_insider = render_prose(text, markup), seat.viewer.hears((actors[seq],))
        history.append(Earlier(seq, replaced, *(prose if is_insider else without_private_notes(prose))))
    return history
