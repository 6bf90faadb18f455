"""What a step's state and events come to for one viewer. Unlike its prose, that never changes."""

from typing import NamedTuple

from combat.models import Step
from rules import engine
from rules.cache import SizedCache
from rules.common.events import Event, Spoke, begins_in_secret, speaker_in
from rules.common.lines import Line
from rules.common.state import Combatant, Viewer
from rules.common.wording import Reader
from rules.dice import Face, Source
from rules.storage import CAST, FACES, Cast, codec_of
from rules.summary import ShortLine, summarise
from rules.system import Game

# Roughly, in bytes.
LINE_SIZE = 600


class Wording(NamedTuple):
    # Whether the viewer may know who took the step. If not, it has no `actor`.
    in_view: bool
    actor: Combatant | None
    name: str
    hears_prose: bool
    lines: tuple[Line, ...]
    summary: tuple[ShortLine, ...]
    source: Source | None


WORDINGS = SizedCache(megabytes=1, weigh=lambda wording: LINE_SIZE * (len(wording.lines) + 2))


def reads_prose(viewer: Viewer, events: list[Event], sees_actor: bool) -> bool:
    """A whisper can set off something that everyone sees, so its prose goes by the whisper's own audience."""
    spoken = next((event for event in events if isinstance(event, Spoke)), None)
    return viewer.hears(spoken.audience) if spoken else sees_actor


def cast_and_events(game: Game, step: Step) -> tuple[Cast, list[Event]]:
    """As much as it takes to word it."""
    state, events = step.unpack()
    return CAST.read(state, step.format), codec_of(game.fights).events.read(events, step.format)


def wording_of(game: Game, step: Step, viewer: Viewer) -> Wording:
    """A turn's post is drawn again after each of its steps, so their wordings are kept while it is open."""
    key = (step.encounter_id, step.base_seq, bytes(step.packed), step.format, step.actor, step.faces, viewer)
    wording: Wording | None = WORDINGS.get(key)
    if wording is None:
        wording = word_step(game, step, viewer)
        if step.post_id in step.encounter.ledger.open_posts.get(step.actor, {}).values():
            WORDINGS.keep(key, wording)
    return wording


def word_step(game: Game, step: Step, viewer: Viewer) -> Wording:
    cast, events = cast_and_events(game, step)
    reader = Reader(viewer, cast.combatants, cast.settings, game.fights.gm_title)
    lines = tuple(engine.word(game, events, reader))
    source = source_of(FACES.read(step.faces, step.format)) if any(line.dice for line in lines) else None
    return Wording(*who_took(step, cast, events, viewer), lines, tuple(summarise(game, events, reader)), source)


def without_lines(game: Game, step: Step, viewer: Viewer) -> Wording:
    return Wording(*who_took(step, *cast_and_events(game, step), viewer), (), (), None)


def who_took(step: Step, cast: Cast, events: list[Event], viewer: Viewer) -> tuple[bool, Combatant | None, str, bool]:
    """The first four fields of its Wording."""
    actor = cast.combatants.get(step.actor)
    in_view = viewer.sees(actor) if actor else viewer.gm or not begins_in_secret(events)
    hears_prose = reads_prose(viewer, events, in_view)
    name = actor.name if actor and in_view else cast.speaker or (speaker_in(events) if hears_prose else "")
    return in_view, actor if in_view else None, name, hears_prose


def source_of(faces: list[Face]) -> Source:
    """One face that this site did not roll marks them all. Dice with no faces on record came in with a transcript."""
    return next((face.source for face in faces if face.source != "rolled"), "rolled" if faces else "imported")
