"""The way into any game's encounters: apply a step, list the options, show the board, word the events."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from rules.common import clocks, order
from rules.common.allowance import Allowance
from rules.common.board import Board, Card, Chip, Place
from rules.common.events import COMMON, Event
from rules.common.intents import Intent, Post
from rules.common.lines import Line
from rules.common.menu import Option
from rules.common.options import free_roll_option
from rules.common.play import Play
from rules.common.state import Combatant, Scene, Viewer
from rules.common.steps import STEPS
from rules.common.wording import Reader, word_common
from rules.dice import Dice
from rules.problems import Forbidden, Refusal
from rules.storage import codec_of, read_step
from rules.system import Game
from rules.triggers import setting, summons
from rules.triggers.firing import Chain
from rules.triggers.warnings import warnings_for

# The steps that need more of a game than its fights: its sheets, or its list of steps.
GAME_STEPS = summons.STEPS | setting.STEPS

COMMON_EVENTS = frozenset(COMMON)


def read_intent(game: Game, data: dict[str, Any]) -> Intent:
    return read_step(game, data)


def apply(game: Game, scene: Scene[Any], intent: Intent, dice: Dice, by: Viewer) -> Play[Any]:
    """The new state, the events and the outcome. `scene` is left as it was."""
    return apply_in_place(game, codec_of(game.fights).copy(scene), intent, dice, by)


def apply_in_place(game: Game, scene: Scene[Any], intent: Intent, dice: Dice, by: Viewer) -> Play[Any]:
    """For a caller that can do without the old state. A refusal may leave `scene` half changed."""
    play = Play(scene, dice, by)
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
    start = len(play.events)
    take(game, play, intent)
    if play.state.triggers:
        Chain(game, play, take, start).run(intent.actor or "")
    elif game.fights.has_turns:
        order.move_on(play, intent.actor or "")


def take(game: Game, play: Play[Any], intent: Intent) -> None:
    """The step's own effects."""
    if (kind := type(intent)) in GAME_STEPS:
        GAME_STEPS[kind](game, play, intent)
    elif kind in STEPS:
        STEPS[kind](game.fights, play, intent)
    else:
        game.fights.act(play, intent)
    game.fights.after_step(play)


def options(game: Game, scene: Scene[Any], actor: str, viewer: Viewer) -> list[Option]:
    one = scene.state.combatants[actor]
    return [] if one.left else [*game.fights.options(scene, one, viewer), free_roll_option(game.fights, scene, actor)]


def show(game: Game, scene: Scene[Any], viewer: Viewer) -> Board:
    state = scene.state
    waited_on = {one.id for one in game.fights.waiting_on(state)}
    warnings = warnings_for(scene, viewer)
    places = tuple(
        Place(
            one.id,
            one.name,
            one.side,
            one.npc,
            one.hidden,
            one.down,
            one.id in waited_on,
            with_marks(game.fights.card(scene, one, viewer), one, [each.name for each in warnings if each.by is one]),
            one.thing,
            tuple([(name, tag.turns) for name, tag in one.tags.items()]),
        )
        for one in state.present()
        if viewer.sees(one)
    )
    return Board(
        state.fighting,
        state.round,
        state.settings,
        places,
        tuple((goal.text, goal.done) for goal in state.objectives),
        tuple(goal.text for goal in state.objectives if goal.failed),
        clocks.seen_clocks(state, viewer),
        tuple(each.text for each in warnings),
    )


def with_marks(card: Card, one: Combatant, wind_ups: list[str]) -> Card:
    """With the chips that are the same in every game."""
    if not (one.tags or one.called or one.thing or wind_ups):
        return card
    chips = [Chip("wind-up", f"Winding up: {name}", tone="bad") for name in wind_ups]
    chips += [Chip("tag", name, tag.turns, "style") for name, tag in one.tags.items()]
    chips += [Chip("called", "Posts next", tone="style")] * one.called + [Chip("thing", "Takes no turns")] * one.thing
    return replace(card, marks=(*card.marks, *chips))


def word(game: Game, events: Iterable[Event], reader: Reader) -> list[Line]:
    lines = (
        word_common(event, then) if type(event) in COMMON_EVENTS else game.fights.word(event, then)
        for event, then in reader.follow(events)
    )
    return [line for line in lines if line]
