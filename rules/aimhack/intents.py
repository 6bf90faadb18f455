"""AIMhack's own steps."""

from typing import Annotated

from msgspec import Meta

from rules.common.intents import AskToRoll, GmIntent, Intent
from rules.common.state import Combatant
from rules.limits import COMBATANTS, Count, Name, Names, Note, Number


class Roll(Intent, frozen=True):
    """`attribute` picks the one for an untrained Martial roll. Only the GM names `bonus` and `stamina_bonus`."""

    skill: Note = ""
    speciality: Name = ""
    attribute: Name = ""
    spell: Name = ""
    stamina: Count = 0
    perks: Annotated[tuple[Note, ...], Meta(max_length=COMBATANTS)] = ()
    bonus: Number = 0
    stamina_bonus: Count | None = None


class Check(Roll, frozen=True, tag="check"):
    """With no skill, or with the skill that the GM asked for, it answers the GM. `secret` hides the whole roll.

    A `spell` is cast on `targets`, and `healing` stands in for the spell's own.
    """

    difficulty: Number | None = None
    secret_difficulty: bool = False
    secret: bool = False
    purpose: Name = ""
    healing: Name | Count = ""


class Attack(Roll, frozen=True, tag="attack"):
    """A `weapon` or `spell` from the sheet fills in whatever is left out."""

    weapon: Name = ""
    against: Name = ""
    damage: Name | Count = ""


class Prepare(Intent, frozen=True, tag="prepare"):
    spells: Names = ()


class Ask(AskToRoll, frozen=True, tag="ask"):
    skill: Note = ""
    speciality: Name = ""
    difficulty: Number | None = None
    secret_difficulty: bool = False

    def can_reach(self, one: Combatant) -> bool:
        return not one.down

    def spelled(self, whom: str) -> str:
        return f"ask {whom} to roll {self.skill}{'' if self.difficulty is None else f' against {self.difficulty}'}"


class Withdraw(GmIntent, frozen=True, tag="withdraw"):
    """The GM no longer wants the checks of this skill or, with none named, any."""

    skill: Note = ""


class Grant(GmIntent, frozen=True, tag="grant"):
    """A bonus on the targets' next roll, and what a point of Stamina buys on it."""

    bonus: Number = 0
    stamina_bonus: Count | None = None


class FirstAid(GmIntent, frozen=True, tag="first_aid"):
    """The targets roll First Aid ahead of a rest, so that the GM can set its amounts by the result."""


class Rest(GmIntent, frozen=True, tag="rest"):
    """The amounts regained; with no `stamina`, all of it. `healer` rolls First Aid beside it."""

    hp: Count = 0
    stamina: Count | None = None
    healer: Name = ""


INTENTS = (Check, Attack, Prepare, Ask, Withdraw, Grant, FirstAid, Rest)
