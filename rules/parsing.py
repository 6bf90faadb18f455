"""Turn outside data into typed structs, or refuse it by name."""

import re
from typing import Any

import msgspec

from rules.coercion import coerce, join, shown, subject, type_of
from rules.limits import NESTING
from rules.problems import Refusal

# A nested command is three levels of JSON. The rest is room for the sheet around it and a style's rules inside it.
DEPTH = 3 * NESTING + 16
CONTAINERS = (dict, list, tuple)
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
LOCATED = re.compile(r"(.*?)(?: - at `(?:key` in `)?\$([^`]*)`)?", re.DOTALL)
KINDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a set of named fields",
}


def parse(data: object, kind: Any, path: str = "") -> Any:
    """`path` is where the data sits in the request, for the refusal."""
    screen(data, path)
    try:
        return msgspec.convert(data, kind, strict=False)
    except (msgspec.ValidationError, OverflowError):
        coerced = coerce(data, type_of(kind), path)
    try:
        return msgspec.convert(coerced, kind, strict=False)
    except msgspec.ValidationError as error:
        raise refusal_for(error, path) from error


def refusal_for(error: msgspec.DecodeError | UnicodeDecodeError | RecursionError, path: str = "") -> Refusal:
    """Why some JSON or data could not be read, in our words and not the decoder's."""
    if isinstance(error, RecursionError):
        return Refusal("It is nested too deeply.", path)
    if isinstance(error, UnicodeDecodeError):
        return Refusal("It is not text in UTF-8.", path)
    if not isinstance(error, msgspec.ValidationError):
        byte = re.search(r"\(byte (\d+)\)", str(error))
        return Refusal(f"It has a mistake near byte {int(byte[1]):,}." if byte else "It stops before its end.", path)
    located = LOCATED.fullmatch(str(error))
    assert located
    path = join(path, *re.findall(r"\w+", located[2] or ""))
    # A struct's own objection is already a sentence.
    return Refusal(located[1].rstrip(".") + "." if error.__cause__ else reworded(located[1], path), path)


def reworded(message: str, path: str) -> str:
    if found := re.fullmatch(r"Object (missing required|contains unknown) field `(.*)`", message, re.DOTALL):
        return f"The field {shown(found[2])} is {'missing' if found[1] == 'missing required' else 'not known'}."
    if found := re.fullmatch(r"Expected `(\w+)`( of length)? ([<>])= (\S+)", message):
        unit = "" if not found[2] else " characters" if found[1] == "str" else " entries"
        limit = f"at {'most' if found[3] == '<' else 'least'} {found[4]}{unit}"
        return f"{subject(path)} must {'have' if unit else 'be'} {limit}."
    if (found := re.fullmatch(r"Expected `(\w+)[^`]*`, got .*", message)) and found[1] in KINDS:
        return f"{subject(path)} must be {KINDS[found[1]]}."
    return f"{subject(path)} has a value that is not allowed there."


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
