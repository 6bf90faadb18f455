"""Finding one's way around a game's form."""

from collections.abc import Container, Iterator, Sequence
from hashlib import blake2s
from typing import Any

from characters.builder.paths import within
from rules.forms import Edit, Edits, Group, Item, Page
from rules.problems import Problem
from rules.system import Sheets

# The builder's own last step, after the game's pages.
FINISH = Page("finish", "Finish", ())


def page_named(sheets: Sheets[Any], sheet: Any, page_id: str) -> Page:
    pages = [*sheets.pages(sheet), FINISH]
    return next((page for page in pages if page.id == page_id), pages[0])


def form_of(sheets: Sheets[Any], sheet: Any, page: Page) -> Sequence[Item]:
    return () if page is FINISH else sheets.form(sheet, page.id)


def page_showing(pages: Sequence[Page], problem: Problem) -> Page | None:
    return next((page for page in pages for path in page.paths if within(problem.path, path)), None)


def is_shut(group: Group, opened: str) -> bool:
    """A folded group is shut unless the path `opened` lies in it."""
    return group.folded and not within(opened, group.path)


def walk(items: Sequence[Item], opened: str | None = None) -> Iterator[Item]:
    """Every item at every depth or, given the path that is opened, those in view."""
    for item in items:
        yield item
        if isinstance(item, Group) and (opened is None or not is_shut(item, opened)):
            yield from walk(item.items, opened)


def claimant(path: str, paths: Container[str]) -> str:
    """The nearest of `paths` at or above `path`, or ""."""
    while path and path not in paths:
        path = path.rpartition(".")[0]
    return path


def digest(*parts: str) -> str:
    return blake2s("\n".join(parts).encode(), digest_size=8).hexdigest()


def key_of(edits: Edits, edit: Edit) -> str:
    """A button is posted by this name, so its value never comes from the browser."""
    return digest(edit.how, edit.path, edit.label, "" if edits.tiles else edits.label)
