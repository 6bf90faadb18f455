"""An attack that the GM makes up on the spot. Once it is made, it is like any other."""

from rules.command.fight import gm, settlement
from rules.command.fight.arena import Arena, Fight
from rules.command.fight.conditions import standard_statuses
from rules.command.fight.events import Improvised
from rules.command.fight.rolls import total_of
from rules.command.fight.state import Attack, Rider
from rules.common.adjust import choice_named, no_such_condition
from rules.common.improvising import damage_of, heard_by, improvise_option, name_of, source_of
from rules.common.intents import Improvise
from rules.common.lines import Term, spell_list
from rules.common.menu import Option
from rules.fields import Choice, Field
from rules.problems import Refusal

# Its condition lands as though its die showed this.
CONDITION_DIE = 4


def improvise(fight: Fight, intent: Improvise) -> None:
    targets = fight.play.find_some(intent.targets)
    if fallen := next((one for one in targets if one.down), None):
        raise Refusal(f"{fallen.name} is knocked out and cannot be attacked.", "targets", "knock-out")
    name, damage, source = name_of(intent), damage_of(intent), source_of(fight.play, intent)
    element, riders = element_of(fight, intent.element), riders_of(fight, intent.condition)
    dice, terms = damage.roll(fight.dice) if damage else ((), ())
    audience = heard_by(targets)
    fight.tell(Improvised(other=source, name=name, dice=dice, terms=terms, dodgeable=intent.dodge, audience=audience))
    for number, one in enumerate(targets, settlement.next_number(fight)):
        attack = Attack(
            fight.dice.new_id(), number, source, name, element=element, riders=riders, dodgeable=intent.dodge
        )
        attack.die = Term(total_of(terms)) if damage else None
        attack.turns = intent.turns or fight.state.settings.duration
        if not (one.down or settlement.deliver(fight, one, attack)):
            settlement.land(fight, one, attack)


def element_of(arena: Arena, typed: str) -> str | None:
    edition = arena.edition
    if not typed.strip():
        return None
    if (element := edition.term_id(typed)) not in edition.elements:
        known = spell_list(map(edition.term_name, edition.elements), "or")
        raise Refusal(f"There is no element “{typed}”. Choose {known}.", "element", "affinities")
    return element


def riders_of(arena: Arena, typed: str) -> tuple[Rider, ...]:
    if not typed.strip():
        return ()
    if (chosen := choice_named(typed, gm.condition_choices(arena))) is None:
        raise Refusal(no_such_condition(typed), "condition")
    status = gm.statuses(arena)[chosen.value]
    if status.good and status.key not in arena.edition.conditions:
        raise Refusal(f"An attack cannot carry {status.name}. Give it as a condition.", "condition")
    return (Rider(status, CONDITION_DIE),)


def improvising_option(arena: Arena) -> Option:
    none = Choice("", "None")
    negative = (Choice(each.key, each.name) for each in standard_statuses(arena) if not each.good)
    fields = (
        Field("element", "Element", "one", "", (none, *gm.element_choices(arena.edition))),
        Field("condition", "Condition", "one", "", (none, *negative)),
        Field("turns", "Turns that the condition lasts", "number", arena.state.settings.duration, low=1, extra=True),
        Field(
            "dodge",
            "Dodging it",
            "one",
            "true",
            (Choice("true", "Allowed"), Choice("false", "Not allowed")),
            extra=True,
        ),
    )
    detail = "They Dodge, Cover and Guard as usual." if arena.state.fighting else "Between fights it lands at once."
    return improvise_option([one for one in arena.state.present() if not one.down], detail, fields)
