"""Taking the step that a menu has been filled in for, once, and only if that menu still holds."""

from django.db.models import Q

from combat.access import Seat
from combat.discord.bot.screens import Screen
from combat.discord.bot.turn_menu import open_menu
from combat.discord.bot.visit import Visit
from combat.discord.components import Json
from combat.forum.wording import spell_step
from combat.idempotency import stored_key
from combat.models import Step
from combat.services.steps import Envelope, Stale, take_step
from combat.services.undo import REWINDS
from combat.views.turn import THE_GM
from combat.visibility.log import see_step, steps_for
from core.markup.escape import MARKDOWN
from rules.common.intents import EndTurn, FreeRoll, Intent, Post, StartFight

OUT_OF_DATE = "That menu was out of date, so nothing was done. Here is a new one."
DONE_ALREADY = "You have done that already, so it was not done again."


def key_for(screen: Screen, what: str, prose: str = "") -> str:
    """One menu gives one of each option, however its questions were answered. Other words are another post."""
    return f"discord {screen.nonce} {what} {prose}"


def is_done(seat: Seat, key: str) -> bool:
    return seat.encounter.steps.filter(author=seat.user, key=stored_key(key)).exists()


def refuse_if_moved_on(seat: Seat, screen: Screen, intent: Intent) -> None:
    """Old menus stay on the screen in Discord, where a page would have been drawn again."""
    if not isinstance(intent, Post | FreeRoll):
        refuse_if_any_since(seat, screen, Q(actor=screen.actor) if screen.actor else Q(actor="", author=seat.user))


def refuse_if_any_since(seat: Seat, screen: Screen, own: Q) -> None:
    """`own` finds the steps that put the menu out of date, as any undo or redo does."""
    later = steps_for(seat.encounter, seat.viewer).filter(own | Q(do__in=REWINDS), seq__gt=screen.since)
    if later.exclude(do__in=("post", "free_roll")).exists():
        raise Stale(OUT_OF_DATE)


def take(visit: Visit, seat: Seat, screen: Screen, intent: Intent, key: str) -> Json:
    """The answer says what came of it, above the next menu."""
    if is_done(seat, key):
        visit.prose = ""
        raise Stale(DONE_ALREADY)
    # Words that come late can still join their turn, which the service sees to.
    if not (visit.prose and isinstance(intent, EndTurn)):
        refuse_if_moved_on(seat, screen, intent)
    step = take_step(seat, intent, Envelope(text=visit.prose, markup=visit.markup, since=screen.since), key)
    visit.note_posted()
    seat = visit.seat(screen.encounter)
    tell_of(visit, seat, step)
    moves_on = seat.encounter.ledger.last_turns.get(step.actor) == step.seq or isinstance(intent, StartFight)
    return open_menu(visit, seat, "" if moves_on else screen.actor or THE_GM)


def tell_of(visit: Visit, seat: Seat, step: Step) -> None:
    lines = spell_step(see_step(seat.encounter.game, step, seat.viewer), MARKDOWN)
    visit.news += [*(["Your words are posted."] if step.text else []), *lines] or ["Done."]
