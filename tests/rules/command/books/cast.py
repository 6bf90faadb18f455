"""A plain book and a few commands, with shorthand for changing them."""

from rules.command.books.book import Book
from rules.command.books.sheets import CommandBooks
from rules.command.editions import V1_4
from rules.parsing import parse

DETAIL = {"essential": "action", "empowering": "condition", "hindering": "condition"}
CHOSEN = {"stat": ["stat"], "affinity": ["weak", "resist"], "resistance": ["resist"]}
BOOKS = CommandBooks(V1_4)


def expand(text):
    """'a*2 b' is a, a, b."""
    return [word.partition("*")[0] for word in text.split() for _ in range(int(word.partition("*")[2] or 1))]


def properties(text):
    parts = (word.partition(":") for word in expand(text))
    return [{"type": kind} | ({DETAIL[kind]: detail} if detail else {}) for kind, _, detail in parts]


def command(name, text, *more, **fields):
    return {"name": name, "properties": [*properties(text), *more], **fields}


def picks(text):
    """'!' marks a critical advancement, and ':' its choices."""
    split = ((word.startswith("!"), *word.lstrip("!").split(":")) for word in expand(text))
    return [
        {"type": kind, "critical": critical, **dict(zip(CHOSEN.get(kind, ["name"]), chosen, strict=False))}
        for critical, kind, *chosen in split
    ]


def book(advancements="", **fields):
    return parse({"name": "Pip", "advancements": picks(advancements), **fields}, Book)


def veteran(criticals, **fields):
    return book(f"hp*6 deck*10 command*3 provision {criticals}", tier="advanced", **fields)


def found(sheet, severity="error", edition=V1_4):
    """The paths of its problems of one severity."""
    return [each.path for each in CommandBooks(edition).check(sheet).problems if each.severity == severity]


FLARE = command("Flare", "damaging*2 hindering:dot", stat="mag", element="fire")
SMASH = command("Smash", "damaging*3", stat="str")
MEND = command("Mend", "healing*2 overcharged", stat="mag")
NOVA = command("Nova", "damaging*5", stat="mag", mastered=True)
TONIC = command("Tonic", "healing*2")
