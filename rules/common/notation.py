"""Dice notation, such as `2d8kh1+2`."""

import re

from msgspec import Struct

from rules import limits
from rules.common.lines import Die, Term
from rules.dice import Dice
from rules.problems import Refusal

# Other keyboards' forms, one character for one, so that a label can be cut from the text as it was typed.
FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
PLAIN = FULL_WIDTH | dict.fromkeys(map(ord, "−–—‐‑"), ord("-"))
# What chat bots and forums put around a roll.
WRAPPED = re.compile(r"`+([^`]*)`+|\[\[(.*)\]\]|\[(?:roll|dice)\](.*)\[/(?:roll|dice)\]|\(([^()]*)\)", re.IGNORECASE)
ORDINAL = r"\d+(?i:st|nd|rd|th)\b"
# A label starts with a word, so that a stray number is never taken for one.
WORD = rf"(?:[^\W\d]|{ORDINAL})"
OPENING = re.compile(
    rf"""
    (?:(?:[/!.]r(?:oll)?|roll\b):?\s*)?
    (?:
        (?!d\s*[\d%])(?P<label>{WORD}[^:\#]*?)
        (?:(?P<colon>:)\s*|,?\s+(?![^:\#]*:\s*\d*d[\d%]))
        (?=(?:\d+\s*[+-]\s*)*\d*d[\d%])
    )?
    """,
    re.IGNORECASE | re.VERBOSE,
)
PART = re.compile(
    rf"""
    \s*(?P<signs>(?:(?:[+-]|plus|minus)\s*)*)
    (?:(?P<bracket>\()\s*(?P<inner_sign>[+-]?)\s*)?
    (?:
        (?P<count>\d*)\s*d\s*(?P<sides>\d+|%)
        (?:
            (?P<rule>\s*(?:k[hl]?|[dp][hl]|(?:keep|drop)\s+(?:the\s+)?(?:high|low)(?:est|er)?)(?![a-z])|d(?=\d))
            (?:\s*(?!{ORDINAL})(?P<some>\d+))?
        )?
        |(?!{ORDINAL})(?P<flat>\d+)
    )
    (?(bracket)\s*\))
    """,
    re.IGNORECASE | re.VERBOSE,
)
LABEL = re.compile(
    rf"""
    \s*\#\s*(?P<marked>.*)
    |\s*[(\["“](?P<enclosed>{WORD}.*)[)\]"”]
    |(?:\s*[,:;]\s*|\s+-\s+|\s+)(?P<bare>{WORD}.*)
    """,
    re.VERBOSE,
)
# Taking these for a label would roll something other than what was meant.
MECHANICS = re.compile(
    r"""
    \b\d*d[\d%] | [+*×]\s*\d | \s-\s*\d | \b(?:plus|minus|times|x)\s*\d | \b(?:keep|drop)\s+(?:the\s+)?(?:high|low|\d)
    | ^(?:(?:r[roa]?|e|m[ia]|min|max|cs)\s*[<>=]?\d|re-?roll|explod|twice\b|halved\b|doubled\b)
    """,
    re.IGNORECASE | re.VERBOSE,
)
# Words that run on into the dice after them, as in "STR + d20", "half of 2d6" and "Orc 2 d20".
RUNS_ON = re.compile(
    r"""
    (?:[-+*×/] | \b(?:plus|minus|times|\d*x|of|half|halve|double|triple|twice|max|min|best|worst|highest|lowest))\s\S+$
    | \b(?:\d+|two|three|four|five|six|seven|eight|nine|ten)\sd$
    """,
    re.IGNORECASE | re.VERBOSE,
)
# "Seize the Advantage" is a name, and "no advantage" asks for a plain roll.
ADVANTAGE = re.compile(r"(?<!\bthe )(?<!\bno )(?<!\bwithout )\b(?:dis|disad|(?:dis)?adv(?:antaged?)?)\b", re.IGNORECASE)
PREPOSITION = re.compile(r"(?:to|for|vs|versus|against)\b[. ]", re.IGNORECASE)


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
    """`label` is the words that came with it, as in `1d20+5 to hit`."""

    parts: tuple[Part, ...]
    label: str = ""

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
    """An amount, which may be a bare number."""
    if len(text) > limits.NAME_LENGTH:
        raise Refusal(f"A roll is at most {limits.NAME_LENGTH} characters long.", path)
    typed = " ".join(text.split())
    if wrapped := WRAPPED.fullmatch(typed.translate(PLAIN)):
        typed = typed[slice(*wrapped.span(wrapped.lastindex or 0))].strip()
    plain = typed.translate(PLAIN)
    opening = OPENING.match(plain)
    assert opening
    if (at := opening.end()) == len(plain):
        raise Refusal("Say what to roll, such as 2d8kh1+2.", path)
    parts: list[Part] = []
    while (match := PART.match(plain, at)) and (match["signs"] or not parts):
        parts.append(read_part(match, path))
        at = match.end()
    if not parts:
        raise not_notation(typed[at:], path)
    if sum(part.count for part in parts if part.sides) > limits.DICE:
        raise Refusal(f"A roll has at most {limits.DICE} dice.", path)
    before = typed[slice(*opening.span("label"))]
    if before and not opening["colon"] and RUNS_ON.search(plain[: opening.end() + 1]):
        raise not_notation(before, path)
    check_label(before, parts, path)
    return Notation(tuple(parts), join_labels(before, read_label(typed[at:], parts, path)))


def read_roll(text: str, label: str) -> Notation:
    """A free roll, which has dice in it. `label` was given apart from the text."""
    notation = read_notation(text)
    if not any(part.sides for part in notation.parts):
        raise Refusal("Roll at least one die, as in d20+6.", "notation")
    label = join_labels(label, notation.label)
    if len(label) > limits.NAME_LENGTH:
        raise Refusal(f"The words for a roll are at most {limits.NAME_LENGTH} characters in all.", "label")
    return Notation(notation.parts, label)


def spell_purpose(label: str) -> str:
    """To follow a roll: " for Climb", or " to hit"."""
    return f" {label}" if PREPOSITION.match(label) else label and f" for {label}"


def join_labels(*labels: str) -> str:
    return ", ".join(dict.fromkeys(" ".join(label.split()) for label in labels if label.strip()))


def not_notation(text: str, path: str) -> Refusal:
    return Refusal(f"“{text.strip()}” is not dice notation. Write a roll like d20+6, 3d6 or 2d8kh1+2.", path)


def read_label(rest: str, parts: list[Part], path: str) -> str:
    """`rest` is all that follows the dice."""
    if rest in ("", "."):
        return ""
    match = LABEL.fullmatch(rest.translate(PLAIN))
    if not (match and (kind := match.lastgroup)):
        raise not_notation(rest, path)
    label = rest[slice(*match.span(kind))]
    if kind != "marked":
        check_label(label, parts, path)
    return label


def check_label(label: str, parts: list[Part], path: str) -> None:
    plain, way_out = label.translate(PLAIN), "If it is only a label, put it after the dice with # before it."
    if MECHANICS.search(plain):
        message = f"“{label}” would not be rolled. Write all the dice and numbers first, as in 1d20+5 to hit."
        raise Refusal(f"{message} {way_out}", path)
    if ADVANTAGE.search(plain) and all(part.kept == part.count for part in parts if part.sides):
        raise Refusal(f"For advantage write 2d20kh1, and for disadvantage 2d20kl1. {way_out}", path)


def read_part(match: re.Match[str], path: str) -> Part:
    signs = f"{match['signs']}{match['inner_sign'] or ''}".lower().replace("minus", "-")
    sign = -1 if signs.count("-") % 2 else 1
    if match["flat"]:
        if int(match["flat"]) > limits.NUMBER:
            raise Refusal(f"A number in a roll is at most {limits.NUMBER:,}.", path)
        return Part(sign, int(match["flat"]))
    count, sides = int(match["count"] or 1), int(match["sides"].replace("%", "100"))
    if not 1 <= sides <= limits.SIDES:
        raise Refusal(f"A die has from 1 to {limits.SIDES:,} sides.", path)
    if not count:
        raise Refusal("Roll at least one die.", path)
    if not match["rule"]:
        return Part(sign, count, sides, count)
    rule, some = match["rule"].strip().lower(), int(match["some"] or 1)
    if rule == "k":
        raise Refusal("A bare “k” keeps the highest on some sites and the lowest on others. Write kh or kl.", path)
    # A bare “d” drops the lowest.
    highest = rule.endswith("h") or "high" in rule
    if rule.startswith("k"):
        if not 1 <= some <= count:
            raise Refusal(f"Of {count} dice you can keep from 1 to {count}, not {some}.", path)
        return Part(sign, count, sides, some, not highest)
    if some >= count:
        raise Refusal(f"Dropping {some} of {count} leaves no die to count.", path)
    return Part(sign, count, sides, count - some, highest)
