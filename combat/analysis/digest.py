"""A log summed up step by step. It serves every viewer, so each fact is filed under those who may know it."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct, field

from combat.models import Step, hearers_of
from combat.visibility.wording import cast_and_events
from rules.common.events import ClockMoved, Event, Harmed, Healed, ObjectiveSet, Rolled, Told, Transformed
from rules.common.lines import Die
from rules.common.state import SPECTATOR, Combatant, Viewer
from rules.common.wording import Reader
from rules.storage import FACES, Cast
from rules.system import Game

MOST_MARKS = 20
# Stand in for a user's id, where a roll is nobody's or the roller must not be named.
NOBODY, UNNAMED = 0, -1

MarkKind = Literal["fell", "rose", "blow", "form", "clock", "met", "failed"]
Audience = tuple[str, ...]
# Person -> sides -> face -> how often it fell.
Faces = dict[int, dict[int, dict[int, int]]]


class Score(Struct, array_like=True):
    name: str
    side: str
    dealt: int = 0
    taken: int = 0
    healing: int = 0
    prevented: int = 0


class Mark(Struct, frozen=True, array_like=True):
    """Something that happened to `name` in a post."""

    post: str
    kind: MarkKind
    name: str
    amount: int = 0


class Layer(Struct, omit_defaults=True):
    """What is known to whoever is in every one of its audiences. With none, that is everyone."""

    audiences: tuple[Audience, ...]
    # Post id -> its latest step.
    posts: dict[str, int] = {}
    scores: dict[str, Score] = {}
    marks: list[Mark] = []
    blow: Mark | None = None
    rolled: Faces = {}
    entered: Faces = {}

    def is_open_to(self, viewer: Viewer) -> bool:
        return all(map(viewer.hears, self.audiences))

    def mark(self, mark: Mark) -> None:
        self.marks = [*self.marks, mark][-MOST_MARKS:]

    def score(self, one: Combatant) -> Score:
        if one.id not in self.scores:
            self.scores[one.id] = Score(one.name, one.side)
        return self.scores[one.id]


class Chapter(Struct):
    layers: dict[str, Layer] = {}

    def layer(self, audience: Audience | None, about: Combatant | None = None) -> Layer:
        audiences: tuple[Audience, ...] = () if audience is None else (audience,)
        if about and about.hidden:
            audiences += ((about.id,),)
        key = str(audiences) if audiences else ""
        if key not in self.layers:
            self.layers[key] = Layer(audiences)
        return self.layers[key]


class Digest(Struct):
    """The first chapter is all that lies outside a fight. Each fight has one after it."""

    chapters: list[Chapter] = field(default_factory=lambda: [Chapter()])
    fighting: bool = False
    # For each combatant that this chapter has noted: whether it was hidden, whether it was down, and its side.
    noted: dict[str, tuple[bool, bool, str]] = {}

    def read(self, game: Game, steps: Iterable[Step]) -> None:
        for step in steps:
            state, events = cast_and_events(game, step)
            if state.fighting and not self.fighting:
                self.chapters.append(Chapter())
            chapter = self.chapters[-1 if state.fighting or self.fighting else 0]
            if state.fighting != self.fighting:
                self.fighting, self.noted = state.fighting, {}
            chapter.layer(hearers_of(step.audience)).posts[step.post_id] = step.seq
            self.note_cast(chapter, state.combatants, step.post_id)
            note_scores(chapter, events, state, step.post_id)
            note_marks(chapter, events, step.post_id)
            note_dice(chapter, game, events, state, step)

    def note_cast(self, chapter: Chapter, cast: Mapping[str, Combatant], post: str) -> None:
        for one in cast.values():
            before, now = self.noted.get(one.id), (one.hidden, one.down, one.side)
            if before != now and not one.left:
                self.noted[one.id] = now
                if one.down and not before and chapter is not self.chapters[0]:
                    # One who fell earlier has no part in this fight, unless it gets up.
                    continue
                layer = chapter.layer(None, one)
                layer.score(one).side = one.side
                if before and before[1] != one.down:
                    layer.mark(Mark(post, "fell" if one.down else "rose", one.name))


def note_marks(chapter: Chapter, events: list[Event], post: str) -> None:
    for event in events:
        match event:
            case Transformed(edit=False):
                mark = Mark(post, "form", event.was)
            case ClockMoved(filled=True):
                mark = Mark(post, "clock", event.name)
            case ObjectiveSet(status="done" | "failed"):
                mark = Mark(post, "met" if event.status == "done" else "failed", event.text)
            case _:
                continue
        chapter.layer(event.audience).mark(mark)


def note_scores(chapter: Chapter, events: list[Event], state: Cast, post: str) -> None:
    cast = state.combatants
    for event in events:
        if not isinstance(event, Harmed | Healed):
            continue
        subject, other = cast[event.subject], cast.get(event.other)
        if isinstance(event, Healed):
            healer = other or subject
            # What was really gained would show how much HP was missing, where that is a secret.
            gained = event.gained if SPECTATOR.knows_hp(subject, state.settings) else None
            chapter.layer(event.audience, healer).score(healer).healing += event.amount if gained is None else gained
            continue
        layer = chapter.layer(event.audience, subject)
        layer.score(subject).taken += event.amount
        layer.score(subject).prevented += event.prevented
        if event.amount > (layer.blow.amount if layer.blow else 0):
            layer.blow = Mark(post, "blow", subject.name, event.amount)
        if other and other is not subject:
            chapter.layer(event.audience, other).score(other).dealt += event.amount


def note_dice(chapter: Chapter, game: Game, events: list[Event], state: Cast, step: Step) -> None:
    """A die counts for those whose log shows it. One with no face on record came in with a transcript."""
    unclaimed = FACES.read(step.faces, step.format)
    actor = state.combatants.get(step.actor)
    person = UNNAMED if actor and actor.hidden else step.author_id or NOBODY
    reader = Reader(SPECTATOR, state.combatants, state.settings)
    for event in events:
        if not (unclaimed or isinstance(event, Told)):
            continue
        for die in dice_of(game, event, reader):
            face = next((face for face in unclaimed if (face.sides, face.value) == (die.sides, die.value)), None)
            if face:
                unclaimed.remove(face)
            if die.sides > 1 and 1 <= die.value <= die.sides and (face or isinstance(event, Told)):
                layer = chapter.layer(event.audience)
                faces = layer.rolled if face and face.source == "rolled" else layer.entered
                counts = faces.setdefault(person if face else NOBODY, {}).setdefault(die.sides, {})
                counts[die.value] = counts.get(die.value, 0) + 1


def dice_of(game: Game, event: Event, reader: Reader) -> tuple[Die, ...]:
    if isinstance(event, Rolled):
        return event.dice
    if isinstance(event, Told):
        return event.line.dice
    line = game.fights.word(event, reader) if isinstance(event, game.fights.events) else None
    return line.dice if line else ()
