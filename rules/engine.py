"""The way into any game's encounters: apply a step, list the options, show the board, word the events."""

from collections.abc import Iterable
from typing import Any

from rules.common import order
from rules.common.allowance import Allowance
from rules.common.board import Board, Place
from rules.common.events import COMMON, Event
from rules.common.intents import Intent, Post
from rules.common.lines import Line
from rules.common.menu import Option
from rules.common.play import Play
from rules.common.state import Scene, Viewer
from rules.common.steps import STEPS
from rules.common.wording import Reader, word_common
from rules.dice import Dice
from rules.parsing import parse
from rules.problems import Forbidden, Refusal
from rules.storage import codec_of
from rules.system import Game

COMMON_EVENTS = frozenset(COMMON)


def read_intent(game: Game, data: dict[str, Any]) -> Intent:
    kinds = codec_of(game.fights).intent_types
    do = str(data.get("do", "")).strip().lower()
    if do not in kinds:
        raise Refusal(f"{game.name} has no step “{do[:40]}”. It has {', '.join(map(str, kinds))}.", "do")
    intent: Intent = parse({**data, "do": do}, kinds[do])
    return intent


def apply(game: Game, scene: Scene[Any], intent: Intent, dice: Dice, by: Viewer) -> Play[Any]:
    """The new state, the events and the outcome. `scene` is left as it was."""
    play = Play(codec_of(game.fights).copy(scene), dice, by)
    authorise(game, play, intent)
    carry_out(game, play, intent)
    dice.finish()
    return play


def authorise(game: Game, play: Play[Any], intent: Intent) -> None:
    if intent.asked_by == "gm" and not play.by.gm:
        raise Forbidden(f"Only the {game.fights.gm_title} can do that.")
    if intent.actor is not None:
        actor = play.find(intent.actor, "actor")
        if not play.by.runs(actor):
            raise Forbidden(f"You do not play {actor.name}.")
    elif intent.asked_by == "actor" or (intent.asked_by == "anyone" and not (play.by.gm or is_open_talk(intent))):
        raise Refusal("Say which combatant acts.", "actor")


def is_open_talk(intent: Intent) -> bool:
    """Out of character, to everyone and nothing more, which needs no character."""
    return intent == Post(talk=True)


def carry_out(game: Game, play: Play[Any], intent: Intent) -> None:
    """In place, for a caller that owns the state, such as a rehearsal."""
    play.allowance = Allowance()
    if step := STEPS.get(type(intent)):
        step(game.fights, play, intent)
    else:
        game.fights.act(play, intent)
    if game.fights.has_turns:
        order.move_on(play)


def options(game: Game, scene: Scene[Any], actor: str, viewer: Viewer) -> list[Option]:
    return game.fights.options(scene, scene.state.combatants[actor], viewer)


def show(game: Game, scene: Scene[Any], viewer: Viewer) -> Board:
    state = scene.state
    waited_on = {one.id for one in game.fights.waiting_on(state)}
    places = tuple(
        Place(
            one.id,
            one.name,
            one.side,
            one.npc,
            one.hidden,
            one.down,
            one.id in waited_on,
            game.fights.card(scene, one, viewer),
        )
        for one in state.present()
        if viewer.sees(one)
    )
    return Board(
        state.fighting, state.round, state.settings, places, tuple((goal.text, goal.done) for goal in state.objectives)
    )


def word(game: Game, events: Iterable[Event], reader: Reader) -> list[Line]:
    lines = (
        word_common(event, reader) if type(event) in COMMON_EVENTS else game.fights.word(event, reader)
        for event in events
        if reader.viewer.hears(event.audience)
    )
    return [line for line in lines if line]
