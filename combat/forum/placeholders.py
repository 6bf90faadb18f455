"""The placeholders of a post template, such as `{{hp}}`: checking them, and filling them in."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from combat.forum.wording import inline, spell_amount, spell_chip
from core.markup.escape import HTML, MARKDOWN
from rules.common.board import Card, Pool
from rules.names import fold, key
from rules.problems import Refusal

PLACEHOLDER = re.compile(r"\{\{([^{}\n]{1,300})\}\}")
DOHTML = re.compile(r"\[(/?)dohtml\]", re.IGNORECASE)
ELEMENT_END = re.compile(r"</(?:div|span|p|table|center|section|b|i|font)>", re.IGNORECASE)
MOST = 200
# The long ones, which the post writes in its own markup. Each may stand in a template twice.
PARTS = ("prose", "rolls", "status", "link")
WORDS = ("name", "round", "colour", "conditions", "cooldown")
# These take a pool's or a command's name after a colon.
NAMING = ("pool", "max", "percent", "ready")
SHORT = {
    **{pool: ("pool", pool) for pool in ("hp", "ip", "shield", "stamina")},
    **{f"current{pool}": ("pool", pool) for pool in ("hp", "ip")},
    **{f"{kind}{pool}": (kind, pool) for kind in ("max", "percent") for pool in ("hp", "ip", "stamina")},
    "hpshield": ("pool", "shield"),
    "color": ("colour", ""),
}


class Placeholder(NamedTuple):
    """`choices` are what `ready` says for a command that is ready, and for one that is not."""

    kind: str
    name: str
    choices: list[str]


def read_placeholder(typed: str) -> Placeholder:
    """In any letter case, and with any separators: `{{ Max_HP }}` is `{{max hp}}`."""
    head, *choices = typed.split("|")
    kind, _, name = head.partition(":")
    kind, name = SHORT.get(fold(kind), (fold(kind), name.strip()))
    if kind not in (*PARTS, *WORDS, *NAMING):
        known = ", ".join([*PARTS, *WORDS, "hp", "max hp", "ip", "max ip", "shield", "ready:Command"])
        raise Refusal(f"There is no placeholder {{{{{typed[:40]}}}}}. You can use {known}.", "text")
    if kind in NAMING and not name:
        raise Refusal(f"{{{{{typed[:40]}}}}} needs a name after a colon, as in {{{{{kind}:Name}}}}.", "text")
    return Placeholder(kind, name, [*choices, ""][:2] if choices else ["1", "0"])


def kinds_in(template: str) -> Counter[str]:
    return Counter(read_placeholder(typed).kind for typed in PLACEHOLDER.findall(template))


def check_placeholders(template: str) -> None:
    kinds = kinds_in(template)
    if kinds.total() > MOST:
        raise Refusal(f"A template has at most {MOST} placeholders, and this one has {kinds.total()}.", "text")
    if repeated := next((kind for kind in PARTS if kinds[kind] > 2), None):
        raise Refusal(f"{{{{{repeated}}}}} can be in a template twice at most.", "text")


def sections_of(template: str, flavour: str) -> list[tuple[str, str]]:
    """Each stretch of it, with the markup that it is in."""
    if flavour == MARKDOWN:
        return [(template, flavour)]
    if not DOHTML.search(template):
        return [(template, HTML if ELEMENT_END.search(template) else flavour)]
    sections, place, markup = [], 0, flavour
    for tag in DOHTML.finditer(template):
        sections.append((template[place : tag.end()], markup))
        place, markup = tag.end(), flavour if tag[1] else HTML
    return [*sections, (template[place:], markup)]


class Filler:
    """`part` writes one of `PARTS` in a markup. Values are never searched for placeholders themselves."""

    def __init__(
        self, part: Callable[[str, str], str], card: Card, words: dict[str, str], chip_amounts: Iterable[str]
    ) -> None:
        self.part, self.card, self.chip_amounts = part, card, set(map(key, chip_amounts))
        self.words = {
            **words,
            "conditions": ", ".join(map(spell_chip, card.conditions or ())) or "None",
            "cooldown": ", ".join(each.name for each in card.commands or () if not each.ready) or "None",
        }
        # The commands and amounts that the template names and the card lacks.
        self.missing: list[str] = []

    def fill(self, template: str, flavour: str) -> str:
        return "".join(self.fill_section(*section) for section in sections_of(template, flavour))

    def fill_section(self, text: str, markup: str) -> str:
        return PLACEHOLDER.sub(lambda found: self.value(read_placeholder(found[1]), markup), text)

    def value(self, placeholder: Placeholder, markup: str) -> str:
        kind, name, choices = placeholder
        if kind in PARTS:
            return self.part(kind, markup)
        if kind == "ready":
            return choices[not self.is_ready(name)]
        if kind in WORDS:
            return inline(self.words[kind], markup)
        if (pool := self.pool(name)) is None:
            self.missing.append(name)
            return "?"
        return inline(amount(pool, kind), markup)

    def is_ready(self, name: str) -> bool:
        """By its name, or by its place in the deck."""
        commands = self.card.commands or ()
        known = {str(place): each for place, each in enumerate(commands, 1)} | {key(c.name): c for c in commands}
        command = next((each for each in commands if each.name == name), known.get(key(name)))
        if command is None and not name.isdecimal():
            self.missing.append(name)
        return bool(command and command.ready)

    def pool(self, name: str) -> Pool | None:
        for pool in self.card.pools:
            if key(name) in (key(pool.id), key(pool.label)):
                return pool
        if key(name) not in self.chip_amounts:
            return None
        label = next((chip.label for chip in self.card.marks if key(chip.id) == key(name)), "")
        number = re.search(r"\d+", label)
        return Pool(name, name, int(number[0]) if number else 0)


def amount(pool: Pool, kind: str) -> str:
    if kind == "percent":
        return str(pool.fill or 0)
    if pool.value is None:
        return spell_amount(pool) if kind == "pool" else "?"
    return str(pool.value if kind == "pool" else pool.maximum or 0)
