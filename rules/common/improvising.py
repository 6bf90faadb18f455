"""What an improvised attack is in any game: its name, amount and targets, and the option that asks for them."""

from collections.abc import Sequence

from rules.common.intents import Improvise
from rules.common.menu import Option, pick_targets
from rules.common.notation import Notation, read_notation
from rules.common.play import Play
from rules.common.state import C, Combatant
from rules.fields import Choice, Field
from rules.problems import Refusal

ON_THE_SPOT = "On the spot"
DAMAGE = Field("amount", "Damage", "text", help="A number, or dice such as 2d6+1.")
HAZARD = Choice("", "Nobody: it is a hazard")


def name_of(intent: Improvise) -> str:
    return " ".join(intent.name.split()) or "Attack"


def damage_of(intent: Improvise) -> Notation | None:
    """None if it deals no damage."""
    typed = str(intent.amount).strip()
    if not (typed or intent.condition):
        raise Refusal("Say how much damage it deals, such as 7 or 2d6+1.", "amount")
    notation = read_notation(typed or "0", "amount")
    if notation.bounds()[1] < 0:
        raise Refusal("An attack's amount cannot be below 0.", "amount")
    return notation if notation.bounds()[1] else None


def source_of(play: Play[C], intent: Improvise) -> str:
    return play.find(intent.source, "source").id if intent.source else ""


def heard_by(targets: Sequence[Combatant]) -> tuple[str, ...] | None:
    """An attack on none but the hidden is as secret as they are."""
    return tuple(one.id for one in targets) if all(one.hidden for one in targets) else None


def improvise_option(able: Sequence[Combatant], detail: str, fields: Sequence[Field] = ()) -> Option:
    """`fields` are the game's own."""
    sources = (HAZARD, *(Choice(one.id, one.name) for one in able))
    asked = (
        Field("name", "Its name", "text", help="Such as Rockfall."),
        pick_targets("At", sorted(able, key=lambda one: one.npc), many=True),
        DAMAGE.holding("5"),
        *fields,
        Field("source", "Who makes it", "one", "", sources, extra=True),
    )
    reason = "" if able else "There is nobody to attack."
    return Option("Make an attack", Improvise(), ON_THE_SPOT, asked, detail=detail, reason=reason, rule="attacks")
