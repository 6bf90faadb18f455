"""The reader of stored sheets."""

from functools import lru_cache
from typing import Any, Protocol

import msgspec

from rules import formats
from rules.system import Sheets


class SheetRow(Protocol):
    @property
    def sheet(self) -> str: ...

    @property
    def format(self) -> int: ...


def text_of(row: SheetRow) -> str:
    """The row's sheet in today's format. Whatever reads, copies or exports a stored sheet starts here."""
    return formats.upgraded("sheet", row.sheet, row.format)


def data_of(row: SheetRow) -> dict[str, Any]:
    """As plain data, for a file."""
    return msgspec.json.decode(text_of(row), type=dict[str, Any])


def load(sheets: Sheets[Any], text: str, format: int | None = None) -> Any:
    """Give the `format` of any text that comes straight from a row."""
    return msgspec.json.decode(text if format is None else formats.upgraded("sheet", text, format), type=sheets.type)


@lru_cache(maxsize=512)
def summarise(sheets: Sheets[Any], text: str) -> str:
    """One line that tells a sheet from its neighbours in a list."""
    outline = sheets.outline(load(sheets, text))
    foremost = [f"{figure.label} {figure.value}" for figure in outline.figures[:1]]
    return " · ".join(filter(None, [*foremost, outline.subtitle]))
