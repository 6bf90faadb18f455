"""Work back from the template's totals and tallies to the picks that made them."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations_with_replacement, product

from rules.command.books.advancements import SCHEMES
from rules.command.books.book import Advancement, AdvancementType, Affinity
from rules.command.editions import Edition
from rules.command.terms import STATS, Stat
from rules.common.lines import spell_list
from rules.problems import Findings

# How many of each the page counts, by type and by whether it is critical. "hp" stands for HP or IP.
Tallies = Counter[tuple[AdvancementType, bool]]


@dataclass
class Deduction:
    """Each method takes its own tallies out and gives the picks for them, saying what it had to assume."""

    tallies: Tallies
    edition: Edition
    found: Findings

    def hp_and_ip(self, hp: int | None, ip: int | None) -> list[Advancement]:
        basic, critical = self.tallies.pop(("hp", False), 0), self.tallies.pop(("hp", True), 0)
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
        picks = [critical for critical in (False, True) for _ in range(self.tallies.pop(("stat", critical), 0))]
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
        if len(ways) > 1:
            raised = spell_list(stat.upper() for stat in ways[0])
            message = f"The page does not say which stat went up. {raised} is assumed, which gives the same dice."
            self.found.hint("stats", message, "stats")
        increases = [Advancement("stat", critical, stat) for critical, stat in zip(picks, ways[0], strict=True)]
        return lowered(dice, ways[0]), increases + others

    def affinities(self, weak: list[str], resist: list[str]) -> tuple[Affinity, list[Advancement]]:
        paid, lone = self.tallies.pop(("affinity", False), 0), self.tallies.pop(("resistance", True), 0)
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

    def the_rest(self, mastered_provisions: int) -> list[Advancement]:
        either = self.tallies.pop(("mastered_command", True), 0)
        provisions = min(either, mastered_provisions)
        if either:
            message = (
                f"“Mastered Command or Provision” is read as {either - provisions} for commands and {provisions} for "
                "provisions. Check that."
            )
            self.found.hint("advancements", message, "mastered")
        self.tallies["mastered_command", True] = either - provisions
        self.tallies["mastered_provision", True] = provisions
        for kind, what in (("signature", "Signature command"), ("key_item", "Key Item")):
            if any(taken == kind for taken, _ in self.tallies.elements()):
                self.found.error("advancements", f"The page does not name the {what}. Choose it.", "advancements")
        return [Advancement(kind, critical) for kind, critical in self.tallies.elements()]


def lowered(dice: dict[Stat, int], raised: tuple[Stat, ...]) -> dict[Stat, int]:
    return {stat: sides - 2 * raised.count(stat) for stat, sides in dice.items()}


def ways_to(dice: dict[Stat, int], increases: int) -> list[tuple[Stat, ...]]:
    """Each choice of increases that leads from a scheme to these dice."""
    choices = combinations_with_replacement(STATS, increases) if increases <= len(STATS) else ()
    return [raised for raised in choices if tuple(sorted(lowered(dice, raised).values())) in SCHEMES.values()]
