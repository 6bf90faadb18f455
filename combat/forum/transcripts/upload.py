"""Importing a JSON transcript. A players' one becomes an archive to read, and one with the secrets can be played on."""

import codecs
import shutil
import tempfile
from collections.abc import Iterator
from io import BytesIO
from typing import IO, Any

import msgspec
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Model

from characters.house_rules.files import read_rules
from characters.house_rules.versions import keep
from combat.access import Seat
from combat.forum.pictures import keep_picture, note_uses
from combat.forum.premise import checked_thread
from combat.forum.transcripts.pictures import Arrivals
from combat.forum.transcripts.rows import RowBuilder, decode_part, reading
from combat.forum.transcripts.schemas import Head, Secrets, Transcript
from combat.forum.transcripts.validation import RecordValidator
from combat.log import open_log
from combat.models import Encounter, JoinedSheet, Member, Post, Step
from combat.services.encounters import checked_title
from combat.signals import encounter_imported
from core.limits import MEGABYTE
from core.markup.private_notes import without_private_parts
from core.storage_budget import charge, require_room
from rules.common.state import Settings, State
from rules.formats import FORMAT
from rules.parsing import refusal_for, screen
from rules.problems import Refusal
from rules.registry import game_of
from rules.storage import dump
from rules.system import Game

MEGABYTES = 64
MOST_POSTS = 50_000
LARGEST_UNPACKED = 256 * MEGABYTE


class Label(msgspec.Struct):
    turnpost: Any = None
    format: Any = None


def import_transcript(gm: User, file: IO[bytes] | None) -> Encounter:
    """Every post is checked before any is saved. They wait in a file meanwhile, so that other writers need not."""
    transcript = read_transcript(read_whole(file).removeprefix(codecs.BOM_UTF8))
    house = None if transcript.house_rules is msgspec.UNSET else read_rules(transcript.house_rules)
    encounter, validator = read_head(transcript, house.game() if house else game_of(transcript.ruleset))
    with reading("A picture"):
        pictures = Arrivals(transcript.pictures)
    encounter.premise = pictures.renamed(encounter.premise)
    with tempfile.TemporaryFile() as spool:
        for post, steps in unpack_posts(transcript, RowBuilder(encounter, validator, pictures)):
            row = msgspec.msgpack.encode([columns(post), [columns(step) for step in steps]])
            spool.write(len(row).to_bytes(4) + row)
            if spool.tell() > LARGEST_UNPACKED:
                raise Refusal(f"Unpacked, a transcript may take {LARGEST_UNPACKED // MEGABYTE} MB at most.", "file")
        if validator:
            with reading("The last step"):
                validator.rehearse(encounter.state)
        size = spool.tell() + len(transcript.secrets)
        require_room(gm.pk, size + sum(len(each.webp) for each in pictures.prepared.values()))
        charge(gm.pk, size)
        for each in pictures.prepared.values():
            keep_picture(gm, each)
        spool.seek(0)
        with transaction.atomic():
            if house:
                keep(gm, house)
            save(gm, encounter, validator, spool)
    return encounter


def read_whole(file: IO[bytes] | None) -> bytes:
    """Piece by piece: asked for a whole request at once, the server holds several copies of it."""
    buffer = BytesIO()
    if file:
        shutil.copyfileobj(file, buffer)
    return buffer.getvalue()


def read_transcript(data: bytes) -> Transcript:
    if not data or data.isspace():
        raise Refusal("Choose a transcript that was exported as JSON.", "file")
    try:
        label = msgspec.json.decode(data, type=Label)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        advice = "Export the transcript as JSON, and send that file as it is."
        raise Refusal(f"This is not a whole JSON transcript in UTF-8. {refusal_for(error)} {advice}", "file") from error
    if label.turnpost != "transcript":
        raise Refusal("This file is JSON, but not a Turnpost transcript. Export one from an encounter's Share page.")
    if isinstance(label.format, int) and label.format > FORMAT:
        raise Refusal("This transcript is from a newer Turnpost. Ask this site's operator to upgrade.", "file")
    # Counted before the posts are decoded, since a great many empty ones would take far more memory than their file.
    if data.count(b'"steps"') > MOST_POSTS:
        raise Refusal(f"A transcript has at most {MOST_POSTS:,} posts.", "file")
    with reading("This transcript"):
        return msgspec.json.decode(data, type=Transcript, strict=False)


def read_head(head: Head, game: Game) -> tuple[Encounter, RecordValidator | None]:
    state = dump(State(Settings()))
    screen(head.title, "title")
    encounter = Encounter(title=checked_title(head.title), ruleset=game.id, opening=state, state=state, archived=True)
    with reading("The story so far"):
        screen([head.premise, head.thread], "")
        encounter.premise, encounter.thread = without_private_parts(head.premise), checked_thread(head.thread)
    with reading("The part that holds the secrets"):
        secrets: Secrets | None = decode_part(head.secrets, Secrets | None)
        if secrets is None:
            return encounter, None
        screen(secrets.notes, "notes")
        validator = RecordValidator(game)
        for id, sheet in secrets.sheets.items():
            validator.add_sheet(id, sheet)
        encounter.opening = encounter.state = dump(State(validator.read_state(secrets.opening).settings))
    encounter.notes, encounter.archived = secrets.notes, False
    return encounter, validator


def unpack_posts(transcript: Transcript, builder: RowBuilder) -> Iterator[tuple[Post, list[Step]]]:
    for number, post in enumerate(transcript.posts, 1):
        with reading(f"Post {number}"):
            rows = builder.unpack(post)
        yield rows
    if builder.validator is None and transcript.combatants:
        with reading("The list of combatants"):
            rows = builder.last_word(transcript.combatants)
        yield rows


def columns(row: Model) -> dict[str, Any]:
    return {field.attname: getattr(row, field.attname) for field in row._meta.fields}


@transaction.atomic
def save(gm: User, encounter: Encounter, validator: RecordValidator | None, spool: IO[bytes]) -> None:
    encounter.ledger_text = dump(encounter.ledger)
    encounter.save(force_insert=True)
    Member.objects.create(encounter=encounter, user=gm, gm=True)
    JoinedSheet.objects.bulk_create(
        JoinedSheet(id=id, encounter=encounter, npc=npc, sheet=sheet)
        for id, npc, sheet in (validator.stored_sheets() if validator else ())
    )
    while length := int.from_bytes(spool.read(4)):
        post, steps = msgspec.msgpack.decode(spool.read(length))
        Post.objects.create(**post)
        Step.objects.bulk_create(Step(**step) for step in steps)
    for step in encounter.steps.filter(text__contains="/pictures/").only("text", "encounter").iterator(100):
        note_uses(step)
    with open_log(Seat(encounter, gm, member=True, gm=True)) as log:
        log.touch()  # saving the log works out who is waited on
        encounter_imported.send(Encounter, encounter=encounter)
