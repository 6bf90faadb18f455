"""What a list of properties does, and which of the two dice each part takes."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.command.commands import AnyProperty, Command, Commanding, Empowering, Essential, Hindering, Stylish
from rules.command.editions import Edition, HomebrewProperty
from rules.command.prices import modes
from rules.command.style_language import Rule
from rules.command.terms import Action

HighOrLow = Literal["HR", "LR"]

LOW_ACTIONS = frozenset({"raid", "cover", "breach"})
# The actions that a command or provision can perform on the allies it names.
SHARED_ACTIONS = frozenset({"charge", "cleanse", "guard"})
REPEAT_BONUS = 2
LINGERING_TURNS = 2


class Amount(Struct, frozen=True):
    die: HighOrLow
    bonus: int = 0


class Hindrance(Struct, frozen=True):
    effect: Hindering
    die: HighOrLow


class Behaviour(Struct, frozen=True, kw_only=True):
    """An Essential that deals damage is both `action` and `damage`, on the same die."""

    action: Action | None
    action_die: HighOrLow
    # Whether the action is for the allies named, and not for its user.
    shared: bool
    damage: Amount | None
    healing: Amount | None
    hinders: tuple[Hindrance, ...]
    empowers: tuple[Empowering, ...]
    overcharged: int
    extra_turns: int
    quickening: bool
    grants: tuple[Command, ...]
    stylish: tuple[Rule, ...]
    # The type of every property in the list.
    types: frozenset[str]
    rolls: bool
    # Whether it has something for enemies, and for allies.
    attacks: bool
    helps: bool
    homebrew: tuple[HomebrewProperty, ...]
    # What stands in for both dice, where a house has fixed a provision's amount.
    fixed: int | None = None

    @property
    def rules(self) -> tuple[Rule, ...]:
        """The style rules that its own properties bring."""
        return (*self.stylish, *(rule for each in self.homebrew for rule in each.rules))

    def fixed_at(self, amount: int) -> "Behaviour":
        """The amount is the whole result, so a repeated property adds nothing to it."""
        damage, healing = (each and Amount(each.die) for each in (self.damage, self.healing))
        return replace(self, damage=damage, healing=healing, fixed=amount)


def deals_damage(action: Action | None, edition: Edition) -> bool:
    return action in ("strike", "raid", "counterattack") or (action == "breach" and edition.breach == "wears_guard")


def behaviours_of(command: Command, edition: Edition) -> list[Behaviour]:
    """One, or two for a Versatile command."""
    return [behaviour_of(properties, edition) for properties in modes(command)]


def behaviour_of(properties: Sequence[AnyProperty], edition: Edition) -> Behaviour:
    types = [each.type for each in properties]
    essential = next((each for each in properties if isinstance(each, Essential)), None)
    action = essential.action if essential else None
    strikes = deals_damage(action, edition)

    # Repeats share a die, and so do Damaging and an Essential that deals damage. Each Hindering has its own.
    users = [
        place if kind == "hindering" else "essential" if kind == "damaging" and strikes else kind
        for place, kind in enumerate(types)
        if kind in ("essential", "damaging", "healing", "hindering")
    ]

    def die(user: str | int) -> HighOrLow:
        return "HR" if users[:1] == [user] else "LR"

    def repeated(kind: str) -> Amount | None:
        return Amount(die(kind), REPEAT_BONUS * (types.count(kind) - 1)) if kind in types else None

    action_die: HighOrLow = "LR" if action in LOW_ACTIONS or (essential and essential.low) else die("essential")
    damage = Amount(action_die, REPEAT_BONUS * types.count("damaging")) if strikes else repeated("damaging")
    aids = "healing" in types or "empowering" in types
    # Beside help for one ally, a Guard is still its user's own.
    shared = action in SHARED_ACTIONS and not (action == "guard" and aids and "overcharged" not in types)
    return Behaviour(
        action=action,
        action_die=action_die,
        shared=shared,
        damage=damage,
        healing=repeated("healing"),
        hinders=tuple(
            Hindrance(each, die(place)) for place, each in enumerate(properties) if isinstance(each, Hindering)
        ),
        empowers=tuple(each for each in properties if isinstance(each, Empowering)),
        overcharged=types.count("overcharged"),
        extra_turns=LINGERING_TURNS if "lingering" in types else 0,
        quickening="quickening" in types,
        grants=tuple(each.command for each in properties if isinstance(each, Commanding) and each.command),
        stylish=tuple(rule for each in properties if isinstance(each, Stylish) for rule in each.rules),
        types=frozenset(types),
        rolls=bool(users),
        attacks=damage is not None or "hindering" in types,
        helps=aids or shared,
        homebrew=tuple(edition.homebrew[each.kind] for each in properties if each.kind in edition.homebrew),
    )
