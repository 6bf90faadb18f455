"""Work back from the template's totals and tallies to the picks that made them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, product
from typing import cast

from rules.command.books.advancements import BASIC_BEFORE_CRITICAL, SCHEMES
from rules.command.books.book import Advancement, AdvancementType, Affinity
from rules.command.books.forum_posts.tallies import Tallies
from rules.command.commands import Command
from rules.command.editions import Edition
from rules.command.reader.vocabulary import STAT_WORDS
from rules.command.terms import STATS, Stat
from rules.common.lines import spell_list
from rules.names import name_key
from rules.problems import Findings


@dataclass
class Deduction:
    """Each method takes its own tallies out and gives the picks for them, saying what it had to assume."""

    tallies: Tallies
    edition: Edition
    found: Findings

    def drop_prefilled(self, dice: dict[Stat, int], shown: int | None, has_signature: bool) -> None:
        """The template comes with two critical rows at 1/1. Each goes if nothing else on the page bears it out."""
        counts = self.tallies.counts
        increases = counts["stat", False]
        unproven = {
            "signature": ("Signature Command", not has_signature),
            "stat": ("critical Stat Increase", not ways_to(dice, increases + 1) or bool(ways_to(dice, increases))),
        }
        dropped = []
        for kind, (label, is_unproven) in unproven.items():
            key = (cast(AdvancementType, kind), True)
            is_early = sum(times for (_, critical), times in counts.items() if not critical) < BASIC_BEFORE_CRITICAL
            if counts[key] == 1 and is_unproven and (is_early or counts.total() > (shown or counts.total())):
                del counts[key]
                dropped.append(label)
        if dropped:
            message = f"The template comes with 1/1 beside {spell_list(dropped)}. That is not counted as yours."
            self.found.hint("advancements", message, "advancements")

    def hp_and_ip(self, hp: int | None, ip: int | None) -> list[Advancement]:
        basic, critical = self.tallies.counts.pop(("hp", False), 0), self.tallies.counts.pop(("hp", True), 0)
        if hp is None and ip is None and self.tallies.ip is not None:
            ip = self.edition.ip + self.tallies.ip
        fits = [
            (small, large)
            for small, large in product(range(basic + 1), range(critical + 1))
            if hp in (None, self.edition.hp + 5 * small + 10 * large)
            and ip in (None, self.edition.ip + basic - small + 2 * (critical - large))
        ]
        if not fits or (len(fits) > 1 and hp is None and ip is None):
            message = (
                f"The page counts {basic} basic and {critical} critical “HP or IP” advancements, which cannot be "
                f"matched to its HP ({hp or 'blank'}) and IP ({ip or 'blank'}). They are left out: take them again."
            )
            self.found.error("advancements", message, "advancements")
            return []
        if len(fits) > 1:
            message = "More than one mix of basic and critical picks gives this HP and IP. Check the one chosen."
            self.found.hint("advancements", message, "advancements")
        small, large = fits[0]
        return [
            *[Advancement("hp")] * small,
            *[Advancement("ip")] * (basic - small),
            *[Advancement("hp", True)] * large,
            *[Advancement("ip", True)] * (critical - large),
        ]

    def stats(self, dice: dict[Stat, int]) -> tuple[dict[Stat, int], list[Advancement]]:
        """The page shows dice after increases, and a book keeps them as they were at creation."""
        picks = [critical for critical in (False, True) for _ in range(self.tallies.counts.pop(("stat", critical), 0))]
        ways, others = ways_to(dice, len(picks)), []
        if not ways and picks[-1:] == [True] and self.edition.provision_die_advancement:
            ways = ways_to(dice, len(picks) - 1)
            if ways:
                picks, others = picks[:-1], [Advancement("provision_die", True)]
                message = "The dice show no critical Stat Increase, so it is read as d8 provisions. Check that."
                self.found.hint("advancements", message, "advancements")
        if not ways:
            message = (
                f"No stat scheme gives these dice after {len(picks)} increases. Set the dice as they were at "
                "creation, then choose each increase."
            )
            self.found.error("stats", message, "stats")
            return dice, [Advancement("stat", critical) for critical in picks]
        named = {stat for stat in STATS for note in self.tallies.notes["stat"] if stat in stats_in(note)}
        if fitting := [raised for raised in ways if named and named <= set(raised)]:
            ways = fitting
            self.tallies.notes["stat"] = []
        if len(ways) > 1:
            raised, verb = spell_list(stat.upper() for stat in ways[0]), "is" if len(ways[0]) == 1 else "are"
            message = f"The page does not say which stat went up. {raised} {verb} assumed, which gives the same dice."
            self.found.hint("stats", message, "stats")
        increases = [Advancement("stat", critical, stat) for critical, stat in zip(picks, ways[0], strict=True)]
        return lowered(dice, ways[0]), increases + others

    def affinities(self, weak: list[str], resist: list[str]) -> tuple[Affinity, list[Advancement]]:
        paid, lone = self.tallies.counts.pop(("affinity", False), 0), self.tallies.counts.pop(("resistance", True), 0)
        pairs: list[tuple[str, str]] = []
        for elemental in (True, False):
            sides = ([term for term in side if (term in self.edition.elements) == elemental] for side in (weak, resist))
            pairs += zip(*sides, strict=False)
        free = ("", "")
        if len(pairs) > paid and self.edition.free_affinity and pairs[0][0] in self.edition.elements:
            free = pairs.pop(0)
        pairs = pairs[:paid]
        spare = [term for term in resist if term not in (pair[1] for pair in (free, *pairs))]
        left = [term for term in weak if term not in (pair[0] for pair in (free, *pairs))] + spare[lone:]
        if left:
            names = spell_list(map(self.edition.term_name, left))
            message = f"No advancement on the page accounts for {names}. Take one that does."
            self.found.error("advancements", message, "affinities")
        if len(pairs) < paid or len(spare) < lone:
            message = "The page counts more affinity advancements than it lists affinities for. Choose the rest."
            self.found.error("advancements", message, "affinities")
        elif len(resist) > 1:
            message = "Weaknesses and resistances are paired in the order that the page lists them. Check the pairs."
            self.found.hint("advancements", message, "affinities")
        pairs += [("", "")] * (paid - len(pairs))
        return Affinity(*free), [
            *(Advancement("affinity", weak=pair[0], resist=pair[1]) for pair in pairs),
            *(Advancement("resistance", True, resist=term) for term in (spare + [""] * lone)[:lone]),
        ]

    def the_rest(
        self, commands: Sequence[Command], provisions: Sequence[Command], tagged: dict[str, str]
    ) -> list[Advancement]:
        """`tagged` has the names that are marked as the Signature command and the Key Item where they are listed."""
        counts = self.tallies.counts
        wanting = sum(each.mastered for each in provisions) - counts["mastered_provision", True]
        either = max(0, min(counts["mastered_command", True], wanting))
        counts["mastered_command", True] -= either
        counts["mastered_provision", True] += either
        names = {}
        for kind, what, among in (("signature", "Signature command", commands), ("key_item", "Key Item", provisions)):
            key = (cast(AdvancementType, kind), True)
            noted = {name_key(note) for note in self.tallies.notes[key[0]]}
            names[kind] = next((each.name for each in among if name_key(each.name) in noted), tagged.get(kind, ""))
            if name_key(names[kind]) in noted:
                self.tallies.notes[key[0]] = []
            if counts[key] and not names[kind]:
                self.found.error("advancements", f"The page does not name the {what}. Choose it.", "advancements")
            elif names[kind] and not counts[key]:
                message = f"{names[kind]} is marked as the {what}, and no advancement is counted for that. Take it."
                self.found.error("advancements", message, "advancements")
        return [Advancement(kind, critical, name=names.get(kind, "")) for kind, critical in counts.elements()]


def stats_in(text: str) -> set[Stat]:
    return {stat for stat in STATS if re.search(rf"\b(?:{STAT_WORDS[stat]})\b", text, re.IGNORECASE)}


def lowered(dice: dict[Stat, int], raised: tuple[Stat, ...]) -> dict[Stat, int]:
    return {stat: sides - 2 * raised.count(stat) for stat, sides in dice.items()}


def ways_to(dice: dict[Stat, int], increases: int) -> list[tuple[Stat, ...]]:
    """Each choice of increases that leads from a scheme to these dice."""
    choices = combinations_with_replacement(STATS, increases) if increases <= len(STATS) else ()
    return [raised for raised in choices if tuple(sorted(lowered(dice, raised).values())) in SCHEMES.values()]
