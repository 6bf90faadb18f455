"""Taking one step, as a page or the API asks for it."""

from typing import Annotated

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from msgspec import Meta, Struct

from accounts.models import profile_of
from combat.access import Seat
from combat.ledger import Seq
from combat.log import Ask, Log, write_once
from combat.models import Step
from combat.prose import MarkupName, Prose, render_prose
from combat.scenes import scene_at
from combat.services import undo
from combat.services.late_prose import add_late_prose, is_late
from rules import limits
from rules.common import intents
from rules.common.lines import spell_list
from rules.dice import Dice, EnteredDice
from rules.limits import Note, Number
from rules.problems import Refusal


class Envelope(Struct, frozen=True):
    """What any step may carry beside its own fields."""

    # The faces of dice rolled elsewhere, in the order that they are used. With none, the site rolls.
    dice: Annotated[tuple[Number, ...], Meta(max_length=3 * limits.DICE)] | None = None
    # Where entered dice were rolled.
    link: Note = ""
    text: str = ""
    markup: MarkupName | None = None
    # The encounter's `seq` when the step was chosen. It is refused if something has come in at its actor since.
    since: Seq | None = None


class Stale(Refusal):
    """Something came in at the actor after their page was drawn."""


def prose_of(seat: Seat, text: str, markup: str | None = None) -> Prose:
    return render_prose(text, markup or (profile_of(seat.user).markup if seat.user else "markdown"))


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
        if envelope.since is not None and intent.actor and not isinstance(intent, intents.Post | intents.FreeRoll):
            refuse_if_stale(log, intent.actor, envelope.since)
        log.append(ask)
        return None

    return write_once(seat, key, write)


def may_enter_dice(gm: bool, setting: str) -> bool:
    return gm or setting == "entered"


def checked_link(link: str) -> str:
    if link := link.strip():
        try:
            URLValidator(schemes=["http", "https"])(link)
        except ValidationError:
            raise Refusal("The link to the roll must be a web address, starting with https://.", "link") from None
    return link


def refuse_if_stale(log: Log, actor: str, since: int) -> None:
    if since >= log.encounter.seq:
        return
    then, now = scene_at(log.encounter, since), log.scene
    if actor not in then.state.combatants:
        return
    seen, incoming = (
        log.game.fights.card(scene, scene.state.combatants[actor], log.viewer).incoming or () for scene in (then, now)
    )
    known = {each.id for each in seen}
    if news := [each.text for each in incoming if each.id not in known]:
        raise Stale(f"This came in after your page was drawn: {spell_list(news)}. Nothing was rolled, so choose again.")
