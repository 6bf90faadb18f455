"""Writing prose for a forum or Discord. Only our own marks are live; whatever else was typed is escaped."""

import re
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from core.markup.escape import MARKDOWN, bold, escape, italic
from core.markup.flavours import Flavour
from core.markup.tokens import BLOCKS, Open, Token

# What stands before and after such words, in the flavours that have a mark for them and in the rest.
SPOILERS: dict[str, tuple[str, str]] = {
    MARKDOWN: ("||", "||"),
    **dict.fromkeys([Flavour.COMMAND, Flavour.XENFORO, Flavour.GAMERSPLANE], ("[spoiler]", "[/spoiler]")),
}
SPOILER_IN_WORDS = ("(Spoiler) ", "")
STRUCK: dict[str, tuple[str, str]] = {
    MARKDOWN: ("~~", "~~"),
    **dict.fromkeys([Flavour.XENFORO, Flavour.SMF, Flavour.GAMERSPLANE], ("[s]", "[/s]")),
}
STRUCK_IN_WORDS = ("(struck out: ", ")")
STYLES = {"bold": bold, "italic": italic, "": escape}


class Run(NamedTuple):
    """Words of one line, or a line break. `spoiler` tells the spoiler that they are in from the next; 0 is none."""

    words: str
    spoiler: int = 0
    struck: bool = False
    style: str = ""


def write_lines(tokens: Iterable[Token], flavour: str, *, separable: bool = False) -> list[str]:
    """Only a spoiler spans lines, and not even that if they must be `separable`."""
    parts = []
    for spoiler, runs in groupby(_runs(tokens), attrgetter("spoiler")):
        text = "".join(_struck(list(same), flavour) for _, same in groupby(runs, attrgetter("struck")))
        marks = SPOILERS.get(flavour, SPOILER_IN_WORDS) if spoiler else ("", "")
        parts.append("\n".join(_between(piece, *marks) for piece in (text.split("\n") if separable else [text])))
    text = "\n".join(line.strip() for line in "".join(parts).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", text).strip().split("\n")


def _runs(tokens: Iterable[Token]) -> list[Run]:
    runs: list[Run] = []
    marks: list[Open] = []
    # The latest spoiler, and how many runs there were when it was last open.
    spoiler = hidden_until = 0
    for token in tokens:
        kinds = {mark.kind for mark in marks}
        if "spoiler" in kinds:
            hidden_until = len(runs)
        if isinstance(token, str):
            words = token
        elif token == Open("paragraph", resumed=True):
            # A spoiler ended in the middle of it, which is no reason for a new line.
            words = ""
            marks.append(Open("paragraph"))
            if runs and runs[-1].words == "\n":
                runs.pop()
        elif isinstance(token, Open):
            words = _lead(token, marks)
            marks.append(token)
            if token.kind == "spoiler" and "spoiler" not in kinds:
                if token.resumed:
                    runs[hidden_until:] = [run._replace(spoiler=spoiler) for run in runs[hidden_until:]]
                else:
                    spoiler += 1
        else:
            words = _tail(marks.pop(), runs)
        within = spoiler if "spoiler" in kinds else 0
        style = "bold" if kinds & {"bold", "heading"} else "italic" if "italic" in kinds else ""
        for line in words.splitlines(keepends=True):
            (piece,) = line.splitlines()
            if piece:
                runs.append(Run(piece, within, "struck" in kinds, style))
            if piece != line:
                runs.append(Run("\n", within))
    return runs


def _lead(mark: Open, outer: list[Open]) -> str:
    if mark.kind == "item":
        if not outer or outer[-1].kind != "numbered":
            return "\n• "
        number = int(outer[-1].detail or 1)
        outer[-1] = Open("numbered", str(number + 1))
        return f"\n{number}. "
    if mark.kind == "spoiler":
        return mark.detail and f"({mark.detail}) "
    if mark.kind == "paragraph" and any(each.kind != "spoiler" for each in outer):
        return ""
    return {"rule": "\n⁂", "quote": "\n» "}.get(mark.kind, "\n" if mark.kind in BLOCKS else "")


def _tail(mark: Open, runs: list[Run]) -> str:
    if mark.kind == "link":
        return "" if runs and runs[-1].words == mark.detail else f" ({mark.detail})"
    return "\n" if mark.kind in BLOCKS - {"item"} else ""


def _struck(runs: list[Run], flavour: str) -> str:
    """The runs are all struck out, or none is."""
    alike = groupby(runs, lambda run: (run.style, run.words == "\n"))
    text = "".join(_styled("".join(run.words for run in same), style, flavour) for (style, _), same in alike)
    return _between(text, *STRUCK.get(flavour, STRUCK_IN_WORDS)) if runs[0].struck else text


def _styled(text: str, style: str, flavour: str) -> str:
    before, words, after = _trimmed(text)
    return before + STYLES[style](words, flavour) + after if words else text


def _between(text: str, start: str, end: str) -> str:
    before, words, after = _trimmed(text)
    return before + start + words + end + after if words else text


def _trimmed(text: str) -> tuple[str, str, str]:
    """Marks go inside the space around their words, or Markdown would not read them."""
    return text[: len(text) - len(text.lstrip())], text.strip(), text[len(text.rstrip()) :]
