"""Sheets as the JSON text that is stored."""

from functools import lru_cache
from typing import Any

import msgspec

from rules.system import Sheets

# Stored with each sheet. A later format upgrades older shapes here, as they are read.
FORMAT = 1


def load(sheets: Sheets[Any], text: str) -> Any:
    return msgspec.json.decode(text, type=sheets.type)


@lru_cache(maxsize=512)
def summarise(sheets: Sheets[Any], text: str) -> str:
    """One line that tells a sheet from its neighbours in a list."""
    outline = sheets.outline(load(sheets, text))
    foremost = [f"{figure.label} {figure.value}" for figure in outline.figures[:1]]
    return " · ".join(filter(None, [*foremost, outline.subtitle]))
