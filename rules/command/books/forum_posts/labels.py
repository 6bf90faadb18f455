"""The headings and labels that people put in a sheet, and a line such as "HP 35 | IP: 10" as labelled values."""

import re

from rules.command.reader.vocabulary import STAT_WORDS
from rules.names import fold

BIO = ("name", "title", "class", "role", "alignment", "origin")
NUMBERS: dict[str, str] = {
    "hp": r"(?:max(?:imum)? )?(?:hp|hit points|health)",
    "ip": r"(?:max(?:imum)? )?(?:ip|item points)",
    "cd": r"cd|(?:command )?deck(?: slots| size)?|slots",
    "adv": r"adv|(?:total )?advancements",
    "posts": r"posts|post count",
    "actions": r"actions?(?: (?:a|per|each) turn)?",
    **{str(stat): words for stat, words in STAT_WORDS.items()},
}
TERMS = {
    "weaknesses": r"weakness(?:es)?|weak(?: to| against)?|vulnerable(?: to)?",
    "resistances": r"resistances?|resists?|resistant(?: to)?|res",
    "immunities": r"immunit(?:y|ies)|immune(?: to)?",
    "absorbs": r"absorbs?|absorption",
}
WORDS = {
    "name": r"(?:character |enemy |full )?name|character|enemy",
    "tier": r"(?:origin )?tier",
    **{label: label for label in BIO[1:]},
    "deck": r"(?:command |current |active )?deck|equipped(?: commands)?",
    "rank": r"rank",
    "reacts": r"reacts|can react|can dodge|reactions",
}
FIGURES = (*NUMBERS, *TERMS, "tier", "deck")
PATTERNS = [
    *(
        (label, rf"(?:{words})\b ?(?:\(\w{{3}}\) ?)?[:=|–—-]? ?(?=(?:\(?[12]?d ?)?\d)")
        for label, words in NUMBERS.items()
    ),
    *(
        (label, rf"(?:{words}) ?[:=|]")
        for label, words in (NUMBERS | TERMS | WORDS).items()
        if label not in ("cd", "adv")
    ),
    *((label, rf"(?:{words})(?: [–—-])? ") for label, words in TERMS.items()),
    *((label, rf"(?:{words}) [–—-] ") for label, words in WORDS.items()),
]
LABEL = re.compile(r"(?<!\w)(?:" + "|".join(f"({pattern})" for _, pattern in PATTERNS) + ")", re.IGNORECASE)
ANY_LABEL = re.compile("|".join((NUMBERS | TERMS | WORDS).values()), re.IGNORECASE)
# As in "30 HP" and "d8 STR".
BACKWARDS = re.compile(
    rf"(?:^|(?<=[,;|/·] ))(d?\d{{1,6}}) ({'|'.join(NUMBERS.values())})\b(?! ?[:=d\d])", re.IGNORECASE
)
ALL_DICE = re.compile(
    r"\b(?:all (?:stats|dice)|stats|dice):? (?:are )?(?:all )?(d\d{1,2})(?=$|[.;|]|, (?!d\d))", re.IGNORECASE
)
SEPARATORS = " ,;|/·•.–—"

HEADINGS = {
    "bio": r"bio(?:graphy)?|about|profile|basics|basicinfo(?:rmation)?|character(?:info)?",
    "stats": r"stats?|statistics|attributes|resources|affinities|statblock|dice|statdice",
    "advancements": r"(?:basic|standard)?advancements?(?:taken)?",
    "critical-advancements": r"critical(?:advancements?)?",
    "standard-masteries": r"marks?(?:ofmastery)?|(?:standard)?masteries|mastery",
    "command-style": r"(?:command)?style",
    "commands": r"(?:mastered)?commands|commandlist|abilities|moves|attacks|skills|specialmoves|actions",
    "mirage": r"mirage(?:commands|deck)?|extradeck",
    "provisions": r"(?:custom|mastered)?provisions|items",
    "notes": r"notes?|links|history|background|appearance|personality|tactics|trivia|threads|loot|drops",
}


def block_headed(words: str) -> str | None:
    """The block that these words are the heading of. They may end in a count, as in "Commands (3/4)"."""
    key = fold(re.sub(r"[(\[][^()\[\]]{0,30}[)\]]\W*$|\d+ ?/ ?\d+\W*$", "", words.strip()) or words)
    return next((block for block, pattern in HEADINGS.items() if re.fullmatch(pattern, key)), None)


def labelled_values(line: str) -> list[tuple[str, str]]:
    """Empty unless the line opens with a label."""
    line = ALL_DICE.sub(r"STR \1, MAG \1, DEF \1, AGL \1", line)
    if BACKWARDS.match(line):
        line = BACKWARDS.sub(r"\2: \1", line)
    if not LABEL.match(line):
        return []
    labels: list[tuple[str, re.Match[str]]] = []
    for found in LABEL.finditer(line):
        assert found.lastindex
        label = PATTERNS[found.lastindex - 1][0]
        # Within a name or a title, a label is only a word unless it has its colon.
        if not labels or labels[-1][0] not in WORDS or ":" in found[0] or line[found.start() - 2] in SEPARATORS:
            labels.append((label, found))
    ends = [found.start() for _, found in labels[1:]] + [len(line)]
    values = (line[found.end() : end] for (_, found), end in zip(labels, ends, strict=True))
    return [
        (label, value.strip() if label in BIO and len(labels) == 1 else value.strip(SEPARATORS))
        for (label, _), value in zip(labels, values, strict=True)
    ]


def from_table(head: str, row: str) -> str | None:
    """A row of labels over a row of values, as one line."""
    labels, values = (
        [cell for cell in re.split(r" ?\| ?" if "|" in head else " ", each) if cell] for each in (head, row)
    )
    if len(labels) > 1 and len(labels) == len(values) and all(map(ANY_LABEL.fullmatch, labels)):
        return " | ".join(f"{label}: {value}" for label, value in zip(labels, values, strict=True))
    return None


def is_command_table(head: str) -> bool:
    first, *others = (cell.strip().lower() for cell in head.split("|"))
    return first in ("name", "command", "provision") and len(others) > 1 and all(map(str.isalpha, others))


def from_command_table(head: str, row: str) -> str | None:
    """A row under such a head, as its name and then each cell with its label."""
    labels, values = ([cell.strip() for cell in each.split("|")] for each in (head, row))
    if len(labels) != len(values):
        return None
    return " | ".join([values[0], *(f"{label}: {value}" for label, value in zip(labels[1:], values[1:], strict=True))])
