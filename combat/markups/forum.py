"""Writing prose for a forum or Discord. Only our own marks are live; whatever else was typed is escaped."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from characters.markup import MARKDOWN, bold, escape, italic
from combat.markups.tokens import BLOCKS, Open, Token
from config.accounts.models import Flavour

# The forums that have `[spoiler]`.
HAS_SPOILERS = (Flavour.COMMAND, Flavour.XENFORO, Flavour.GAMERSPLANE)

# Words, and the kinds of mark around them.
Run = tuple[frozenset[str], str]


def write_lines(tokens: Iterable[Token], flavour: str) -> list[str]:
    """No mark spans two lines, so a caller can put anything before each."""
    lines = (
        "".join(_styled("".join(words for _, words in runs), kinds, flavour) for kinds, runs in groupby(line, _looks))
        for line in _lines(tokens)
    )
    stripped = (line.strip() for line in lines)
    return (
        "\n".join(line for filled, run in groupby(stripped, bool) for line in (run if filled else [""]))
        .strip()
        .split("\n")
    )


def _looks(run: Run) -> frozenset[str]:
    return run[0] & {"bold", "heading", "italic", "spoiler"}


def _lines(tokens: Iterable[Token]) -> Iterator[list[Run]]:
    line: list[Run] = []
    marks: list[Open] = []
    for token in tokens:
        kinds = frozenset(mark.kind for mark in marks)
        if isinstance(token, str):
            words = token
        elif isinstance(token, Open):
            words = _lead(token, marks)
            marks.append(token)
        else:
            words = _tail(marks.pop(), line)
        # The full stop keeps a final line break from being dropped.
        *ended, rest = f"{words}.".splitlines()
        for piece in ended:
            yield [*line, (kinds, piece)]
            line = []
        if rest[:-1]:
            line.append((kinds, rest[:-1]))
    yield line


def _lead(mark: Open, outer: list[Open]) -> str:
    if mark.kind == "item":
        if not outer or outer[-1].kind != "numbered":
            return "\n• "
        number = int(outer[-1].detail or 1)
        outer[-1] = Open("numbered", str(number + 1))
        return f"\n{number}. "
    if mark.kind == "spoiler":
        return f"({mark.detail or 'Spoiler'}) "
    if mark.kind == "paragraph" and outer:
        return ""
    return {"rule": "\n⁂", "quote": "\n» "}.get(mark.kind, "\n" if mark.kind in BLOCKS else "")


def _tail(mark: Open, line: list[Run]) -> str:
    if mark.kind == "link":
        return "" if line and line[-1][1] == mark.detail else f" ({mark.detail})"
    return "\n" if mark.kind in BLOCKS - {"item"} else ""


def _styled(text: str, kinds: frozenset[str], flavour: str) -> str:
    if not kinds or not text.strip():
        return escape(text, flavour)
    style = bold if kinds & {"bold", "heading"} else italic if "italic" in kinds else escape
    words = style(text.strip(), flavour)
    if "spoiler" in kinds and flavour == MARKDOWN:
        words = f"||{words}||"
    elif "spoiler" in kinds and flavour in HAS_SPOILERS:
        words = f"[spoiler]{words}[/spoiler]"
    return f"{' ' * text[0].isspace()}{words}{' ' * text[-1].isspace()}"
