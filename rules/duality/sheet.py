"""A Duality System character."""

from typing import Annotated, Literal, cast

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from rules.limits import Description, Name, Number

FOCUSES = 3
LOWEST_BASE = 2
ENTRIES = 30
# The pool of Keymaster Tippers, which stands beside the pools named after Interests.
REWARDS = "rewards"

ByName = Annotated[dict[Name, Number], Meta(max_length=ENTRIES)]


class Focus(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name = ""
    base: Number = 4


class Interest(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name = ""
    uses: Number = 1


class Sheet(Struct, frozen=True, forbid_unknown_fields=True):
    """Focuses and Interests may be given by name, as in `{"ego": 3}`.

    They are kept as lists, so that a path can reach one whose name is blank, repeated or has a dot in it.
    """

    name: Name = ""
    description: Description = ""
    die: Literal[8, 12] = 8
    focuses: ByName | Annotated[tuple[Focus, ...], Meta(max_length=ENTRIES)] = ()
    interests: ByName | Annotated[tuple[Interest, ...], Meta(max_length=ENTRIES)] = ()

    def __post_init__(self) -> None:
        if isinstance(self.focuses, dict):
            force_setattr(self, "focuses", tuple(Focus(*pair) for pair in self.focuses.items()))
        if isinstance(self.interests, dict):
            force_setattr(self, "interests", tuple(Interest(*pair) for pair in self.interests.items()))

    @property
    def focus_list(self) -> tuple[Focus, ...]:
        return cast("tuple[Focus, ...]", self.focuses)

    @property
    def interest_list(self) -> tuple[Interest, ...]:
        return cast("tuple[Interest, ...]", self.interests)

    @property
    def highest_base(self) -> int:
        return self.die - 1
