"""Questions that the rules put to a person. The pages draw them without knowing the game."""

from typing import Literal

from msgspec import Struct, structs

FieldKind = Literal["text", "prose", "number", "one", "many", "flag"]
Value = str | int | bool | tuple[str, ...] | None


class Choice(Struct, frozen=True, omit_defaults=True):
    value: str
    label: str
    hint: str = ""


class Field(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """`name` is a step's field, or a dotted path into a sheet. A choice whose value is "" means none."""

    name: str
    label: str
    kind: FieldKind
    value: Value = None
    choices: tuple[Choice, ...] = ()
    help: str = ""
    low: int | None = None
    high: int | None = None
    # Changing it changes which other fields there are, so the builder draws the page again.
    reshapes: bool = False
    # Seldom needed, so the turn page folds it away.
    extra: bool = False

    def holding(self, value: Value) -> "Field":
        return structs.replace(self, value=value)

    @property
    def picked(self) -> tuple[str, ...]:
        if isinstance(self.value, tuple):
            return self.value
        return ("" if self.value is None else str(self.value),)


def choices(labels: dict[str, str]) -> tuple[Choice, ...]:
    return tuple(Choice(value, label) for value, label in labels.items())
