"""A transcript as JSON, which another site can import."""

from collections.abc import Iterator
from itertools import count, groupby
from operator import attrgetter

from msgspec import UNSET, Raw

from characters import stored_sheets
from characters.house_rules.versions import version_or_404
from combat.forum.pictures import names_in
from combat.forum.transcripts.pictures import file_pictures
from combat.forum.transcripts.schemas import (
    WHOLE_EVERY,
    FiledPost,
    FiledSheet,
    FiledStep,
    Head,
    Record,
    Secrets,
    Standing,
)
from combat.forum.transcripts.source import TranscriptSource, link_to_rolls
from combat.forum.wording import spell_status
from combat.models import Encounter, Step
from combat.states import unpacked
from combat.visibility.log import SeenPost, SeenStep
from rules.formats import FORMAT, upgraded
from rules.registry import is_house
from rules.storage import FACES, STATE_FIELDS, dump, plain

SHEETS_A_QUERY = 20


def write_json(source: TranscriptSource) -> Iterator[str]:
    encounter = source.encounter
    head = Head(
        house_rules=plain(version_or_404(encounter.ruleset).rules) if is_house(encounter.ruleset) else UNSET,
        turnpost="transcript",
        format=FORMAT,
        title=encounter.title,
        ruleset=encounter.ruleset,
        premise=source.premise.premise,
        thread=source.premise.thread,
        combatants=[Standing(place.name, place.side, spell_status(place)) for place in source.board.places],
    )
    yield f'{dump(head)[:-1]},"secrets":'
    yield from write_secrets(encounter) if source.secrets else ["null"]
    yield ',"posts":['
    recorder, separator = Recorder(), "\n"
    pictures = dict.fromkeys(names_in(head.premise))
    for posts in source.batches():
        for post, steps in recorder.with_records(posts) if source.secrets else without_records(posts):
            yield separator + dump(FiledPost(steps, post.talk, link_to_rolls(post)))
            separator = ",\n"
            pictures |= dict.fromkeys(name for step in steps for name in names_in(step.text))
    yield "\n]"
    if pictures:
        yield ',"pictures":{'
        yield from file_pictures(pictures)
        yield "}"
    yield "}\n"


def write_secrets(encounter: Encounter) -> Iterator[str]:
    yield f'{dump(Secrets(encounter.notes, STATE_FIELDS.decode(encounter.opening)))[:-1]},"sheets":{{'
    last = ""
    while rows := list(encounter.sheets.filter(id__gt=last).order_by("id")[:SHEETS_A_QUERY]):
        sheets = {row.id: FiledSheet(row.npc, stored_sheets.data_of(row)) for row in rows}
        yield "," * bool(last) + dump(sheets)[1:-1]
        last = rows[-1].id
    yield "}}"


def file_step(step: SeenStep, record: Record | None = None) -> FiledStep:
    fields = {name: value for name in FiledStep.__struct_fields__ if (value := getattr(step, name, None))}
    return FiledStep(**fields, record=record)


def without_records(posts: list[SeenPost]) -> Iterator[tuple[SeenPost, list[FiledStep]]]:
    return ((post, [file_step(step) for step in post.steps]) for post in posts)


class Recorder:
    """Most steps change few combatants, so each state is written as its difference from the one before."""

    def __init__(self) -> None:
        self.written: dict[str, Raw] = {}
        self.numbers = count()

    def with_records(self, posts: list[SeenPost]) -> Iterator[tuple[SeenPost, list[FiledStep]]]:
        by_id, seen = {post.id: post for post in posts}, {step.seq: step for post in posts for step in post.steps}
        rows = unpacked(Step.objects.filter(post__in=list(by_id)).order_by("post__seq", "post__id", "seq"))
        for id, steps in groupby((step for step in rows if step.seq in seen), attrgetter("post_id")):
            yield by_id[id], [file_step(seen[step.seq], self.record(step)) for step in steps]

    def record(self, step: Step) -> Record:
        contents = step.unpack()
        state = STATE_FIELDS.read(contents.state, step.format)
        cast = STATE_FIELDS.decode(state.get("combatants", "{}"))
        known = self.written if next(self.numbers) % WHOLE_EVERY else {}
        # A Raw keeps the whole text that it is a part of, unless it is copied.
        state = {name: value.copy() for name, value in state.items() if name != "combatants"}
        state["combatants"] = [id if known.get(id) == one else one.copy() for id, one in cast.items()]
        self.written = cast
        intent, events = upgraded("intent", step.intent, step.format), upgraded("events", contents.events, step.format)
        return Record(Raw(intent), FACES.read(step.faces, step.format), Raw(events), state)
