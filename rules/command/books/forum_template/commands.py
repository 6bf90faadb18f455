"""The template's commands and provisions. Their properties are only prose there, so the player picks them."""

import re
from collections.abc import Iterator, Sequence

from rules.command.books.forum_template.page import Cell, filled
from rules.command.commands import Command
from rules.command.fighter import MOST_COMMANDS
from rules.command.prices import BASE_CP, STYLE_CP
from rules.command.terms import STAT_NAMES, STATS
from rules.names import fold
from rules.problems import Findings, Refusal

STAT_IDS = {name: stat for stat in STATS for name in (stat, fold(STAT_NAMES[stat]))}
COST = re.compile(r"\b[CI]P ?: ?(\d{1,2})\b", re.IGNORECASE)
STAT = re.compile(r"\bstat ?: ?([a-z]+)\b(?! ?/| or )", re.IGNORECASE)
MASTERED = re.compile(r"[\[(]master(ed)?[\])]|(^|\| ?)mastered ?($|\|)", re.IGNORECASE | re.MULTILINE)


def grouped(cells: Sequence[Cell], kinds: tuple[str, ...]) -> Iterator[list[str]]:
    """The text of each run of these cells. The first kind opens a run, and any other may be missing."""
    run: list[list[str]] = []
    for cell in (cell for cell in cells if cell.kind in kinds):
        if run and cell.kind == kinds[0]:
            yield ["\n".join(texts) for texts in run]
        if not run or cell.kind == kinds[0]:
            run = [[] for _ in kinds]
        run[kinds.index(cell.kind)] += filter(None, [cell.text])
    if run:
        yield ["\n".join(texts) for texts in run]


def read_commands(cells: Sequence[Cell], noun: str, found: Findings) -> tuple[Command, ...]:
    commands: list[Command] = []
    for mirage in (False, True):
        among = [cell for cell in cells if (cell.block == "mirage") == mirage]
        for name, details, figures in grouped(among, (noun, f"{noun}-details", f"{noun}-stats")):
            if not (name or details):
                continue
            if len(commands) == MOST_COMMANDS:
                raise Refusal(f"This book has more than {MOST_COMMANDS} {noun}s, which is the limit.", f"{noun}s")
            tagged = noun == "command" and (mirage or "[mirage]" in f"{name}{figures}".lower())
            commands.append(read_command(name, details, figures, tagged, f"{noun}s.{len(commands)}", found))
    return tuple(commands)


def read_command(name: str, details: str, figures: str, mirage: bool, path: str, found: Findings) -> Command:
    name = " ".join(name.split())
    cost, rolled = COST.search(figures), STAT.search(figures)
    stat = STAT_IDS.get(fold(rolled[1])) if rolled and path.startswith("commands") else None
    rest = COST.sub("", figures, count=1)
    rest = STAT.sub("", rest, count=1) if stat else rest
    extras = [part.strip() for part in re.split(r"[|\n]", rest) if filled(part.rpartition(":")[2])]
    mastered = bool(MASTERED.search(f"{name}\n{figures}")) or (cost is not None and int(cost[1]) > BASE_CP + STYLE_CP)
    priced = f" The page prices it at {cost[1]}{', and it is read as Mastered' * mastered}." if cost else ""
    found.error(f"{path}.properties", f"Pick the properties of {name or 'this one'} from its description.{priced}")
    flavour = "\n".join(filter(None, (details, *extras)))
    return Command(name=name, flavour=flavour, stat=stat, mastered=mastered, mirage=mirage)
