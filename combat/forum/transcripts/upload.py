"""Importing a JSON transcript. A players' one becomes an archive to read, and one with the secrets can be played on.

The file is cut into parts, every part is checked, and only then is any saved. In between they wait on disk.
"""

import threading
from contextlib import closing
from io import BytesIO
from itertools import islice
from typing import IO

import msgspec
from django.contrib.auth.models import User

from characters.house_rules.files import read_rules
from combat.forum.premise import checked_thread
from combat.forum.transcripts.parts import Splitter
from combat.forum.transcripts.pictures import Arrivals
from combat.forum.transcripts.refusals import FileRefusal, Room, reading
from combat.forum.transcripts.rows import RowBuilder
from combat.forum.transcripts.saving import save
from combat.forum.transcripts.schemas import FiledSheet, Head, PostOutline, Secrets
from combat.forum.transcripts.sheets import ArrivingSheets
from combat.forum.transcripts.shelf import Shelves
from combat.forum.transcripts.undos import link_undone_steps
from combat.forum.transcripts.validation import RecordValidator
from combat.models import Encounter
from combat.services.encounters import checked_title
from core.markup.private_notes import without_private_parts
from core.storage_budget import ROW_BYTES, charge, size_of_row
from rules.common.state import Settings, State
from rules.parsing import screen
from rules.registry import game_of
from rules.storage import dump
from rules.system import Game

MEGABYTES = 1_024
# A long one takes minutes, and most of a web worker's threads must stay free for pages.
AT_ONCE = threading.BoundedSemaphore(2)
WAIT_SECONDS = 20


def import_transcript(gm: User, file: IO[bytes] | None) -> Encounter:
    if not AT_ONCE.acquire(timeout=WAIT_SECONDS):
        raise FileRefusal("The site is busy with other transcripts. Try again in a few minutes.")
    try:
        with closing(Shelves()) as shelves:
            return import_parts(gm, Splitter(file or BytesIO(), shelves, Room(gm.pk)).split(), shelves)
    finally:
        AT_ONCE.release()


def import_parts(gm: User, head: Head, shelves: Shelves) -> Encounter:
    house = None if head.house_rules is msgspec.UNSET else read_rules(head.house_rules)
    game, room = house.game() if house else game_of(head.ruleset), Room(gm.pk)
    pictures = Arrivals(shelves, room)
    encounter = read_head(head, game, pictures)
    secrets = head.secrets
    validator = read_secrets(secrets, encounter, game, shelves, room) if isinstance(secrets, Secrets) else None
    builder = RowBuilder(encounter, validator, pictures, shelves, room)
    read_posts(builder, shelves)
    if validator:
        with reading("The last step"):
            validator.rehearse(encounter.state)
    elif head.combatants:
        with reading("The list of combatants"):
            builder.add_last_word(head.combatants)
    link_undone_steps(shelves)
    charge(gm.pk, room.taken)
    save(gm, encounter, house, shelves)
    return encounter


def read_head(head: Head, game: Game, pictures: Arrivals) -> Encounter:
    state = dump(State(Settings()))
    screen(head.title, "title")
    encounter = Encounter(title=checked_title(head.title), ruleset=game.id, opening=state, state=state, archived=True)
    with reading("The story so far"):
        screen([head.premise, head.thread], "")
        encounter.premise = pictures.renamed(without_private_parts(head.premise))
        encounter.thread = checked_thread(head.thread)
    return encounter


def read_secrets(secrets: Secrets, encounter: Encounter, game: Game, shelves: Shelves, room: Room) -> RecordValidator:
    validator = RecordValidator(game, ArrivingSheets(game, shelves.sheets))
    with reading("The part that holds the secrets"):
        screen(secrets.notes, "notes")
        for id, text in zip(shelves.filed_sheets.names(), shelves.filed_sheets.values(), strict=True):
            row = validator.add_sheet(id, msgspec.json.decode(text, type=FiledSheet, strict=False))
            room.take(ROW_BYTES + size_of_row(row))
        encounter.opening = encounter.state = dump(State(validator.read_state(secrets.opening).settings))
    encounter.notes, encounter.archived = secrets.notes, False
    return validator


def read_posts(builder: RowBuilder, shelves: Shelves) -> None:
    steps = builder.read_steps(shelves.filed_steps.values())
    for number, text in enumerate(shelves.filed_posts.values(), 1):
        with reading(f"Post {number}"):
            outline = msgspec.json.decode(text, type=PostOutline, strict=False)
            builder.add_post(islice(steps, outline.steps), outline.talk)
