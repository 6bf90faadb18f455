"""Commands and provisions, as the rulebook's priced properties."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from rules.command.conditions import STANDARD
from rules.command.style_language import Rule
from rules.command.terms import Action, Element, RollKind, Stat, element_id, id_for
from rules.limits import NESTING, STYLE_RULES, Description, Name


class Property(Struct, frozen=True, tag_field="type", forbid_unknown_fields=True, omit_defaults=True):
    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def kind(self) -> str:
        """What an edition prices it by, and its topic in the reference."""
        return self.type

    @property
    def label(self) -> str:
        return self.type.title()


class Essential(Property, frozen=True, tag="essential"):
    """`low` takes the Low Roll where the action would take the High."""

    action: Action = "strike"
    low: bool = False


class Damaging(Property, frozen=True, tag="damaging"):
    pass


class Healing(Property, frozen=True, tag="healing"):
    pass


class Overcharged(Property, frozen=True, tag="overcharged"):
    pass


class Lingering(Property, frozen=True, tag="lingering"):
    pass


class Empowering(Property, frozen=True, tag="empowering"):
    """A condition (a standard one's id, or the name of the style's own), or a bonus to one kind of roll."""

    condition: Name = ""
    roll: RollKind | None = None

    def __post_init__(self) -> None:
        force_setattr(self, "condition", STANDARD.term_id(self.condition))


class Hindering(Property, frozen=True, tag="hindering"):
    """Like Empowering, with a penalty."""

    condition: Name = ""
    roll: RollKind | None = None

    def __post_init__(self) -> None:
        force_setattr(self, "condition", STANDARD.term_id(self.condition))


class Resonant(Property, frozen=True, tag="resonant"):
    pass


class Stylish(Property, frozen=True, tag="stylish"):
    rules: Annotated[tuple[Rule, ...], Meta(max_length=STYLE_RULES)] = ()


class Versatile(Property, frozen=True, tag="versatile"):
    properties: "Properties" = ()

    def __post_init__(self) -> None:
        limit_nesting(self)


class Quickening(Property, frozen=True, tag="quickening"):
    pass


class Commanding(Property, frozen=True, tag="commanding"):
    command: "Command | None" = None

    def __post_init__(self) -> None:
        limit_nesting(self)


class Homebrew(Property, frozen=True, tag="homebrew"):
    """One of the properties that house rules add."""

    name: Name = ""

    @property
    def kind(self) -> str:
        return f"homebrew-{id_for(self.name)}"

    @property
    def label(self) -> str:
        return self.name.strip() or "Homebrew"


AnyProperty = (
    Essential
    | Damaging
    | Healing
    | Overcharged
    | Lingering
    | Empowering
    | Hindering
    | Resonant
    | Stylish
    | Versatile
    | Quickening
    | Commanding
    | Homebrew
)
Properties = Annotated[tuple[AnyProperty, ...], Meta(max_length=30)]


class Command(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Provisions have this shape too, and leave `stat` empty."""

    name: Name = ""
    flavour: Description = ""
    stat: Stat | None = None
    element: Element | None = None
    mastered: bool = False
    mirage: bool = False
    properties: Properties = ()
    # What the rest of a draft still calls it, while its name is blank or taken.
    known_as: Name = ""

    def __post_init__(self) -> None:
        force_setattr(self, "name", self.name.strip())
        if self.element is not None:
            force_setattr(self, "element", element_id(self.element) or None)


def nesting(holder: Property) -> int:
    """How many levels of properties it holds inside it."""
    if isinstance(holder, Versatile):
        return 1 + max(map(nesting, holder.properties), default=0)
    if isinstance(holder, Commanding) and holder.command:
        return 1 + max(map(nesting, holder.command.properties), default=0)
    return 0


def limit_nesting(holder: Property) -> None:
    if nesting(holder) > NESTING:
        raise ValueError(f"Commands may be nested {NESTING} levels deep at most. Take a level of nesting out.")
