"""Turning a transcript's posts into this site's own rows, which wait on shelves until all have been checked."""

from collections.abc import Iterable, Iterator

import msgspec
from msgspec import structs

from combat import posts
from combat.forum.transcripts.parts import PART_MEGABYTES
from combat.forum.transcripts.pictures import Arrivals
from combat.forum.transcripts.refusals import FileRefusal, Room
from combat.forum.transcripts.schemas import WHOLE_EVERY, FiledStep, Standing
from combat.forum.transcripts.shelf import Shelves, packed_row
from combat.forum.transcripts.undos import note_fate
from combat.forum.transcripts.validation import LARGEST_CAST, RecordValidator, StepData, check_values
from combat.ledger import EVERYONE, moment, stamp_of
from combat.log import audience_of
from combat.models import Encounter, Post, Step
from combat.prose import render_prose
from combat.services.steps import checked_link
from combat.states import Packer
from combat.timeline import Jump
from core.limits import MEGABYTE
from core.storage_budget import ROW_BYTES, size_of_row
from rules.common import intents
from rules.common.events import Event, Spoke, Told, speaker_in
from rules.common.lines import Line
from rules.common.state import Settings, State
from rules.parsing import screen
from rules.problems import Refusal
from rules.storage import dump, plain

IMPORTED = "imported"
# A page reads a post whole, and the largest batch has a fraction of this. States are only skimmed, so count for less.
POST_MEGABYTES, STATE_DISCOUNT = 16, 32
# The states of any file may come to this much, and those of a long one to a multiple of what has been read of it.
UNPACKED_MEGABYTES = 256
GROWTH = 2 * WHOLE_EVERY
# For a `seq` or a time: the year 2223, which leaves decades of play below 2**53.
LATEST = 8 * 10**15

decode_step = msgspec.json.Decoder(FiledStep, strict=False).decode


def told(step: FiledStep) -> StepData:
    """A step of a players' transcript, which has only its words."""
    check_values(msgspec.to_builtins([step.name, step.lines]))
    events: list[Event] = [Spoke(), *(Told(line=line) for line in step.lines)]
    is_late_prose = step.do == "post" and bool(step.name) and not step.lines
    return StepData(intents.Post(turn=is_late_prose), events, State(Settings()))


def state_of(step: FiledStep, data: StepData) -> str:
    is_named = data.intent.actor or speaker_in(data.events) or not step.name
    state = dump(data.state if is_named else {**plain(data.state), "speaker": step.name})
    if len(state) > PART_MEGABYTES * MEGABYTE:
        raise Refusal(f"Its combatants take more than {PART_MEGABYTES} MB.")
    return state


class RowBuilder:
    """It keeps the encounter's `seq`, `state` and ledger in step with the posts that it has been given."""

    def __init__(
        self, encounter: Encounter, validator: RecordValidator | None, pictures: Arrivals, shelves: Shelves, room: Room
    ) -> None:
        self.encounter, self.validator, self.pictures = encounter, validator, pictures
        self.shelves, self.room = shelves, room
        self.packer = Packer()
        self.may_unpack = UNPACKED_MEGABYTES * MEGABYTE

    def read_steps(self, texts: Iterable[bytes]) -> Iterator[FiledStep]:
        for text in texts:
            if self.may_unpack < 0:
                raise FileRefusal(f"A transcript may unpack to at most {GROWTH} times its length.")
            self.may_unpack += GROWTH * len(text)
            yield decode_step(text)

    def add_last_word(self, combatants: list[Standing]) -> None:
        """An archive has no board, so a post says how things stood."""
        lines = [Line(f"{each.name} ({each.side}) {each.status}") for each in combatants]
        seq = self.encounter.seq + 1
        time = moment(self.encounter.ledger.reading_at(seq))
        self.add_post([FiledStep(seq=seq, time=time, lines=[Line("As it stood", tone="round"), *lines])])

    def add_post(self, filed: Iterable[FiledStep], talk: bool = False) -> None:
        post, latest, length = Post(encounter=self.encounter), 0, 0
        for each in filed:
            if not latest < each.seq <= LATEST or self.shelves.steps.get(each.seq):
                raise Refusal(f"The seq {each.seq} is repeated, out of order or far in the future.")
            data = self.data_of(each)
            step, state = self.step_of(each, data, post), state_of(each, data)
            self.packer.pack(step, state, dump(data.events))
            if not latest:
                post.audience = step.audience
            posts.index(post, step, data.intent, data.events, data.state)
            posts.note_name(post, each.name)
            if self.validator is None:  # it has no faces on record
                post.rolls |= any(line.dice for line in each.lines)
            latest = step.seq
            length += ROW_BYTES + step.events_length + len(step.text) + len(state) // STATE_DISCOUNT
            people = max(post.insiders.count(" "), post.names.count("\n"))
            if length > POST_MEGABYTES * MEGABYTE or people > LARGEST_CAST:
                raise Refusal(f"It is larger than {POST_MEGABYTES} MB, or has more than {LARGEST_CAST:,} combatants.")
            self.may_unpack -= len(state)
            self.room.take(ROW_BYTES + size_of_row(step))
            self.shelves.steps[step.seq] = packed_row(step)
            note_fate(self.shelves, step, len(data.events))
            self.follow(step, state, data.state.combatants)
        post.talk, post.story = talk, post.story and not talk
        self.room.take(ROW_BYTES + size_of_row(post))
        self.shelves.posts.append(packed_row(post))

    def data_of(self, filed: FiledStep) -> StepData:
        if self.validator is None:
            return told(filed)
        if filed.record is None:
            raise Refusal("A step lacks its record, which every step has in a transcript with the secrets.")
        return self.validator.read(filed.record)

    def step_of(self, filed: FiledStep, data: StepData, post: Post) -> Step:
        """It has no author: a name in a file is no proof of an account here."""
        intent, events, _ = data
        screen([filed.text, filed.manner, filed.name, filed.link], "")
        time = stamp_of(filed.time) if filed.time else filed.seq
        if not 0 < time <= LATEST:
            raise Refusal("A step is dated before 1970, or far in the future.")
        faces = filed.record.faces if filed.record and self.validator else []
        audience = audience_of(events)
        manner = filed.manner.removeprefix(IMPORTED).removeprefix(", ")
        return Step(
            encounter=self.encounter,
            post=post,
            seq=filed.seq,
            time=time,
            manner=f"{IMPORTED}, {manner[:80]}" if manner else IMPORTED,
            actor=intent.actor or "",
            do=intent.do,
            intent=dump(intent),
            faces=dump([structs.replace(face, source="imported") for face in faces]),
            outcome="null",
            audience=None if audience is None else " ".join(audience),
            link=checked_link(filed.link),
            amended=filed.amended,
            undone_by=filed.seq if filed.undone else None,
            colour=filed.colour,
            **render_prose(self.pictures.renamed(filed.text), filed.markup, filed.colour)._asdict(),
        )

    def follow(self, step: Step, state: str, cast: Iterable[str]) -> None:
        heard = self.encounter.ledger.seqs
        for id in [EVERYONE] if step.audience is None else step.audience.split():
            heard[id] = max(heard.get(id, 0), step.seq)
        if len(heard) > 2 * LARGEST_CAST:  # most of them had their joining undone
            self.encounter.ledger.seqs = {id: heard[id] for id in (EVERYONE, *cast) if id in heard}
        if step.seq > self.encounter.seq:
            self.encounter.seq, self.encounter.state = step.seq, state
            # Play goes on from the file's last step, whatever the other site's clock had done by then.
            self.encounter.edited = step.seq
            self.encounter.ledger.jumps = [] if step.time == step.seq else [Jump(step.seq, step.time)]
