"""Dice notation, such as `2d8kh1+2`."""

import re

from msgspec import Struct

from rules import limits
from rules.dice import Dice
from rules.problems import Refusal
from rules.table.lines import Die, Term

PART = re.compile(
    r"\s*(?P<sign>[+-]?)\s*(?:(?P<count>\d*)\s*d\s*(?P<sides>\d+|%)(?:\s*(?P<keep>k[hl]?)\s*(?P<kept>\d*))?|(?P<flat>\d+))\s*",
    re.ASCII,
)
SIGNS = str.maketrans("−–\N{NO-BREAK SPACE}", "-- ")


class Part(Struct, frozen=True):
    """`count` dice, of which `kept` count; or, with no sides, the number `count`."""

    sign: int
    count: int
    sides: int = 0
    kept: int = 0
    lowest: bool = False

    def __str__(self) -> str:
        keep = f"k{'l' if self.lowest else 'h'}{self.kept}" if self.kept < self.count else ""
        return f"{self.count}d{self.sides}{keep}" if self.sides else str(self.count)


class Notation(Struct, frozen=True):
    parts: tuple[Part, ...]

    def __str__(self) -> str:
        return "".join(f"{'+' if part.sign > 0 else '-'}{part}" for part in self.parts).removeprefix("+")

    def roll(self, dice: Dice) -> tuple[tuple[Die, ...], tuple[Term, ...]]:
        """The dice that fell, and the terms whose values add up to the result."""
        fallen: list[Die] = []
        terms = []
        for part in self.parts:
            if not part.sides:
                terms.append(Term(part.sign * part.count))
                continue
            values = [dice.roll(part.sides) for _ in range(part.count)]
            kept = sorted(range(part.count), key=values.__getitem__, reverse=not part.lowest)[: part.kept]
            fallen += [Die(part.sides, value, place in kept) for place, value in enumerate(values)]
            terms.append(Term(part.sign * sum(values[place] for place in kept), f"({part})"))
        return tuple(fallen), tuple(terms)

    def bounds(self) -> tuple[int, int]:
        ends = [
            sorted((part.sign * part.kept, part.sign * part.kept * part.sides))
            if part.sides
            else [part.sign * part.count] * 2
            for part in self.parts
        ]
        return sum(low for low, _ in ends), sum(high for _, high in ends)

    def summary(self, noun: str) -> str:
        """The range and mean of an amount that stops at 0. Only a plain sum has its mean in the middle."""
        low, high = self.bounds()
        if high <= max(low, 0):
            return f"{max(high, 0)} {noun}"
        plain = low >= 0 and all(part.kept == part.count for part in self.parts if part.sides)
        return f"{max(low, 0)}–{high} {noun}{f', {(low + high) / 2:g} on average' if plain else ''}"


def read_notation(text: str, path: str = "notation") -> Notation:
    if len(text) > limits.NAME_LENGTH:
        raise Refusal(f"A roll is at most {limits.NAME_LENGTH} characters long.", path)
    rest = text.lower().translate(SIGNS).strip()
    if not rest:
        raise Refusal("Say what to roll, such as 2d8kh1+2.", path)
    parts: list[Part] = []
    while rest:
        match = PART.match(rest)
        if not match or (parts and not match["sign"]):
            raise Refusal(f"“{rest}” is not dice notation. Write a roll like d20+6, 3d6 or 2d8kh1+2.", path)
        parts.append(read_part(match, path))
        rest = rest[match.end() :]
    if sum(part.count for part in parts if part.sides) > limits.DICE:
        raise Refusal(f"A roll has at most {limits.DICE} dice.", path)
    return Notation(tuple(parts))


def read_part(match: re.Match[str], path: str) -> Part:
    sign = -1 if match["sign"] == "-" else 1
    if match["flat"]:
        if int(match["flat"]) > limits.NUMBER:
            raise Refusal(f"A number in a roll is at most {limits.NUMBER:,}.", path)
        return Part(sign, int(match["flat"]))
    count, sides = int(match["count"] or 1), int(match["sides"].replace("%", "100"))
    kept = int(match["kept"] or 1) if match["keep"] else count
    if match["keep"] == "k":
        raise Refusal("A bare “k” keeps the highest on some sites and the lowest on others. Write kh or kl.", path)
    if not 1 <= sides <= limits.SIDES:
        raise Refusal(f"A die has from 1 to {limits.SIDES:,} sides.", path)
    if not count:
        raise Refusal("Roll at least one die.", path)
    if not 1 <= kept <= count:
        raise Refusal(f"Of {count} dice you can keep from 1 to {count}, not {kept}.", path)
    return Part(sign, count, sides, kept, match["keep"] == "kl")
