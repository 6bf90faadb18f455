"""Turn outside data into typed structs, or refuse it by name."""

import re
from typing import Any

import msgspec

from rules.limits import NESTING
from rules.problems import Refusal
from rules.tidying import join, tidy, type_of

# A nested command is three levels of JSON. The rest is room for the sheet around it and a style's rules inside it.
DEPTH = 3 * NESTING + 16
CONTAINERS = (dict, list, tuple)
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
LOCATED = re.compile(r"(.*?)(?: - at `(?:key` in `)?\$([^`]*)`)?", re.DOTALL)


def parse(data: object, kind: Any, path: str = "") -> Any:
    """`path` is where the data sits in the request, for the refusal."""
    screen(data, path)
    try:
        return msgspec.convert(data, kind, strict=False)
    except (msgspec.ValidationError, OverflowError):
        tidied = tidy(data, type_of(kind), path)
    try:
        return msgspec.convert(tidied, kind, strict=False)
    except msgspec.ValidationError as error:
        # What is left is a struct's own objection, which is already a sentence.
        located = LOCATED.fullmatch(str(error))
        assert located
        steps = re.findall(r"\w+", located[2] or "")
        raise Refusal(located[1].rstrip(".") + ".", join(path, *steps)) from error


def screen(data: object, path: str, depth: int = 0) -> None:
    """Refuse what no struct should be asked to read, or no database to keep."""
    if isinstance(data, str):
        if found := UNSTORABLE.search(data):
            what = "a NUL character" if found[0] == "\0" else "half of a character (a lone surrogate)"
            raise Refusal(f"This text holds {what}, which cannot be stored. Type it again without it.", path)
    elif isinstance(data, CONTAINERS):
        if depth >= DEPTH:
            raise Refusal(f"This is nested too deeply. The limit is {NESTING} levels of nesting.", path)
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            if isinstance(key, str) and not key.isidentifier():
                screen(key, path)
            # Most values are numbers or plain words, and need no path built for them.
            if isinstance(value, CONTAINERS) or (isinstance(value, str) and not value.isprintable()):
                screen(value, join(path, key), depth + 1)
