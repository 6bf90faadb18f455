"""What the API takes and gives."""

import re
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, defstruct

from characters.drafts import sheets_of
from characters.models import EditableSheet
from rules.limits import Count, Description, Name
from rules.outline import Outline
from rules.problems import Problem
from rules.registry import games

Sheet = Annotated[
    dict[str, Any], Meta(description="A sheet in its ruleset's shape, as given for POST /api/books/ and /api/enemies/.")
]


class Body(Struct, forbid_unknown_fields=True):
    pass


class NewSheet(Body):
    ruleset: Name
    sheet: Sheet


def in_any_ruleset(model: type[EditableSheet]) -> Any:
    """NewSheet as the schema describes it, with each ruleset's own type of sheet."""
    bodies = [
        defstruct(
            re.sub(r"\W", "", f"New {model.kind} {game.id}".title()),
            [("sheet", sheets_of(model, game).type)],
            bases=(Body,),
            tag_field="ruleset",
            tag=game.id,
        )
        for game in games().values()
    ]
    return reduce(or_, bodies)


class SheetToCheck(NewSheet):
    kind: Literal["book", "enemy"] = "book"


class ChangedSheet(Body):
    """With `version`, the change is refused if the draft has moved on. `ruleset` may only repeat the draft's own."""

    sheet: Sheet
    version: Count | None = None
    ruleset: Name = ""


class Submission(Body):
    note: Description = ""
    version: Count | None = None


class Verdict(Body):
    """`comment` is on the whole book. `comments` are on its entries, by their paths in the outline."""

    revision: Count
    comment: Description = ""
    comments: dict[str, Description] = {}

    @property
    def remarks(self) -> dict[str, str]:
        return {"": self.comment} | self.comments


class Approval(Verdict):
    """With `waive`, a rebuild does not use up the free one."""

    waive: bool = False


class Edition(Body):
    ruleset: Name


class Pasted(Body):
    """`text` is a JSON export or a page of HTML. `ruleset` is for books that name none; the site's default if empty."""

    text: str
    ruleset: Name = ""


class Picture(Body):
    image: bytes


class Sharing(Body):
    shared: bool


class Submitted(Struct):
    revision: int


class Moved(Struct):
    changes: list[Problem]


class Portrait(Struct):
    portrait: str


class Remark(Struct):
    author: str | None
    path: str
    about: str
    text: str


class RevisionRow(Struct):
    revision: int
    status: str
    submitted: datetime
    self_approved: bool


class BookRow(Struct):
    """`approved` and `waiting` are revision numbers."""

    id: str
    url: str
    name: str
    ruleset: str
    portrait: str
    approved: int | None
    waiting: int | None


class BookView(BookRow):
    """`sheet` is the `revision`, or the draft if that is null. Only a draft has a `version`."""

    owner: str
    revision: int | None
    version: int | None
    standing: str
    sheet: Sheet
    outline: Outline
    loose_ends: list[Problem]
    comments: list[Remark]
    revisions: list[RevisionRow]


class Imported(Struct):
    books: list[BookView]


class Waiting(Struct):
    book: str
    revision: int
    name: str
    ruleset: str
    owner: str
    submitted: datetime


class PrecedentView(Struct):
    id: int
    title: str
    text: str
    family: str


class EnemyView(Struct):
    id: str
    ruleset: str
    name: str
    source: str
    shared: bool
    summary: str
    portrait: str
    sheet: Sheet


class Ruleset(Struct):
    id: str
    name: str
    family: str
    default: bool


class Starts(Struct):
    """Sheets to begin from."""

    blank_book: Sheet
    books: list[Sheet]
    blank_enemy: Sheet
    enemies: list[Sheet]
