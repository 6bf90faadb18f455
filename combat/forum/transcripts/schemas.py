"""The JSON transcript. The same structs write it and check it, one part at a time."""

from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Raw, Struct, UnsetType

from combat.prose import MarkupName
from rules import limits
from rules.common.lines import Line
from rules.dice import Face, Source
from rules.limits import Description, Name, Note

Id = Annotated[str, Meta(pattern=r"\A([0-9a-f]{12}|[0-9a-f]{16})\Z")]
# A file gives every combatant anew after so many steps, so it never unpacks to more than so many times its length.
WHOLE_EVERY = 100


class Record(Struct):
    """A step as it is stored, but for the combatants of its `state`.

    They are a list, since they stand in turn order and a tool may sort an object's keys. One that is as the file last
    gave it is only its id.
    """

    intent: Raw
    faces: Annotated[list[Face], Meta(max_length=100 * limits.DICE)]
    events: Raw
    state: dict[str, Any]


class FiledStep(Struct, kw_only=True, omit_defaults=True):
    """`record` comes only with the secrets. In a file that gives no `time`, the `seq` is the time too."""

    seq: Annotated[int, Meta(ge=1)]
    time: Annotated[datetime, Meta(tz=True)] | None = None
    by: str = ""
    manner: Name = ""
    name: Name = ""
    do: Name = ""
    lines: list[Line] = []
    source: Source | None = None
    link: Note = ""
    text: str = ""
    markup: MarkupName = "markdown"
    colour: Annotated[str, Meta(pattern=r"\A(#[0-9a-f]{6})?\Z")] = ""
    amended: Literal["", "edited", "removed"] = ""
    undone: bool = False
    secret: bool = False
    record: Record | None = None


class FiledPost(Struct, omit_defaults=True):
    """`link` is where to check its rolls."""

    steps: list[FiledStep]
    talk: bool = False
    link: str = ""


class PostOutline(Struct):
    """A post whose steps have been set aside, with how many it has."""

    steps: int
    talk: bool


class FiledSheet(Struct):
    npc: bool
    sheet: dict[str, Any]


class Secrets(Struct):
    """The file also has `sheets` here, a FiledSheet for each id."""

    notes: Description
    opening: dict[str, Any]


class Standing(Struct):
    name: Name
    side: Name
    status: str


class Head(Struct, kw_only=True):
    """The file also has `posts`, a list of FiledPost, and `pictures`, the uploads that they show, by name in base64.

    `secrets` is null in a players' transcript.
    """

    turnpost: Literal["transcript"]
    format: int
    title: Name
    # The version that `ruleset` names, if that is house rules, as it is exported.
    house_rules: dict[str, Any] | UnsetType = UNSET
    ruleset: Name
    premise: Description = ""
    thread: Note = ""
    combatants: Annotated[list[Standing], Meta(max_length=limits.COMBATANTS)] = []
    secrets: Secrets | UnsetType | None = UNSET
