"""A plain book and a few commands, with shorthand for changing them."""

import re
from pathlib import Path

from characters.builder import paths
from rules.command.books.advancements import DETAILS
from rules.command.books.book import Book
from rules.command.books.sheets import CommandBooks
from rules.command.editions import V1_4
from rules.parsing import parse

BOOKS = CommandBooks(V1_4)


def read_shorthand(text):
    """Each word, split at its colons, as many times as its `*n` says."""
    for word, times in re.findall(r"([^\s*]+)(?:\*(\d+))?", text):
        yield from [word.split(":")] * int(times or 1)


def properties(text):
    return [
        {"type": kind} | {"action" if kind == "essential" else "condition": each for each in chosen}
        for kind, *chosen in read_shorthand(text)
    ]


def command(name, text, *more, **fields):
    return {"name": name, "properties": [*properties(text), *more], **fields}


def picks(text):
    """A word that starts with `!` is a critical advancement."""
    taken = []
    for word, *chosen in read_shorthand(text):
        kind = word.removeprefix("!")
        taken.append({"type": kind, "critical": kind != word} | dict(zip(DETAILS.get(kind, ()), chosen, strict=False)))
    return taken


def book(advancements="", **fields):
    return parse({"name": "Pip", "advancements": picks(advancements), **fields}, Book)


def veteran(criticals, **fields):
    return book(f"hp*6 deck*10 command*3 provision {criticals}", tier="advanced", **fields)


def found(sheet, severity="error", edition=V1_4):
    """The paths of its problems of one severity."""
    return [each.path for each in CommandBooks(edition).check(sheet).problems if each.severity == severity]


CINDER = command("Cinder", "damaging*2 hindering:dot", stat="mag", element="fire")
WALLOP = command("Wallop", "essential:strike damaging", stat="str")
SALVE = command("Salve", "healing empowering:regen lingering", stat="mag")
COMET = command("Comet", "damaging*4 overcharged", stat="mag", mastered=True)
CORDIAL = command("Cordial", "healing empowering:chant")


def post(name, *swaps):
    text = (Path(__file__).with_name("posts") / name).read_text(encoding="utf-8")
    for old, new in swaps:
        assert old in text
        text = text.replace(old, new)
    return text


def edited(sheet, path, value=None, how="put", sheets=BOOKS):
    if how == "remove":
        return paths.remove(sheets, sheet, path)
    return paths.append(sheets, sheet, path, value)[0] if how == "append" else paths.put(sheets, sheet, path, value)
