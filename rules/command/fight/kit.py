"""What a sheet gives its combatant in a fight, worked out once for each sheet."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rules.command.books.book import Book
from rules.command.books.renames import with_condition_ids
from rules.command.books.totals import fighter_of
from rules.command.commands import Command
from rules.command.editions import Edition
from rules.command.fight.events import Affinity
from rules.command.fight.moves import Move, Sources, by_moment, generic_moves, moves_of, sources_of
from rules.command.fight.state import Kind
from rules.command.fighter import Npc
from rules.command.style_language import Feature, Style
from rules.command.styles.grammar import HAPPENINGS, reads_history
from rules.common.lines import spell_list
from rules.names import fold

LABELS = {"weak": "Weak to", "resists": "Resists", "immune": "Immune to", "absorbs": "Absorbs"}


class Kit:
    def __init__(self, sheet: Book | Npc, edition: Edition) -> None:
        self.sheet = sheet
        self.edition = edition
        self.fighter = fighter = fighter_of(with_condition_ids(sheet, edition), edition)
        self.dice = fighter.stats.dice()
        self.dice_text = " · ".join(f"{stat.upper()} d{sides}" for stat, sides in self.dice.items())
        self.affinities: dict[str, Affinity] = dict.fromkeys(fighter.resist, "resists")
        self.affinities |= dict.fromkeys(fighter.weak, "weak")
        if isinstance(sheet, Npc):
            self.affinities |= dict.fromkeys(map(edition.term_id, sheet.immune), "immune")
            self.affinities |= dict.fromkeys(map(edition.term_id, sheet.absorb), "absorbs")
        self.affinity_texts = affinity_texts(edition, self.affinities)
        # Whether an attack waits for its turn.
        self.reacts = fighter.reacts and fighter.actions > 0
        # By name, each with its modes. The commands include those that Commanding gives.
        self.commands: dict[str, tuple[Move, ...]] = {}
        self.provisions: dict[str, tuple[Move, ...]] = {}
        for command in fighter.commands.values():
            self.learn("command", command, edition.prices.cp(command))
        for name, provision in fighter.provisions.items():
            self.learn("provision", provision, fighter.ip_cost[name])
        for name, moves in generic_moves(edition).items():
            self.provisions.setdefault(name, moves)
        self.learn_granted([*self.commands.values(), *self.provisions.values()])

        features = fighter.style.features if fighter.style else ()
        style_name = (fighter.style.name if fighter.style else "") or "Style"
        self.resource = fighter.style.resource if fighter.style else None
        self.rules: Sources = by_moment(
            source
            for place, feature in enumerate(features)
            if not feature.is_condition
            for source in sources_of(feature.rules, f"f{place}", feature.name or style_name)
        )
        self.customs: dict[str, Feature] = {
            str(place): feature for place, feature in enumerate(features) if feature.is_condition and feature.name
        }
        self.style = fighter.style or Style()
        self.forms = {fold(name): name for name in self.style.forms}
        self.borne: dict[str, Sources] = {}
        everything = (*self.commands.values(), *self.provisions.values())
        # Those at which a feature or a Stylish property has a rule.
        self.moments = frozenset(self.rules).union(*(move.rules for moves in everything for move in moves))
        self.styled = bool(self.moments)
        rules = [rule for feature in features for rule in feature.rules]
        rules += (rule for moves in everything for move in moves for rule in move.behaviour.rules)
        rules += (rule for condition in edition.conditions.with_rules.values() for rule in condition.rules)
        self.reads_history = any(map(reads_history, rules))
        self.watches = any(rule.when in (*HAPPENINGS, "aura") for rule in rules)

    def learn(self, kind: Kind, command: Command, cost: int) -> tuple[Move, ...]:
        by_name = self.commands if kind == "command" else self.provisions
        by_name[command.name] = moves_of(kind, command, cost, self.edition, f"{kind[0]}{len(by_name)}")
        return by_name[command.name]

    def learn_granted(self, granting: Iterable[tuple[Move, ...]]) -> None:
        for command in (command for moves in granting for move in moves for command in move.behaviour.grants):
            if command.name not in self.commands:
                self.learn_granted([self.learn("command", command, self.edition.prices.cp(command))])

    @property
    def starting_resource(self) -> int:
        return min(self.resource.start, self.resource.top) if self.resource else 0

    def cp(self, name: str) -> int:
        return self.commands[name][0].cost

    def rules_borne(self, key: str) -> Sources:
        """The rules of one of its custom conditions, whose key is "own:owner:place"."""
        if key not in self.borne:
            _, owner, place = key.split(":", 2)
            feature = self.customs.get(place, Feature())
            sources = sources_of(feature.rules, key, feature.name)
            self.borne[key] = by_moment(replace(source, owner=owner, borne=key) for source in sources)
        return self.borne[key]


def affinity_texts(edition: Edition, affinities: Mapping[str, Affinity]) -> list[str]:
    lists = ((label, sorted(term for term in affinities if affinities[term] == kind)) for kind, label in LABELS.items())
    return [f"{label} {spell_list(map(edition.term_name, terms))}" for label, terms in lists if terms]
