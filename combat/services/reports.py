"""Reporting prose, and what moderators do about it.

A moderator has no way into a private encounter. A report shows them the prose and its author, and nothing around it.
"""

from datetime import datetime
from typing import Literal

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Q
from django.db.models.functions import Length
from django.shortcuts import get_object_or_404
from django.urls import reverse
from msgspec import Struct

from accounts.notices.delivery import notify, withdraw
from accounts.notices.kinds import Kind
from accounts.roles import moderators, require_moderator
from combat.access import Seat
from combat.log import open_log
from combat.models import EarlierProse, Report, Step
from combat.posts import REPLAYS
from combat.prose import Prose, render_prose
from combat.services.prose_edits import replace_prose
from combat.signals import prose_removed
from combat.visibility.fetching import count_fitting
from combat.visibility.posts import find_step
from core.fragments import render_fragment
from core.storage_budget import spend
from rules.limits import Note
from rules.problems import Refusal

PAGE = 25
# In characters of HTML. A page of very long reports holds fewer.
PAGE_LENGTH = 2_000_000
TOPIC = "reports"


class Complaint(Struct, forbid_unknown_fields=True):
    reason: Note = ""


class Verdict(Struct, forbid_unknown_fields=True):
    do: Literal["remove", "dismiss"]


class SeenReport(Struct):
    """`author` is empty for imported prose, and either name once its account is gone."""

    id: int
    author: str
    reporter: str
    reason: str
    html: str
    created: datetime


class SeenReports(Struct):
    """The oldest of the `count` that wait."""

    count: int
    results: list[SeenReport]


def prose_in_view(seat: Seat, seq: int) -> Step:
    step, seen = find_step(seat, seq)
    if not seen.text and seen.amended != "edited":
        raise Refusal("There is no prose here.")
    return step


def report_prose(seat: Seat, seq: int, complaint: Complaint) -> None:
    """The latest earlier versions go too, since readers can still see them."""
    step = prose_in_view(seat, seq)
    earlier = EarlierProse.objects.filter(step=step).order_by("-id").values_list("text", "markup")[:5]
    versions = [render_prose(*each).html for each in earlier]
    html = render_fragment("combat/reported_prose.jinja", html=step.html, earlier=versions)
    spend(seat.person.pk, len(html), urgent=True)
    Report.objects.update_or_create(
        step=step, reporter=seat.person, defaults={"reason": complaint.reason, "html": html}
    )
    text = "Prose has been reported, and waits for a moderator."
    notify(moderators(), text, reverse("reports"), topic=TOPIC, kind=Kind.MODERATION)


def close_reports(steps: list[int]) -> None:
    Report.objects.filter(step__in=steps).delete()
    if not Report.objects.exists():
        withdraw(TOPIC, moderators().values_list("pk", flat=True))


def list_reports(moderator: User | AnonymousUser) -> SeenReports:
    require_moderator(moderator)
    columns = ("id", "step__author__username", "reporter__username", "reason", "html", "created")
    sizes = Report.objects.order_by("id").values_list(Length("html"), flat=True)[:PAGE]
    rows = Report.objects.order_by("id").values_list(*columns)[: count_fitting(sizes, PAGE_LENGTH)]
    reports = [SeenReport(id, author or "", reporter or "", *rest) for id, author, reporter, *rest in rows]
    return SeenReports(Report.objects.count(), reports)


def judge_report(moderator: User | AnonymousUser, report_id: int, verdict: Verdict) -> Step:
    require_moderator(moderator)
    step = get_object_or_404(Report, id=report_id).step
    if verdict.do == "remove":
        strike_out(step)
    close_reports([step.id])
    return step


def remove_prose(seat: Seat, seq: int) -> Step:
    """For a moderator who can read the post where it stands."""
    require_moderator(seat.person)
    step = prose_in_view(seat, seq)
    strike_out(step)
    return step


def strike_out(step: Step) -> None:
    with open_log(Seat(step.encounter, None)) as log:
        # "Same dice, other target" copies prose to the step that it plays again.
        texts = {step.text, *EarlierProse.objects.filter(step=step).values_list("text", flat=True)} - {""}
        copies = Q(text__in=texts) & (Q(manner__in=list(REPLAYS)) | Q(undone_by__isnull=False))
        ids = list(log.encounter.steps.filter(Q(id=step.id) | copies).values_list("id", flat=True))
        EarlierProse.objects.filter(step__in=ids).delete()
        close_reports(ids)
        replace_prose(log, Step.objects.filter(id__in=ids), Prose(), "removed")
        prose_removed.send(Step, steps=Step.objects.filter(id__in=ids))
