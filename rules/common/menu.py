"""An actor's menu: the steps that are open to it, and why the others are closed."""

from collections.abc import Iterable
from typing import Any, Literal

import msgspec
from msgspec import Struct

from rules.common.intents import Intent
from rules.common.lines import spell_names
from rules.common.state import Combatant
from rules.fields import Choice, Field
from rules.parsing import parse

Weight = Literal["plain", "main", "rare"]
# The fields whose answers are the combatants that a step reaches.
AIMING = ("targets", "ally", "enemy")


class Option(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """`intent` holds what is fixed and `fields` ask for the rest, each with a value that would be accepted.

    Several fields may fill the same list, such as a Strike's first and second target.
    """

    label: str
    intent: Intent
    # The heading that it stands under. END is drawn last, with the prose.
    group: str
    fields: tuple[Field, ...] = ()
    # A short cost or die, such as "STR d10" or "2 IP".
    tag: str = ""
    detail: str = ""
    odds: str = ""
    # Why it is greyed, if it is.
    reason: str = ""
    rule: str = ""
    # The id of the incoming thing that it answers, beside which it is drawn.
    answers: str = ""
    # A main option is the likely next step, and a rare one is folded away.
    weight: Weight = "plain"
    # It rolls a check, or asks for one.
    check: bool = False

    @property
    def aim(self) -> str:
        """The names of those whom it reaches if none of its fields is changed."""
        chosen = (
            choice.label
            for field in self.fields
            if field.name in AIMING
            for choice in field.choices
            if choice.value and choice.value in field.picked
        )
        return spell_names(list(dict.fromkeys(chosen)), 3)

    def as_offered(self) -> Intent:
        """The step that results from changing none of the fields."""
        return fill_in(self.intent, ((field.name, field.value) for field in self.fields))


END = "End"


def fill_in(intent: Intent, answers: Iterable[tuple[str, Any]]) -> Intent:
    """Add answers to an intent. Blank ones are left out, and those for a list add to it."""
    data = msgspec.to_builtins(intent)
    for name, answer in answers:
        if answer is None or answer == "":
            continue
        if isinstance(getattr(intent, name, None), tuple):
            data[name] = [*data.get(name, ()), *(answer if isinstance(answer, tuple) else (answer,))]
        else:
            data[name] = answer
    filled: Intent = parse(data, type(intent))
    return filled


def pick_targets(
    label: str, among: Iterable[Combatant], *, many: bool = False, name: str = "targets", first: bool = True
) -> Field:
    """A question whose answers are combatants. With `first`, the first of them is ticked."""
    options = tuple(Choice(one.id, one.name) for one in among)
    ticked = options[0].value if first and options else None
    if many:
        return Field(name, label, "many", (ticked,) if ticked else (), options)
    return Field(name, label, "one", ticked, options)
