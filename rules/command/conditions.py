"""The conditions. Each is one record of its name, kind, wording and effect, and an edition holds a set of them.

The rules never ask for a condition by its id. They ask the edition which conditions have an effect.
"""

import re
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from rules.command.style_language import Rule
from rules.command.terms import ELEMENTS, ROLL_KINDS, STATS, Stat, id_for
from rules.names import fold

Kind = Literal["positive", "negative"]
# The fields that a summary can quote, as in "{drains}", so that changing the number changes the words.
QUOTED = ("heals", "drains", "retaliates", "npc_die")
# Fights keep these beside conditions, and style rules ask for them as if they were.
RESERVED = re.compile(rf"quick|guarding|phoenix-down|any-(?:negative|positive)|(?:{'|'.join(ROLL_KINDS)})-\d+")


def is_condition_id(id: str) -> bool:
    return bool(id) and id == id_for(id) and not RESERVED.fullmatch(id)


@dataclass(frozen=True)
class Condition:
    # Sheets and logs store it, so it never changes. Lower-case words, joined by hyphens.
    id: str
    name: str
    kind: Kind
    summary: str
    _: KW_ONLY
    rulings: tuple[str, ...] = ()
    # Related topics of the reference.
    see: tuple[str, ...] = ()

    # Positive, it grows this stat's die and allows the stat twice a turn. Negative, it shrinks it and bars commands.
    stat: Stat | None = None
    # HP recovered, and HP lost, as the bearer's turn ends.
    heals: int = 0
    drains: int = 0
    # Damage to whoever attacks the bearer.
    retaliates: int = 0
    # A roll that deals damage takes the Low Roll.
    weakens: bool = False
    reverses_healing: bool = False
    skips_cooldown: bool = False
    rolls_cooldown_twice: bool = False
    # The largest die that an NPC's commands roll.
    npc_die: int = 0
    # What the Low Roll of a Strike, a Guard or a Charge also does.
    strike_cleaves: bool = False
    guard_recoils: bool = False
    charge_shields: bool = False
    # What the bearer should do about the inflicter. The site shows the summary as a reminder, and enforces nothing.
    compels: Literal["", "confront", "look_elsewhere", "flee"] = ""
    # Any other effect. These run like the rules of a style's custom condition, with the bearer as their owner.
    rules: tuple[Rule, ...] = ()

    def __post_init__(self) -> None:
        if not is_condition_id(self.id):
            raise ValueError(f"“{self.id}” cannot be a condition's id.")

    @property
    def positive(self) -> bool:
        return self.kind == "positive"

    @property
    def deals_damage(self) -> bool:
        return bool(self.drains or self.retaliates or self.strike_cleaves or self.guard_recoils)

    def describe(self, inflicter: str = "whoever inflicted it") -> str:
        text = self.summary
        for field in QUOTED:
            text = text.replace(f"{{{field}}}", str(getattr(self, field)))
        return text.replace("{inflicter}", inflicter)


class Subset(dict[str, Condition]):
    """Those of an edition's conditions that have something in common, by id."""

    def first_in(self, held: Container[str]) -> Condition | None:
        for id in self:
            if id in held:
                return self[id]
        return None


class Conditions(Mapping[str, Condition]):
    """An edition's conditions by id, in the order that menus list them. They are sorted by effect once, for speed."""

    def __init__(self, *conditions: Condition, elements: tuple[str, ...] = ELEMENTS) -> None:
        self.elements = elements
        self.by_id = {each.id: each for each in conditions}
        if clashes := self.by_id.keys() & elements:
            raise ValueError(f"“{min(clashes)}” cannot be both an element and a condition.")
        # A sheet's "terms" are the things that it can be weak to or resist: elements and conditions.
        self.term_names = {each: each.title() for each in elements} | {id: each.name for id, each in self.items()}
        self.term_ids = {fold(text): id for id, name in self.term_names.items() for text in (id, name, f"{name} {id}")}

        self.positive = self.where(lambda each: each.positive)
        self.negative = self.where(lambda each: not each.positive)
        self.growing = {stat: self.on_stat(stat, "positive") for stat in STATS}
        self.shrinking = {stat: self.on_stat(stat, "negative") for stat in STATS}
        self.die_steps = {
            stat: dict.fromkeys(self.growing[stat], 1) | dict.fromkeys(self.shrinking[stat], -1) for stat in STATS
        }
        self.healing = self.where(lambda each: each.heals)
        self.draining = self.where(lambda each: each.drains)
        self.retaliating = self.where(lambda each: each.retaliates)
        self.weakening = self.where(lambda each: each.weakens)
        self.reversing_healing = self.where(lambda each: each.reverses_healing)
        self.skipping_cooldown = self.where(lambda each: each.skips_cooldown)
        self.rolling_cooldown_twice = self.where(lambda each: each.rolls_cooldown_twice)
        self.limiting_npc_dice = self.where(lambda each: each.npc_die)
        self.cleaving = self.where(lambda each: each.strike_cleaves)
        self.recoiling = self.where(lambda each: each.guard_recoils)
        self.shielding = self.where(lambda each: each.charge_shields)
        self.compelling = self.where(lambda each: each.compels)
        self.provoking = self.where(lambda each: each.compels == "confront")
        self.frightening = self.where(lambda each: each.compels in ("look_elsewhere", "flee"))
        self.with_rules = {id: each for id, each in self.items() if each.rules}

    def __getitem__(self, id: str) -> Condition:
        return self.by_id[id]

    def __iter__(self) -> Iterator[str]:
        return iter(self.by_id)

    def __len__(self) -> int:
        return len(self.by_id)

    def __contains__(self, id: object) -> bool:
        return id in self.by_id

    def where(self, test: Callable[[Condition], object]) -> Subset:
        return Subset({id: each for id, each in self.items() if test(each)})

    def on_stat(self, stat: Stat, kind: Kind) -> Subset:
        return self.where(lambda each: each.stat == stat and each.kind == kind)

    def of_sign(self, positive: bool) -> Subset:
        return self.positive if positive else self.negative

    def including(self, *conditions: Condition, elements: tuple[str, ...] = ()) -> "Conditions":
        """With these as well. One whose id is already here takes that one's place."""
        return Conditions(*self.values(), *conditions, elements=(*self.elements, *elements))

    def term_id(self, text: str) -> str:
        """An element's or a condition's id. Any other text, such as a custom condition's name, is kept."""
        return text if text in self.term_names else self.term_ids.get(fold(text), text.strip())


def grows(id: str, name: str, stat: Stat) -> Condition:
    label = stat.upper()
    summary = f"Your {label} die is one size larger, and you can use {label} twice in a turn."
    ruling = f"Both of your actions may be {label} ones, whether basic actions or commands."
    return Condition(id, name, "positive", summary, rulings=(ruling,), see=("caps",), stat=stat)


def shrinks(id: str, name: str, stat: Stat) -> Condition:
    label = stat.upper()
    summary = f"Your {label} die is one size smaller, and your {label} commands are barred."
    ruling = f"You keep your basic {label} actions, and roll them on the smaller die."
    return Condition(id, name, "negative", summary, rulings=(ruling,), see=("caps",), stat=stat)


ANSWERS = "It answers every attack that you settle or dodge, however harmless. Its damage is not an attack."
REMINDED = "The site does not enforce this. It reminds you who inflicted it, and logs a turn that pays it no heed."

# As the first edition has them.
STANDARD = Conditions(
    Condition(
        "dot",
        "Damage over time",
        "negative",
        "You lose {drains} HP a turn (DoT).",
        rulings=("It ticks as your turn ends, after Regen. Guard and Shell are no help, and it can knock you out.",),
        drains=3,
    ),
    Condition(
        "weaken",
        "Weaken",
        "negative",
        "Your damaging attacks get the Low Roll in place of the High.",
        rulings=("If a roll deals damage, everything in it that would use the High Roll uses the Low Roll.",),
        weakens=True,
    ),
    Condition(
        "berserk",
        "Berserk",
        "negative",
        "Hurting {inflicter} comes before any other goal.",
        rulings=(REMINDED,),
        compels="confront",
    ),
    Condition(
        "panic", "Panic", "negative", "Getting away comes before any other goal.", rulings=(REMINDED,), compels="flee"
    ),
    shrinks("dispel", "Dispel", "mag"),
    shrinks("slow", "Slow", "agl"),
    shrinks("stun", "Stun", "str"),
    shrinks("sunder", "Sunder", "def"),
    Condition(
        "silence",
        "Silence",
        "negative",
        "You miss your cooldown roll. An NPC's commands roll nothing larger than a d{npc_die}.",
        see=("cooldown",),
        skips_cooldown=True,
        npc_die=6,
    ),
    Condition(
        "zombie",
        "Zombie",
        "negative",
        "Healing hurts you.",
        rulings=(
            "Any healing, from Regen and provisions too, becomes the same amount of damage.",
            "So a command or provision that does nothing but heal can be aimed at an enemy.",
        ),
        see=("healing",),
        reverses_healing=True,
    ),
    Condition(
        "regen",
        "Regen",
        "positive",
        "You recover {heals} HP a turn.",
        rulings=("It ticks as your turn ends, ahead of damage over time.",),
        heals=3,
    ),
    grows("haste", "Haste", "agl"),
    grows("combo", "Combo+", "str"),
    grows("protect", "Protect", "def"),
    grows("dualcast", "Dualcast", "mag"),
    Condition(
        "mine", "Mine", "positive", "Whoever attacks you takes {retaliates} damage.", rulings=(ANSWERS,), retaliates=2
    ),
    Condition(
        "cleave",
        "Cleave",
        "positive",
        "Your Strike can also hit a second target, for its Low Roll.",
        rulings=("The second hit is a separate attack, with no bonuses on it.",),
        see=("strike",),
        strike_cleaves=True,
    ),
    Condition(
        "recoil",
        "Recoil",
        "positive",
        "Your Guard deals its Low Roll to whoever attacks you.",
        rulings=(
            "You need Recoil when you roll the Guard. It works until that Guard falls, even if the pool is empty.",
            ANSWERS,
        ),
        see=("guard",),
        guard_recoils=True,
    ),
    Condition(
        "shell",
        "Shell",
        "positive",
        "Your Charge also absorbs up to its Low Roll in damage next turn.",
        rulings=("The pool rises and falls when a Guard would, and absorbs after Guard. It stops only damage.",),
        see=("charge",),
        charge_shields=True,
    ),
    Condition(
        "chant",
        "Chant",
        "positive",
        "Your cooldown roll is the better of two d6.",
        see=("cooldown",),
        rolls_cooldown_twice=True,
    ),
)
