"""What the ready-made styles are put together from."""

from msgspec import Struct

from rules.command.commands import Command
from rules.command.style_language import (
    ActionIs,
    ActionKind,
    Feature,
    FeatureKind,
    OutcomeIs,
    PropertyIs,
    Resource,
    ResourceIs,
    Rule,
    Style,
)


class Example(Struct, frozen=True):
    """`commands` are those that the style needs in order to show everything it does."""

    summary: str
    style: Style
    commands: tuple[Command, ...] = ()

    @property
    def points(self) -> int:
        return len(self.style.features)


def feature(kind: FeatureKind, name: str, *rules: Rule) -> Feature:
    return Feature(kind, name, rules)


def pool(resource: Resource, *rules: Rule) -> Feature:
    return Feature("resource", resource.name, rules, resource)


def using(*actions: ActionKind) -> ActionIs:
    return ActionIs(actions=actions)


def holding(number: int) -> ResourceIs:
    return ResourceIs(number=number)


def exactly(number: int) -> ResourceIs:
    return ResourceIs(compare="exactly", number=number)


COMMAND = using("command")
STYLISH = PropertyIs(property="stylish")
HURT = OutcomeIs(outcome="damaged")
FELLED = OutcomeIs(outcome="knocked_out")
