"""Healing, and those on whom a spell that is no attack is cast."""

from msgspec import Struct

from rules.aimhack.intents import Check
from rules.aimhack.rolls import total_of
from rules.aimhack.sheet import Spell
from rules.aimhack.state import Fighter, set_hp
from rules.common.events import Healed
from rules.common.lines import Term
from rules.common.notation import Notation, read_notation
from rules.common.play import Play
from rules.problems import Refusal


class Casting(Struct, frozen=True):
    spell: str = ""
    targets: tuple[Fighter, ...] = ()
    healing: Notation | None = None


def casting_of(play: Play[Fighter], one: Fighter, spell: Spell, intent: Check) -> Casting:
    """Healing goes to the caster when nobody is named."""
    targets = play.find_all(intent.targets)
    if not (amount := str(intent.healing).strip() or spell.healing.strip()):
        return Casting(spell.name, tuple(targets))
    if dead := [each for each in targets if each.dead]:
        raise Refusal(f"{dead[0].name} is dead, and healing cannot change that.", "targets", "spells")
    if intent.secret and any(each is not one for each in targets):
        raise Refusal("Healing someone else shows on the board, so it cannot be secret.", "secret", "spells")
    return Casting(spell.name, tuple(targets or [one]), read_notation(amount, "healing"))


def heal(play: Play[Fighter], one: Fighter, terms: tuple[Term, ...], cause: str, by: str) -> None:
    amount = max(total_of(terms), 0)
    hp = min(one.hp + amount, play.sheets[one.sheet].max_hp)
    play.tell(Healed(subject=one.id, other=by, amount=amount, gained=hp - one.hp, hp=hp, cause=cause, terms=terms))
    set_hp(play, one, hp)
