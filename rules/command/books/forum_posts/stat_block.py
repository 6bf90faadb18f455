"""Read enemies out of a post of stat blocks. What cannot be placed is kept in the notes."""

import re
from collections.abc import Mapping

import msgspec

from rules.command.books.forum_posts.commands import CommandList, limit_reading
from rules.command.books.forum_posts.figures import Figures
from rules.command.books.forum_posts.labels import TERMS
from rules.command.books.forum_posts.post import sheets_in
from rules.command.editions import Edition
from rules.command.fighter import Npc, Stats
from rules.command.terms import STATS
from rules.names import fold
from rules.parsing import parse, screen
from rules.problems import Problem, Refusal

MOST_ENEMIES = 20
LABELS = ("hp", "ip", "actions", "reacts", "rank", *STATS, *TERMS)
FIELDS = {"weaknesses": "weak", "resistances": "resist", "immunities": "immune", "absorbs": "absorb"}
CANNOT_REACT = re.compile(
    r"\b(?:minion|(?:cannot|can't|does not|doesn't) (?:react|dodge)|hit at once)\b", re.IGNORECASE
)
NO_ACTIONS = re.compile(r"\b(?:no actions|(?:cannot|can't|does not|doesn't) act)\b", re.IGNORECASE)
# A line of its own that may well be a rule: "Regenerates 2 HP a turn".
RULE_LIKE = re.compile(r"\d|\b(?:[hl]r|hp|damage|each turn|immune)\b", re.IGNORECASE)


def read_stat_blocks(text: str, edition: Edition) -> list[tuple[Npc, list[Problem]]]:
    screen(text, "")
    blocks = sheets_in(text, edition)
    if len(blocks) > MOST_ENEMIES:
        raise Refusal(f"This post holds more than {MOST_ENEMIES} enemies. Import a part of it at a time.")
    limit_reading(blocks)
    return [StatBlock(cells, edition).enemy() for cells in blocks]


class StatBlock(Figures):
    path = "notes"

    def enemy(self) -> tuple[Npc, list[Problem]]:
        name, figures = self.labelled("bio", ("name",)).get("name", ""), self.labelled("stats", LABELS)
        listed, blank = CommandList(self.edition, self.found, bound=False), Npc()
        hp, ip = self.number(figures, "hp"), self.number(figures, "ip")
        if hp is None:
            self.found.error("hp", f"The post gives no HP. It has {blank.hp} until you choose.")
        self.notes += [f"Rank: {figures['rank']}"] if "rank" in figures else []
        prose = "\n".join((name, figures.get("rank", ""), *self.lines("notes")))
        npc = Npc(
            name=" ".join(re.sub(r"(?i)[(\[]minion[)\]]", "", name).split()),
            hp=blank.hp if hp is None else hp,
            ip=blank.ip if ip is None else ip,
            stats=Stats(*self.dice(figures).values()),
            actions=self.actions(figures, prose),
            reacts=self.reacts(figures, prose),
            commands=listed.read(self.cells, "command"),
            provisions=listed.read(self.cells, "provision"),
            style=self.style(),
        )
        affinities = {field: terms for label, field in FIELDS.items() if (terms := self.terms(figures, label))}
        self.notes += (line for block in ("advancements", "critical-advancements") for line in self.lines(block))
        self.notes += (line for cell in self.cells if cell.kind.startswith("st-mastery") for line in cell.lines)
        for line in list(filter(RULE_LIKE.search, self.lines("notes")))[:5]:
            self.found.hint("notes", f"“{line[:100]}” is kept in the notes, and does nothing by itself.")
        return parse(msgspec.to_builtins(npc) | affinities | {"notes": self.all_notes()}, Npc), list(self.found)

    def actions(self, figures: Mapping[str, str], prose: str) -> int:
        if fold(figures.get("actions", "")) == "none" or ("actions" not in figures and NO_ACTIONS.search(prose)):
            return 0
        count = self.number(figures, "actions")
        return Npc().actions if count is None else count

    def reacts(self, figures: Mapping[str, str], prose: str) -> bool:
        if "reacts" in figures:
            return fold(figures["reacts"]) not in ("no", "none", "false", "never")
        if said := CANNOT_REACT.search(prose):
            self.found.hint("reacts", f"The post says “{said[0]}”, so attacks hit it at once.")
        return not said
