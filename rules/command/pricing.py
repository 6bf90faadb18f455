"""What a command costs."""

from collections.abc import Sequence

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


def modes(command: Command) -> tuple[tuple[AnyProperty, ...], ...]:
    """Its list of properties, and a Versatile command's second."""
    first = tuple(each for each in command.properties if not isinstance(each, Versatile))
    return (first, *(each.properties for each in command.properties if isinstance(each, Versatile)))


def price(properties: Sequence[AnyProperty]) -> int:
    return sum(PRICES[each.type] for each in properties)


def cp(command: Command) -> int:
    lists = modes(command)
    return max(map(price, lists)) + PRICES["versatile"] * (len(lists) - 1)
