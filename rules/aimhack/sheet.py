"""An AIMhack character or enemy, and the numbers that follow from its sheet."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from rules.aimhack import terms
from rules.common.sheet_triggers import SheetTriggers
from rules.limits import FORMS, Description, Name, Note, Number
from rules.names import key

ENTRIES = 100
BONUSES = 8


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Attributes(Part, frozen=True):
    strength: Number = 4
    dexterity: Number = 3
    intelligence: Number = 3


class Skill(Part, frozen=True):
    """`speciality` is Martial's weapon, Magic's school or Religion's pantheon."""

    name: Name = ""
    speciality: Name = ""
    attribute: Name = ""
    rank: Number = 1
    # The name and speciality that weapons and bonuses still use, while the builder holds a blank or taken one.
    known_as: tuple[Name, Name] | UnsetType = UNSET

    @property
    def is_custom(self) -> bool:
        """Beyond the thirteen, even if its half-typed name is one of theirs."""
        return key(self.known_as[0] if self.known_as else self.name) not in terms.SKILLS

    @property
    def label(self) -> str:
        return terms.skill_label(self.name, self.speciality)

    @property
    def adds(self) -> str:
        """The attribute added to its rolls. Only Martial and skills beyond the thirteen have a choice."""
        kind = terms.SKILLS.get(key(self.name))
        if kind is None:
            return key(self.attribute)
        return key(self.attribute) if kind.id == "martial" and key(self.attribute) else kind.attribute


class Weapon(Part, frozen=True):
    """`speciality` is the Martial skill that wields it, by default the one named like the weapon.

    `attribute` is what it adds where no skill says: Strength in melee, or Dexterity at range.
    """

    name: Name = ""
    speciality: Name = ""
    damage: Name = "1d6"
    against: Name = "dexterity"
    attribute: Name = ""

    @property
    def style(self) -> str:
        return self.speciality.strip() or self.name

    @property
    def adds(self) -> str:
        return key(self.attribute) or terms.usual_attribute(f"{self.name} {self.speciality}")


class Spell(Part, frozen=True):
    """With `damage` it is an attack, and without it a check, which may heal. `school` is by default the best known."""

    name: Name = ""
    school: Name = ""
    text: Description = ""
    damage: Name = ""
    against: Name = "dexterity"
    prepared: bool = True
    healing: Name = ""


Scope = Literal["rolls", "attacks", "checks", "other_checks", "skill", "defences"]
Occasion = Literal["always", "under_half", "fighting", "ticked", "momentum"]


class Bonus(Part, frozen=True):
    """`case` tells a perk's ticked bonuses apart, as in "facing a humanoid"."""

    amount: Number = 1
    on: Scope = "rolls"
    skill: Name = ""
    when: Occasion = "always"
    case: Name = ""


class Perk(Part, frozen=True):
    """With no bonuses it is a reminder."""

    name: Name = ""
    text: Note = ""
    bonuses: Annotated[tuple[Bonus, ...], Meta(max_length=BONUSES)] = ()


class Level(Part, frozen=True):
    attribute: Name = "strength"
    skill_points: Number = 0


class Sheet(Part, frozen=True, dict=True):
    """`attributes` are those at level 1. Only an NPC may set `hp`, `stamina`, `speed`, `triggers` and `forms`."""

    name: Name = ""
    description: Description = ""
    attributes: Attributes = Attributes()
    skills: Annotated[tuple[Skill, ...], Meta(max_length=ENTRIES)] = ()
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=ENTRIES)] = ()
    spells: Annotated[tuple[Spell, ...], Meta(max_length=ENTRIES)] = ()
    perks: Annotated[tuple[Perk, ...], Meta(max_length=ENTRIES)] = ()
    levels: Annotated[tuple[Level, ...], Meta(max_length=ENTRIES)] = ()
    hp: Number | None = None
    stamina: Number | None = None
    speed: Number | None = None
    triggers: SheetTriggers = ()
    forms: "Annotated[tuple[Sheet, ...], Meta(max_length=FORMS)]" = ()

    @cached_property
    def scores(self) -> dict[str, int]:
        """The attributes as the levels have raised them."""
        raised = [key(level.attribute) for level in self.levels]
        return {name: getattr(self.attributes, name) + raised.count(name) for name in terms.ATTRIBUTES}

    @cached_property
    def hp_gains(self) -> tuple[int, ...]:
        """Each level adds the Strength that the character has once that level's attribute is raised."""
        strength, gains = self.attributes.strength, []
        for level in self.levels:
            strength += key(level.attribute) == "strength"
            gains.append(strength)
        return tuple(gains)

    @cached_property
    def max_hp(self) -> int:
        return terms.BASE_HP + self.attributes.strength + sum(self.hp_gains) if self.hp is None else self.hp

    @cached_property
    def trained(self) -> dict[tuple[str, str], Skill]:
        return {(key(skill.name), key(skill.speciality)): skill for skill in self.skills}

    @cached_property
    def schools(self) -> tuple[str, ...]:
        """Those that it can cast from, best first."""
        magic = [skill for skill in self.skills if key(skill.name) == "magic" and skill.rank > 0]
        return tuple(key(skill.speciality) for skill in sorted(magic, key=lambda skill: -skill.rank))

    @property
    def max_stamina(self) -> int:
        return terms.STAMINA if self.stamina is None else self.stamina

    @property
    def pace(self) -> int:
        return terms.SPEED if self.speed is None else self.speed

    @property
    def skill_points(self) -> int:
        return terms.SKILL_POINTS + sum(level.skill_points for level in self.levels)

    @property
    def skill_points_left(self) -> int:
        return self.skill_points - sum(terms.cost_of(skill.rank) for skill in self.skills)

    @property
    def prepared(self) -> list[str]:
        return [spell.name for spell in self.spells if spell.prepared]

    def skill_with(self, speciality: str, attribute: str) -> Skill:
        """Martial for one weapon or style. `attribute` serves unless a skill on the sheet names its own."""
        if own := self.trained.get(("martial", key(speciality))):
            return own
        if any_weapon := self.trained.get(("martial", "")):
            return replace(any_weapon, attribute=any_weapon.attribute or attribute)
        return Skill("martial", speciality, attribute, 0)

    def school_of(self, spell: Spell) -> str:
        return key(spell.school) or next(iter(self.schools), "")
