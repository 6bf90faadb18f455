"""Rolls and statuses in words, for places that cannot draw them."""

from combat.visibility.log import SeenStep
from core.markup.escape import HTML, MARKDOWN, bold, escape, italic
from rules.common.board import Board, Chip, Place, Pool
from rules.common.lines import Die, Line


def inline(text: str, flavour: str) -> str:
    """On one line, so that a name with a line break cannot start a line of its own."""
    return escape(" ".join(text.split()), flavour)


def spell_die(die: Die) -> str:
    return f"d{die.sides}: {die.value}{f' {die.label}' if die.label else ''}{'' if die.used else ' not used'}"


def spell_line(line: Line, flavour: str, source: str | None = "rolled") -> str:
    if line.tone == "round":
        return bold(line.text, flavour)
    dice = f"({', '.join(map(spell_die, line.dice))})" if line.dice else ""
    words = inline(" ".join([line.text, dice, f"({line.sum})" if line.sum else ""]), flavour)
    return f"{words} {italic(f'{source} dice', flavour)}" if line.dice and source != "rolled" else words


def spell_step(step: SeenStep, flavour: str) -> list[str]:
    mark = f"{bold('Undone:', flavour)} " if step.undone else ""
    return [f"▸ {mark}{spell_line(line, flavour, step.source)}" for line in step.lines]


def spell_amount(pool: Pool) -> str:
    if pool.band or pool.value is None:
        return pool.band
    return str(pool.value) if pool.maximum is None else f"{pool.value}/{pool.maximum}"


def chips_of(place: Place) -> list[Chip]:
    card = place.card
    said_already = any(pool.band == "Down" for pool in card.pools)
    return [
        *([Chip("down", "Down", tone="bad")] if place.down and not said_already else []),
        *card.marks,
        *(card.conditions or ()),
        *([Chip("incoming", f"{len(card.incoming)} incoming", tone="style")] if card.incoming else []),
    ]


def spell_chip(chip: Chip) -> str:
    return f"{chip.label} ({chip.turns})" if chip.turns else chip.label


def spell_cooldown(place: Place) -> str:
    cooling = [command.name for command in place.card.commands or () if not command.ready]
    return f"Cooling: {', '.join(cooling)}" if cooling else ""


def spell_status(place: Place) -> str:
    pools = (f"{pool.label} {spell_amount(pool)}" for pool in place.card.pools)
    return " · ".join(filter(None, [*pools, *map(spell_chip, chips_of(place)), spell_cooldown(place)]))


def spell_place(place: Place, flavour: str) -> str:
    return f"{bold(place.name, flavour)} {inline(spell_status(place), flavour)}".strip()


def spell_round(board: Board) -> str:
    return f"Round {board.round}" if board.round else ""


def sides_of(places: tuple[Place, ...]) -> dict[str, list[Place]]:
    sides: dict[str, list[Place]] = {}
    for place in places:
        sides.setdefault(place.side, []).append(place)
    return sides


def spell_board(board: Board, flavour: str) -> list[str]:
    lines = []
    if board.waiting_on:
        lines.append(inline(f"Waiting on {', '.join(place.name for place in board.waiting_on)}", flavour))
    lines += [
        inline(f"{each.name}: {each.value}/{each.size}{' (secret)' * each.secret}", flavour) for each in board.clocks
    ]
    lines += [inline(warning, flavour) for warning in board.warnings]
    for side, places in sides_of(board.places).items():
        lines += [italic(side.upper(), flavour), *(spell_place(place, flavour) for place in places)]
    return lines + [
        inline(f"Objective{' failed' if text in board.failed else ' met' * done}: {text}", flavour)
        for text, done in board.objectives
    ]


def line_break(flavour: str) -> str:
    """Outside Discord, Markdown joins lines that do not end in two spaces."""
    return "  \n" if flavour == MARKDOWN else "<br>" if flavour == HTML else "\n"
