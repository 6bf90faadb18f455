"""What a command costs, and what it may spend."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.command.commands import AnyProperty, Command, Versatile

PRICES = {
    "essential": 2,
    "damaging": 1,
    "healing": 1,
    "overcharged": 1,
    "lingering": 1,
    "empowering": 1,
    "hindering": 1,
    "resonant": 0,
    "stylish": 1,
    "versatile": 1,
    "quickening": 2,
    "commanding": 1,
}
# How often one list of properties may hold each. The others have no limit.
LIMITS = {
    "essential": 1,
    "overcharged": 2,
    "lingering": 1,
    "empowering": 2,
    "hindering": 2,
    "resonant": 1,
    "stylish": 1,
    "versatile": 1,
}
MASTERED_ONLY = frozenset({"versatile", "quickening", "commanding"})
BASE_CP = 3
STYLE_CP = 1
MASTERED_CP = 2


def modes(command: Command) -> tuple[tuple[AnyProperty, ...], ...]:
    """Its list of properties, and a Versatile command's second."""
    if Versatile not in map(type, command.properties):
        return (command.properties,)
    first = tuple(each for each in command.properties if not isinstance(each, Versatile))
    return (first, *(each.properties for each in command.properties if isinstance(each, Versatile)))


def cp_floor(provision: bool) -> int:
    return 1 if provision else BASE_CP


@dataclass(frozen=True)
class Prices:
    """Properties are known by their `kind`."""

    of: Mapping[str, int]
    # How often one list of properties may hold each. The others have no limit.
    most: Mapping[str, int]
    mastered_only: frozenset[str]
    # What a plain command may spend.
    command_cp: int

    def total(self, properties: Sequence[AnyProperty]) -> int:
        """A homebrew property that the edition lacks costs nothing here, and is an error in the checks."""
        return sum(self.of.get(each.kind, 0) for each in properties)

    def cp(self, command: Command) -> int:
        lists = modes(command)
        return max(map(self.total, lists)) + self.of["versatile"] * (len(lists) - 1)

    def cap(self, command: Command) -> int:
        styled = any(each.type in ("resonant", "stylish") for properties in modes(command) for each in properties)
        return self.styled_cap(command) - STYLE_CP * (not styled)

    def styled_cap(self, command: Command) -> int:
        """Its cap once it is Resonant or Stylish."""
        return self.command_cp + STYLE_CP + MASTERED_CP * command.mastered


RULEBOOK = Prices(PRICES, LIMITS, MASTERED_ONLY, BASE_CP)


def how_often(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times, f"{times} times")
