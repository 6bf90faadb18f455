"""Starting, reading and cancelling rehearsals, which are for an encounter's GMs alone."""

import secrets
from datetime import datetime
from typing import Any, Literal, cast

import msgspec
from django.contrib.auth.models import AnonymousUser, User
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from msgspec import Struct

from combat.access import Seat, gm_seat_at
from combat.analysis.lineup import RehearsalSetup, days_a_round, scene_for, title_of, usual_opener
from combat.analysis.models import UNFINISHED, Rehearsal, Status
from combat.analysis.stored_rehearsals import read_findings, read_setup
from combat.analysis.tasks import finish, rehearse
from core.storage_budget import size_of_row, spend
from rules import limits
from rules.problems import Refusal
from rules.rehearsal.findings import Findings
from rules.rehearsal.hp_search import Search
from rules.rehearsal.run import Progress
from rules.rehearsal.stage import set_stage, tactics_for, tunable
from rules.storage import dump

MOST_AT_ONCE = 3
MOST_KEPT = 20


class SeenRehearsal(Struct):
    """`progress` runs from 0 to 1. `brief` has its seed filled in. `findings` are null until a fight is played."""

    id: str
    url: str
    title: str
    created: datetime
    status: Literal["waiting", "running", "done", "out_of_time", "cancelled", "failed"]
    finished: bool
    progress: float
    brief: RehearsalSetup
    findings: Findings | None


def rehearsal_seat_at(user: User | AnonymousUser, encounter_id: str) -> Seat:
    seat = gm_seat_at(user, encounter_id)
    tactics_for(seat.encounter.game)
    return seat


def start_rehearsal(seat: Seat, setup: RehearsalSetup) -> Rehearsal:
    game, scene = seat.encounter.game, scene_for(seat, setup)
    setup = msgspec.structs.replace(setup, first=setup.first or usual_opener(seat))
    stage = set_stage(game, scene, enemies_first=setup.first == "enemies")
    if setup.chance and not tunable(game, scene, stage.party):
        raise Refusal("These enemies are all players' characters, whose HP is not yours to set.", "chance")
    seed = secrets.randbelow(limits.NUMBER) if setup.seed is None else setup.seed
    rehearsal = Rehearsal(
        encounter=seat.encounter,
        author=seat.person,
        title=title_of(scene),
        brief=dump(msgspec.structs.replace(setup, seed=seed, days_a_round=setup.days_a_round or days_a_round(scene))),
        stage=dump(stage),
        progress=dump(Progress(seed, setup.fights, Search(setup.chance) if setup.chance else None)),
    )
    spend(seat.person.pk, size_of_row(rehearsal))
    with transaction.atomic():
        # Locked so that one person's requests are counted one at a time.
        author = User.objects.select_for_update().get(pk=seat.person.pk)
        if Rehearsal.objects.filter(author=author, status__in=UNFINISHED).count() >= MOST_AT_ONCE:
            raise Refusal(f"You have {MOST_AT_ONCE} rehearsals under way. Wait for one to finish, or cancel one.")
        rehearsal.save(force_insert=True)
        old = list(newest_first(seat).values_list("id", flat=True)[MOST_KEPT:])
        Rehearsal.objects.filter(id__in=old).exclude(status__in=UNFINISHED).delete()
        rehearse.enqueue(rehearsal.id)
    return rehearsal


def cancel_rehearsal(seat: Seat, rehearsal_id: str) -> None:
    """What it has found so far is kept."""
    finish(seat.encounter.rehearsals.filter(id=rehearsal_id, status__in=UNFINISHED), Status.CANCELLED)


def newest_first(seat: Seat) -> QuerySet[Rehearsal]:
    return Rehearsal.objects.filter(encounter=seat.encounter).defer("stage", "progress").order_by("-created")


def see_rehearsals(seat: Seat) -> list[SeenRehearsal]:
    return [shape(rehearsal) for rehearsal in newest_first(seat)[:MOST_KEPT]]


def see_rehearsal(seat: Seat, rehearsal_id: str) -> SeenRehearsal:
    if rehearsal := newest_first(seat).filter(id=rehearsal_id).first():
        return shape(rehearsal)
    raise Http404


def shape(rehearsal: Rehearsal) -> SeenRehearsal:
    return SeenRehearsal(
        id=rehearsal.id,
        url=rehearsal.get_absolute_url(),
        title=rehearsal.title,
        created=rehearsal.created,
        status=cast(Any, rehearsal.status),
        finished=rehearsal.status not in UNFINISHED,
        progress=rehearsal.share_done,
        brief=read_setup(rehearsal.brief),
        findings=read_findings(rehearsal.findings),
    )
