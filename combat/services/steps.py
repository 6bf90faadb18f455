"""Taking one step, as a page or the API asks for it."""

from typing import Annotated, Any

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from msgspec import Meta, Struct

from accounts.models import profile_of
from combat.access import Seat
from combat.ledger import Seq
from combat.log import Ask, Log, write_once
from combat.models import Step
from combat.prose import MarkupName, Prose, checked_prose
from combat.scenes import scene_at
from combat.services import undo
from combat.services.late_prose import add_late_prose, is_late
from rules import limits
from rules.common import intents, order
from rules.common.lines import spell_list
from rules.common.state import State
from rules.dice import Dice, EnteredDice
from rules.limits import Note, Number
from rules.problems import Refusal

AGAIN = "Nothing was rolled, so choose again."
# With these, someone whose account is full can still bring a fight to a close.
WINDING_UP = (intents.EndTurn, intents.EndFight, intents.Undo, intents.Leave)


class Envelope(Struct, frozen=True):
    """What any step may carry beside its own fields."""

    # The faces of dice rolled elsewhere, in the order that they are used. With none, the site rolls.
    dice: Annotated[tuple[Number, ...], Meta(max_length=3 * limits.DICE)] | None = None
    # Where entered dice were rolled.
    link: Note = ""
    text: str = ""
    markup: MarkupName | None = None
    # The encounter's `seq` when the step was chosen. It is refused if its turn has gone by, or an attack has come in.
    since: Seq | None = None


class Stale(Refusal):
    """The step was chosen for a turn that has gone by, or before something came in at its actor."""


def prose_of(seat: Seat, text: str, markup: str | None = None) -> Prose:
    return checked_prose(text, markup or (profile_of(seat.user).markup if seat.user else "markdown"))


def take_step(seat: Seat, intent: intents.Intent, envelope: Envelope, key: str = "") -> Step:
    seat.require_member()
    dice = Dice() if envelope.dice is None else EnteredDice(envelope.dice)
    ask = Ask(intent, dice, prose_of(seat, envelope.text, envelope.markup), checked_link(envelope.link))

    def write(log: Log) -> None:
        if isinstance(intent, intents.Undo):
            return undo.undo(log, ask, intent)
        log.authorise(intent)
        if isinstance(intent, intents.Post) and not ask.prose.text:
            raise Refusal("Write something to post.", "text")
        if is_late(log, ask, envelope.since):
            return add_late_prose(log, ask)
        if envelope.dice and not may_enter_dice(seat.gm, log.scene.state.settings.dice):
            raise Refusal("In this encounter the site rolls the dice. Only the GM may enter them.", "dice")
        if (since := envelope.since) is not None:
            if isinstance(intent, intents.EndFight):
                refuse_if_fight_is_over(log, since)
            elif intent.actor and not isinstance(intent, intents.Post | intents.FreeRoll):
                refuse_if_stale(log, intent.actor, since, ends_turn=isinstance(intent, intents.EndTurn))
        log.append(ask, in_place=True)
        return None

    return write_once(seat, key, write, urgent=isinstance(intent, WINDING_UP) and not ask.prose.text)


def may_enter_dice(gm: bool, setting: str) -> bool:
    return gm or setting == "entered"


def checked_link(link: str) -> str:
    if link := link.strip():
        try:
            URLValidator(schemes=["http", "https"])(link)
        except ValidationError:
            raise Refusal("The link to the roll must be a web address, starting with https://.", "link") from None
    return link


def refuse_if_stale(log: Log, actor: str, since: int, ends_turn: bool = False) -> None:
    if since >= log.encounter.seq:
        return
    then, now = scene_at(log.encounter, since), log.scene
    if actor not in then.state.combatants:
        return
    refuse_if_fight_is_over(log, since, then.state)
    if is_for_another_round(then.state, now.state, actor, ends_turn):
        raise Stale(f"Your page was drawn in round {then.state.round}, and this is round {now.state.round}. {AGAIN}")
    seen, incoming = (
        log.game.fights.card(scene, scene.state.combatants[actor], log.viewer).incoming or () for scene in (then, now)
    )
    known = {each.id for each in seen}
    if news := [each.text for each in incoming if each.id not in known]:
        raise Stale(f"This came in after your page was drawn: {spell_list(news)}. {AGAIN}")


def refuse_if_fight_is_over(log: Log, since: int, then: State[Any] | None = None) -> None:
    """`then` is the state at `since`, where that is at hand."""
    then = then or scene_at(log.encounter, since).state
    starts = log.encounter.steps.filter(seq__gt=since, do="start_fight", undone_by=None)
    if then.fighting and (not log.scene.state.fighting or starts.exists()):
        raise Stale(f"Your page was drawn during a fight that is now over. {AGAIN}")


def is_for_another_round(then: State[Any], now: State[Any], actor: str, ends_turn: bool) -> bool:
    """Whether it would spend a turn other than the one that it was chosen for.

    An actor who had already had a turn was choosing for the next one, or answering someone else's.
    """
    if not then.fighting or then.round == now.round or order.why_not_turn(now, now.combatants[actor]):
        return False
    return ends_turn or actor not in then.done
