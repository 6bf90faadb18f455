"""A transcript as JSON, which another site can import."""

from collections.abc import Iterator

from msgspec import UNSET, Raw

from characters import stored_sheets
from characters.house_rules.versions import version_or_404
from combat.forum.pictures import names_in
from combat.forum.transcripts.pictures import file_pictures
from combat.forum.transcripts.schemas import FiledPost, FiledSheet, FiledStep, Head, Record, Secrets, Standing
from combat.forum.transcripts.source import TranscriptSource, link_to_rolls
from combat.forum.transcripts.upload import MEGABYTES
from combat.forum.wording import spell_status
from combat.models import Encounter, Step
from combat.states import unpacked
from combat.visibility.log import SeenPost, SeenStep, audible
from core.limits import MEGABYTE
from rules.formats import FORMAT, upgraded
from rules.registry import is_house
from rules.storage import FACES, STATE_FIELDS, dump, plain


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
        secrets=Raw(dump(secrets_of(encounter) if source.secrets else None)),
    )
    yield f'{dump(head)[:-1]},"posts":['
    recorder, separator = Recorder(source), "\n"
    pictures, room = dict.fromkeys(names_in(head.premise)), MEGABYTES * MEGABYTE - len(head.secrets)
    for posts in source.batches():
        records = recorder.records_of(posts) if source.secrets else {}
        lines = []
        for post in posts:
            steps = [file_step(step, records.get(step.seq)) for step in post.steps]
            lines += [separator, dump(FiledPost(Raw(dump(steps)), post.talk, link_to_rolls(post)))]
            separator = ",\n"
        yield (text := "".join(lines))
        pictures |= dict.fromkeys(names_in(text))
        room -= len(text.encode())
    yield "\n]"
    if pictures:
        yield ',"pictures":{'
        yield from file_pictures(pictures, room)
        yield "}"
    yield "}\n"


def secrets_of(encounter: Encounter) -> Secrets:
    sheets = {row.id: FiledSheet(row.npc, stored_sheets.data_of(row)) for row in encounter.sheets.all()}
    return Secrets(encounter.notes, STATE_FIELDS.decode(encounter.opening), sheets)


def file_step(step: SeenStep, record: Record | None) -> FiledStep:
    fields = {name: value for name in FiledStep.__struct_fields__ if (value := getattr(step, name, None))}
    return FiledStep(**fields, record=record)


class Recorder:
    """Most steps change few combatants, so each state is written as its difference from the one before."""

    def __init__(self, source: TranscriptSource) -> None:
        self.viewer = source.viewer
        self.written: dict[str, Raw] = {}

    def records_of(self, posts: list[SeenPost]) -> dict[int, Record]:
        steps = Step.objects.filter(audible(self.viewer), post__in=[post.id for post in posts])
        rows = {step.seq: step for step in unpacked(steps)}
        return {step.seq: self.record(rows[step.seq]) for post in posts for step in post.steps}

    def record(self, step: Step) -> Record:
        state = STATE_FIELDS.read(step.state, step.format)
        cast = STATE_FIELDS.decode(state.get("combatants", "{}"))
        state["combatants"] = [id if self.written.get(id) == one else one for id, one in cast.items()]
        self.written = cast
        intent, events = upgraded("intent", step.intent, step.format), upgraded("events", step.events, step.format)
        return Record(Raw(intent), FACES.read(step.faces, step.format), Raw(events), state)
