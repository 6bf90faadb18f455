"""The rules for one command or provision."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules.command.behaviour import LOW_ACTIONS, Behaviour, behaviours_of, deals_damage
from rules.command.books.totals import die_for
from rules.command.books.traversal import every_property
from rules.command.commands import (
    AnyProperty,
    Command,
    Commanding,
    Damaging,
    Empowering,
    Essential,
    Hindering,
    Homebrew,
    Stylish,
    Versatile,
)
from rules.command.editions import Edition
from rules.command.fighter import Fighter
from rules.command.odds import command_odds
from rules.command.prices import cp_floor, how_often, modes
from rules.command.style_language import Style
from rules.command.styles.checks import check_stylish
from rules.common.lines import percent, spell_list
from rules.problems import Findings

# A condition that lands less often than this is seldom what its maker meant.
POOR_CHANCE = 1 / 3


def called(command: Command, provision: bool = False) -> str:
    return command.name or ("This provision" if provision else "This command")


@lru_cache(maxsize=256)
def chance_on_low_roll(sides: int, edition: Edition) -> float:
    (odds,) = command_odds(Command(properties=(Damaging(), Hindering())), sides, edition)
    return odds.lands[0]


@dataclass
class CommandCheck:
    """`bound` is false for an NPC, whose commands need only be playable."""

    edition: Edition
    fighter: Fighter
    found: Findings
    bound: bool

    def command(self, command: Command, path: str, provision: bool = False) -> None:
        lists = modes(command)
        behaviours = behaviours_of(command, self.edition)
        name, spent = called(command, provision), self.edition.prices.cp(command)
        if self.bound:
            self.budget(command, spent, path, provision)
            self.limits(command, command.properties, path)
        elif not provision and spent > self.edition.cooldown_die:
            message = f"At {spent} CP, {name} never comes back on the cooldown die. Only a Charge can ready it."
            self.found.hint(path, message, "commands")
        if not lists[0] and (len(lists) > 1 or not self.bound):
            self.error_if_bound(
                f"{path}.properties", f"{name} does nothing yet. Add a property to its first list.", "commands"
            )
        # One that is still short of CP may yet come to need its stat and its element.
        finished = not self.bound or spent >= cp_floor(provision)
        if (rolls := any(behaviour.rolls for behaviour in behaviours)) or finished:
            self.stat(command, rolls, path, provision)
        if command.element and command.element not in self.edition.elements:
            known = spell_list(map(str.title, self.edition.elements), "or")
            message = f"{self.edition.name} has no element “{command.element.title()}”. Choose {known}."
            self.found.error(f"{path}.element", message, "affinities")
        elif command.element and finished:
            self.element(command, behaviours, path)
        for at, each in every_property(command.properties, path):
            self.property(each, at)
        for behaviour in behaviours:
            self.traps(command, behaviour, path, provision)

    def error_if_bound(self, path: str, message: str, rule: str) -> None:
        """It breaks a rule for books, and does a fight no harm."""
        (self.found.error if self.bound else self.found.hint)(path, message, rule)

    def budget(self, command: Command, spent: int, path: str, provision: bool) -> None:
        floor, cap = cp_floor(provision), self.edition.prices.cap(command)
        name, topic = called(command, provision), "provisions" if provision else "commands"
        if spent < floor:
            message = f"{name} spends {spent} CP and must spend at least {floor}. Add {floor - spent} CP of properties."
            self.found.error(f"{path}.properties", message, topic)
        elif spent > cap:
            styled = self.edition.prices.styled_cap(command)
            other_way = ", or add Resonant, which is free and raises the cap by 1" if spent == styled else ""
            message = f"{name} spends {spent} CP and may spend {cap}. Remove {spent - cap} CP of properties{other_way}."
            self.found.error(f"{path}.properties", message, topic)

    def limits(self, command: Command, properties: Sequence[AnyProperty], path: str) -> None:
        prices = self.edition.prices
        seen: dict[str, int] = {}
        for place, each in enumerate(properties):
            kind, at = each.kind, f"{path}.properties.{place}"
            seen[kind] = seen.get(kind, 0) + 1
            if seen[kind] > (most := prices.most.get(kind, len(properties))):
                limit = f"can be taken only {how_often(most)}" if most else f"is not allowed in {self.edition.name}"
                self.found.error(at, f"{each.label} {limit}. Remove this one.", kind)
            elif kind in prices.mastered_only and not command.mastered:
                message = f"Only something Mastered can be {each.label}. Make it Mastered, or remove the property."
                self.found.error(at, message, "mastered")
            elif kind == "quickening" and seen[kind] > 1:
                self.found.hint(at, "Quickening does not stack, so this one adds nothing. Remove it.", kind)
            if isinstance(each, Versatile):
                self.limits(command, each.properties, at)

    def stat(self, command: Command, rolls: bool, path: str, provision: bool) -> None:
        name, at = called(command, provision), f"{path}.stat"
        if provision and command.stat:
            self.error_if_bound(
                at, f"{name} is a provision, and provisions have no stat. Clear its stat.", "provisions"
            )
        elif command.stat and not rolls:
            self.found.hint(at, f"{name} rolls nothing, so it uses up no stat and this one is ignored.", "commands")
        elif rolls and not provision and not command.stat:
            meanwhile = "" if self.bound else f", or it will roll {self.fighter.stats.best.upper()}"
            self.error_if_bound(at, f"{name} rolls dice. Choose the stat that it rolls{meanwhile}.", "commands")

    def element(self, command: Command, behaviours: Sequence[Behaviour], path: str) -> None:
        at, damaging = f"{path}.element", [behaviour for behaviour in behaviours if behaviour.damage]
        if not damaging:
            # A style may still read it, as when Fire commands feed a resource.
            message = f"{called(command)} deals no damage, so no weakness or resistance answers its element."
            (self.found.judgement if self.bound else self.found.hint)(at, message, "commands")
        elif not self.edition.essential_varies and all(
            deals_damage(behaviour.action, self.edition) for behaviour in damaging
        ):
            self.error_if_bound(
                at, f"An Essential cannot carry an element in {self.edition.name}. Clear it.", "essential"
            )

    def property(self, each: AnyProperty, path: str) -> None:
        if isinstance(each, Essential):
            self.essential(each, path)
        elif isinstance(each, Empowering | Hindering):
            self.effect(each, path)
        elif isinstance(each, Stylish):
            problems = check_stylish(each.rules, self.fighter.style or Style(), path, self.edition)
            self.found.extend(problem for problem in problems if self.bound or problem.severity != "judgement")
        elif isinstance(each, Versatile):
            self.second_list(each, path)
        elif isinstance(each, Commanding):
            self.temporary(each.command, f"{path}.command")
        elif isinstance(each, Homebrew) and each.kind not in self.edition.homebrew:
            self.found.error(path, f"{self.edition.name} has no property “{each.label}”. Remove it.", "commands")

    def essential(self, each: Essential, path: str) -> None:
        if each.action not in self.edition.actions:
            actions = spell_list((action.title() for action in self.edition.actions), "or")
            message = f"{self.edition.name} has no {each.action.title()}. Choose {actions}."
            self.found.error(f"{path}.action", message, "essential")
        elif each.low and each.action not in LOW_ACTIONS and not self.edition.essential_varies:
            message = f"An Essential cannot swap to the Low Roll in {self.edition.name}. Give it its usual roll."
            self.error_if_bound(f"{path}.low", message, "essential")

    def effect(self, each: Empowering | Hindering, path: str) -> None:
        positive = isinstance(each, Empowering)
        kind, at = each.type.title(), f"{path}.condition"
        change, sign = ("bonus", "positive") if positive else ("penalty", "negative")
        fitting = self.edition.conditions.of_sign(positive)
        if bool(each.condition) == bool(each.roll):
            remedy = "Clear one of the two" if each.roll else "Choose one"
            self.found.error(at, f"{kind} gives one condition or one {change} to a roll. {remedy}.", each.type)
        elif each.condition and each.condition not in fitting:
            custom = self.fighter.style.conditions if self.fighter.style else {}
            if each.condition in custom and custom[each.condition].kind == sign:
                return
            if each.condition in self.edition.conditions or each.condition in custom:
                name, other = self.edition.term_name(each.condition), "Hindering" if positive else "Empowering"
                message = f"{name} is not a {sign} condition. Choose one that is, or use {other}."
            else:
                own = [name for name, feature in custom.items() if feature.kind == sign]
                known = spell_list([*map(self.edition.term_name, fitting), *own], "or")
                message = f"There is no condition “{each.condition}”. Create it in the style, or choose {known}."
            self.found.error(at, message, each.type)

    def second_list(self, versatile: Versatile, path: str) -> None:
        if not versatile.properties:
            message = "Versatile's second list is empty. Add a property to it, or remove Versatile."
            self.found.error(f"{path}.properties", message, "versatile")
        for place, each in enumerate(versatile.properties):
            if isinstance(each, Versatile):
                message = "A second list cannot be Versatile itself. Remove this one."
                self.found.error(f"{path}.properties.{place}", message, "versatile")

    def temporary(self, command: Command | None, path: str) -> None:
        if command is None:
            self.found.error(path, "Commanding grants a temporary command. Create it.", "commanding")
            return
        if self.bound and command.mastered:
            message = f"{called(command)} is a temporary command, and Mastered with no advancement spent on it."
            self.found.judgement(f"{path}.mastered", message, "commanding")
        if self.bound and command.mirage:
            self.found.error(f"{path}.mirage", "A temporary command cannot be Mirage. Clear the tag.", "mirage")
        self.command(command, path)

    def traps(self, command: Command, behaviour: Behaviour, path: str, provision: bool) -> None:
        """What is legal, and either needs a moderator's eye or is unlikely to do what its maker hopes."""
        name = called(command, provision)
        if (
            self.bound
            and not self.edition.rolls_may_repeat_effect
            and len({each.die for each in behaviour.hinders}) > 1
        ):
            message = f"{name} hinders with both its rolls, which {self.edition.name} leaves to the moderator."
            self.found.judgement(path, message, "commands")
        effects: list[Empowering | Hindering] = [*behaviour.empowers, *(each.effect for each in behaviour.hinders)]
        conditions = [each.condition for each in effects if each.condition]
        if len(set(conditions)) < len(conditions):
            self.found.hint(path, f"{name} applies one condition twice, and they do not stack. Change one.", "commands")
        if behaviour.extra_turns and not (
            effects or behaviour.quickening or behaviour.grants or behaviour.homebrew or "stylish" in behaviour.types
        ):
            message = f"Nothing in {name} lasts, so Lingering has nothing to extend. Add a condition, or swap it out."
            self.found.hint(path, message, "lingering")
        if behaviour.overcharged > 1 and not (behaviour.attacks and behaviour.helps):
            message = f"{name} does not reach both enemies and allies, so one Overcharged is enough. Swap the other."
            self.found.hint(path, message, "overcharged")
        low = next((each.effect for each in behaviour.hinders if each.die == "LR"), None)
        sides = low and die_for(command, self.fighter, provision)
        if low and sides and (chance := chance_on_low_roll(sides, self.edition)) < POOR_CHANCE:
            what = self.edition.term_name(low.condition) or "The penalty"
            remedy = "List it first, so that it takes the High Roll" + ("" if provision else ", or roll a larger die")
            message = f"{what} rides on the Low Roll of a d{sides} and lands {percent(chance)} of the time. {remedy}."
            self.found.hint(path, message, "hindering")
