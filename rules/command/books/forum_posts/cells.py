"""A sheet's text, sorted into the blocks and cells of the players' template."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

BOOK = "cinema-placeholder"
# What the template says where a player has yet to type something.
UNFILLED = re.compile(
    r"here|list|n\s?/\s?a|[-–—]*|lorem ipsum.*"
    r"|(?:(?:your |the )?(?:command|provision|style|mastery|mark|character)(?: style)? )"
    r"(?:name|description|details?|effects?)(?: ?#?\d+)?(?: (?:goes )?here)?\.?"
    r"|(?:name|description|details|text|url|link) (?:goes )?here\.?|description\.?",
    re.IGNORECASE,
)
INSTRUCTION = re.compile(r" ?\(if (?:using )?reel(?: style)? ?\d\)", re.IGNORECASE)


@dataclass
class Cell:
    """`kind` is "" for text that lies straight in its block. `block` is "" outside any."""

    block: str
    kind: str
    pieces: list[str] = field(default_factory=list)

    @cached_property
    def lines(self) -> list[str]:
        lines = (INSTRUCTION.sub("", " ".join(line.split())).strip() for line in "".join(self.pieces).split("\n"))
        return [line for line in lines if line]


def filled(text: str) -> str:
    """Nothing, where the template's own placeholder is still there."""
    return "" if UNFILLED.fullmatch(text.strip()) else text.strip()


def grouped(cells: Sequence[Cell], kinds: tuple[str, ...]) -> Iterator[list[str]]:
    """The text of each run of these cells. The first kind opens a run, and any other may be missing."""
    run: list[list[str]] = []
    for cell in (cell for cell in cells if cell.kind in kinds):
        if run and cell.kind == kinds[0]:
            yield ["\n".join(lines) for lines in run]
        if not run or cell.kind == kinds[0]:
            run = [[] for _ in kinds]
        run[kinds.index(cell.kind)] += cell.lines
    if run:
        yield ["\n".join(lines) for lines in run]
