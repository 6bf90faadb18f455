"""Saving an import a few rows at a time, so that other writers get their turns.

Until the last write the encounter has no member, so nobody can open it. If that write never comes, it is discarded.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from itertools import chain

from django.contrib.auth.models import User
from django.db import DatabaseError
from django.utils import timezone
from django_tasks import task

from characters.house_rules.versions import keep
from combat.access import Seat
from combat.forum.models import Picture
from combat.forum.pictures import erase, keep_picture
from combat.forum.transcripts.pictures import opened_pictures
from combat.forum.transcripts.shelf import Row, Shelf, Shelves, unpacked_row
from combat.log import open_log
from combat.models import Encounter, JoinedSheet, Member, Post, Step
from combat.signals import prose_written
from core.limits import MEGABYTE
from core.prepared_writes import insert_row
from core.transactions import queued_transaction
from rules.house import HouseRules
from rules.storage import dump

Rows = Sequence[JoinedSheet | Post | Step]

ROWS_A_WRITE = 100
# The `edited` of an encounter that is not yet whole. No other has it.
UNFINISHED = 0
# Far longer than saving takes.
ABANDONED_AFTER = timedelta(hours=1)


def save(gm: User, encounter: Encounter, house: HouseRules | None, shelves: Shelves) -> None:
    pictures, edited, archived = list(shelves.pictures.names()), encounter.edited, encounter.archived
    encounter.edited, encounter.archived, encounter.ledger_text = UNFINISHED, True, dump(encounter.ledger)
    with queued_transaction():
        if house:
            keep(gm, house)
        encounter.save(force_insert=True)
        discard_unfinished.using(run_after=timezone.now() + ABANDONED_AFTER).enqueue(encounter.id, pictures)
    try:
        for picture in opened_pictures(shelves):
            keep_picture(gm, picture)
        # In the file's order, in which each step follows the one that it is packed against.
        sheets, posts = batches(JoinedSheet, shelves.sheets), batches(Post, shelves.posts)
        for rows in chain[Rows](sheets, posts, batches(Step, shelves.steps)):
            save_rows(encounter, rows)
        with open_log(Seat(encounter, gm, member=True, gm=True)) as log:
            Member.objects.create(encounter=encounter, user=gm, gm=True)
            Encounter.objects.filter(id=encounter.id).update(archived=archived)
            encounter.edited = edited
            log.touch()  # saving the log works out who is waited on
    except Exception:
        with suppress(DatabaseError):  # then it is left to the task
            discard_unfinished.call(encounter.id, pictures)
        raise


def batches(model: type[Row], shelf: Shelf) -> Iterator[list[Row]]:
    rows: list[Row] = []
    length = 0
    for packed in shelf.values():
        rows.append(unpacked_row(model, packed))
        length += len(packed)
        if len(rows) == ROWS_A_WRITE or length >= MEGABYTE:
            yield rows
            rows, length = [], 0
    if rows:
        yield rows


@queued_transaction()
def save_rows(encounter: Encounter, rows: Rows) -> None:
    with_prose = [row for row in rows if isinstance(row, Step) and row.text]
    # Whoever is told of prose may read its post.
    posts = Post.objects.in_bulk({step.post_id for step in with_prose})
    for row in rows:
        row.encounter = encounter
        insert_row(row)
    for step in with_prose:
        step.post = posts[step.post_id]
        prose_written.send(Step, step=step)


@task
def discard_unfinished(encounter_id: str, pictures: list[str]) -> None:
    encounter = Encounter.objects.filter(id=encounter_id, edited=UNFINISHED).first()
    if encounter is None:
        return
    for name in pictures:
        erase(Picture(name=name))
    for rows in (encounter.steps, encounter.posts, encounter.sheets):
        while ids := list(rows.values_list("pk", flat=True)[:ROWS_A_WRITE]):
            with queued_transaction():
                rows.model.objects.filter(pk__in=ids).delete()
    encounter.delete()
