"""Turning a transcript's posts into this site's own rows, none of them saved yet."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec import structs

from combat import posts
from combat.forum.transcripts.pictures import Arrivals
from combat.forum.transcripts.schemas import FiledPost, FiledStep, Standing
from combat.forum.transcripts.validation import RecordValidator, StepData, check_values
from combat.ledger import EVERYONE, moment, stamp_of
from combat.log import audience_of
from combat.models import Encounter, Post, Step
from combat.prose import render_prose
from combat.services.steps import checked_link
from combat.states import Packer
from combat.timeline import Jump
from core.limits import MEGABYTE
from rules.common import intents
from rules.common.events import Event, Spoke, Told, speaker_in
from rules.common.lines import Line
from rules.common.state import Settings, State
from rules.parsing import refusal_for, screen
from rules.problems import Refusal
from rules.storage import dump, plain

IMPORTED = "imported"
MOST_STEPS = 100_000
LARGEST_PART = 4 * MEGABYTE
# For a `seq` or a time: the year 2223, which leaves decades of play below 2**53.
LATEST = 8 * 10**15


@contextmanager
def reading(part: str) -> Iterator[None]:
    """Say where in the file a fault lies."""
    try:
        yield
    except (Refusal, msgspec.DecodeError, UnicodeDecodeError) as error:
        cause = str(error if isinstance(error, Refusal) else refusal_for(error))[:300].rstrip(".")
        raise Refusal(
            f"{part} cannot be imported. {cause}. If the file was edited, export it again.", "file"
        ) from error
    except RecursionError as error:
        raise Refusal(f"{part} is nested too deeply.", "file") from error


def decode_part(raw: msgspec.Raw, kind: Any) -> Any:
    if len(raw) > LARGEST_PART:
        raise Refusal(f"It is larger than {LARGEST_PART // MEGABYTE} MB.")
    return msgspec.json.decode(raw, type=kind, strict=False)


def told(step: FiledStep) -> StepData:
    """A step of a players' transcript, which has only its words."""
    check_values(msgspec.to_builtins([step.name, step.lines]))
    events: list[Event] = [Spoke(), *(Told(line=line) for line in step.lines)]
    is_late_prose = step.do == "post" and bool(step.name) and not step.lines
    return StepData(intents.Post(turn=is_late_prose), events, State(Settings()))


class RowBuilder:
    """It keeps the encounter's `seq`, `state` and ledger in step with the posts that it has been given."""

    def __init__(self, encounter: Encounter, validator: RecordValidator | None, pictures: Arrivals) -> None:
        self.encounter = encounter
        self.validator = validator
        self.pictures = pictures
        self.seqs: set[int] = set()
        self.packer = Packer()

    def unpack(self, filed: FiledPost) -> tuple[Post, list[Step]]:
        return self.post_of(decode_part(filed.steps, list[FiledStep]), filed.talk)

    def last_word(self, combatants: list[Standing]) -> tuple[Post, list[Step]]:
        """An archive has no board, so a post says how things stood."""
        lines = [Line(f"{each.name} ({each.side}) {each.status}") for each in combatants]
        seq = self.encounter.seq + 1
        time = moment(self.encounter.ledger.reading_at(seq))
        return self.post_of([FiledStep(seq=seq, time=time, lines=[Line("As it stood", tone="round"), *lines])])

    def post_of(self, filed: list[FiledStep], talk: bool = False) -> tuple[Post, list[Step]]:
        if not filed:
            raise Refusal("It has no steps.")
        post = Post(encounter=self.encounter)
        steps: list[Step] = []
        for each in filed:
            if each.seq in self.seqs or not (steps[-1].seq if steps else 0) < each.seq <= LATEST:
                raise Refusal(f"The seq {each.seq} is repeated, out of order or far in the future.")
            self.seqs.add(each.seq)
            if len(self.seqs) > MOST_STEPS:
                raise Refusal(f"A transcript has at most {MOST_STEPS:,} steps.")
            data = self.data_of(each)
            step = self.step_of(each, data, post)
            if not steps:
                post.audience = step.audience
            posts.index(post, step, data.intent, data.events, data.state)
            if self.validator is None:  # it has no faces on record
                post.rolls |= any(line.dice for line in each.lines)
            steps.append(step)
            self.follow(step)
        post.talk, post.story = talk, post.story and not talk
        return post, steps

    def data_of(self, filed: FiledStep) -> StepData:
        if self.validator is None:
            return told(filed)
        if filed.record is None:
            raise Refusal("A step lacks its record, which every step has in a transcript with the secrets.")
        return self.validator.read(filed.record)

    def step_of(self, filed: FiledStep, data: StepData, post: Post) -> Step:
        """It has no author: a name in a file is no proof of an account here."""
        intent, events, state = data
        screen([filed.text, filed.manner, filed.name, filed.link], "")
        time = stamp_of(filed.time) if filed.time else filed.seq
        if not 0 < time <= LATEST:
            raise Refusal("A step is dated before 1970, or far in the future.")
        faces = filed.record.faces if filed.record and self.validator else []
        audience = audience_of(events)
        manner = filed.manner.removeprefix(IMPORTED).removeprefix(", ")
        step = Step(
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
            undone_by=filed.seq + 1 if filed.undone else None,
            colour=filed.colour,
            **render_prose(self.pictures.renamed(filed.text), filed.markup, filed.colour)._asdict(),
        )
        is_named = intent.actor or speaker_in(events) or not filed.name
        self.packer.pack(step, dump(state if is_named else {**plain(state), "speaker": filed.name}), dump(events))
        return step

    def follow(self, step: Step) -> None:
        heard = self.encounter.ledger.seqs
        for id in [EVERYONE] if step.audience is None else step.audience.split():
            heard[id] = max(heard.get(id, 0), step.seq)
        if step.seq > self.encounter.seq:
            self.encounter.seq, self.encounter.state = step.seq, step.state
            # Play goes on from the file's last step, whatever the other site's clock had done by then.
            self.encounter.edited = step.seq
            self.encounter.ledger.jumps = [] if step.time == step.seq else [Jump(step.seq, step.time)]
