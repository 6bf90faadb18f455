"""The odds of an action as things stand, from what one viewer may know."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.command.behaviour import HighOrLow
from rules.command.distributions import Spread, Throws, rerolled, results, spread_of, throws_of
from rules.command.fight import conditions
from rules.command.fight.actions import action_occasion
from rules.command.fight.affinities import nullifies, thresholds
from rules.command.fight.aim import Aim
from rules.command.fight.arena import Arena
from rules.command.fight.attacks import amount_of, element_shift, static_terms, wears_guard
from rules.command.fight.distributions import AttackOdds, attack_odds, split, with_extra_die
from rules.command.fight.events import Affinity
from rules.command.fight.moves import Move, Source
from rules.command.fight.rolls import capped_sum, modifiers, sides_of, sum_of, weakened_by
from rules.command.fight.state import Attack, Held, Member, Status
from rules.command.fight.style.evaluation import Firing, kind_modified, modifies_roll, sources_at, terms_for
from rules.command.fight.style.occasion import Occasion
from rules.command.fight.style.preview import known_to, phases, preview, preview_taken, rules_may_apply, trial_copy
from rules.command.style_language import DieIs, Doubles
from rules.command.styles.grammar import ABOUT_THE_OTHER, asks_about_the_other
from rules.common.lines import Term
from rules.common.state import Viewer

Case = tuple[Throws, Sequence[Firing]]
# What it costs to follow one more group of throws, in checks of a rule.
GROUP_CHECKS = 5


class Defence(Struct, frozen=True, gc=False):
    """All that an attack's odds are told about its target, so that targets with equal ones have equal odds."""

    # What the target's own rules add to the damage or take from it, and what its affinity to the element does.
    taken: tuple[Term, ...]
    shift: int
    guard: int
    buffer: int
    # The roll that each of the attack's conditions needs.
    needs: tuple[int, ...]
    # Set if it is immune to the element, or absorbs it.
    nullified: Affinity


class Forecast:
    """Every way that a roll can fall, with the style rules that would fire by themselves in each.

    It holds for all of its aim's targets unless `depends_on_target`, and then each needs one of its own.
    Once the arena's allowance is spent it leaves those rules out, and what it says must not be shown.
    """

    __slots__ = ("aim", "arena", "cases", "inflicts", "move", "one", "results", "sides", "throws", "viewer", "weakened")

    def __init__(self, arena: Arena, one: Member, move: Move, aim: Aim, viewer: Viewer) -> None:
        self.arena, self.aim, self.viewer = arena, aim, viewer
        self.results: dict[str, Spread] = {}
        sources = automatic_rules(arena, one, move, viewer) if one.styled else ()
        bearer = one
        if sources and (before := phases(sources).before):
            one = trial_copy(one)
            occasion = action_occasion(arena, one, move, aim, viewer)
            preview(arena, occasion, before)
            move = occasion.move or move
        if move.behaviour.empowers and (not aim.friends or any(each.id == one.id for each in aim.friends)):
            one = empowered(arena, one, move)
        if sources and move.kind == "provision":
            # It is paid for before any rule can look at the IP, or spend some.
            one = replace(one, ip=max(0, one.ip - move.cost))
        self.one, self.move = one, move
        self.inflicts: Sequence[Status] = inflicted_by(arena, one, move) if move.behaviour.hinders else ()
        self.sides, self.weakened = sides_of(arena, one, move), weakened_by(arena, one, move) is not None
        fixed = move.behaviour.fixed
        self.throws = throws_of(self.sides) if fixed is None else Throws((((fixed, fixed), 1.0),))
        self.cases: Sequence[Case] = ((self.throws, ()),)
        if one is not bearer and one.styled:
            sources = automatic_rules(arena, one, move, viewer)
        if sources:
            self.cases = self.styled_cases(action_occasion(arena, trial_copy(one), move, aim, viewer), sources)

    def styled_cases(self, occasion: Occasion, sources: tuple[Source, ...]) -> list[Case]:
        arena = self.arena
        occasion.sides = self.sides
        rerolls, after = phases(sources).rerolls, phases(sources).after
        branches = [(self.throws, occasion.me)]
        for source in rerolls:
            changed = rerolled if source.rule.do == "reroll" else with_extra_die
            branches = [
                (changed(group, self.sides) if fired else group, me)
                for throws, before in branches
                for group, me, fired in tried(arena, occasion, before, throws, [source])
            ]
        return [
            (group, fired) for throws, me in branches for group, _, fired in tried(arena, occasion, me, throws, after)
        ]

    def weighed(self) -> Sequence[Case]:
        """The cases, paid for once more: they are gone through for each target."""
        allowance = self.arena.allowance
        if allowance.is_spent:
            return ((self.throws, ()),)
        allowance.checks -= len(self.cases) - 1
        return self.cases

    def low(self, which: HighOrLow) -> bool:
        return self.move.takes[which == "LR"] == "LR" or self.weakened

    def modifiers(self, fired: Sequence[Firing], kind: str, bonus: int = 0) -> tuple[Term, ...]:
        if not fired:
            return modifiers(self.one, kind, self.move, bonus)
        targets = self.aim.friends if kind == "healing" else self.aim.foes
        return modifiers(self.one, kind, self.move, bonus, terms_for(fired, kind, targets[0] if targets else None))

    def result(self, kind: str, which: HighOrLow, bonus: int = 0) -> Spread:
        if kind not in self.results:
            cap = self.arena.edition.modifier_cap
            cases = [(each, capped_sum(self.modifiers(fired, kind, bonus), cap)) for each, fired in self.weighed()]
            self.results[kind] = results(tuple(cases), self.low(which))
        return self.results[kind]

    def essential(self) -> Spread:
        """The result of its basic action, where that is no attack."""
        return self.result(self.move.behaviour.action or "", self.move.behaviour.action_die)

    def defence_of(self, foe: Member) -> Defence:
        arena, move, viewer = self.arena, self.move, self.viewer
        has_rules = foe.styled and move.behaviour.damage
        styled = preview_taken(arena, trial_copy(foe), (self.one,), move, viewer) if has_rules else ()
        return Defence(
            modifiers(foe, "taken", move, styled=styled) if styled or foe.conditions or foe.auras else (),
            element_shift(arena, foe, move.element, viewer),
            0 if move.pierces else foe.guard,
            foe.shell + foe.shield,
            tuple([thresholds(arena, foe, each, viewer).inflict for each in self.inflicts]) if self.inflicts else (),
            nullifies(arena, foe, move.element, viewer) if move.element else "",
        )

    def against(self, defence: Defence) -> AttackOdds:
        edition, one, behaviour = self.arena.edition, self.one, self.move.behaviour
        damage, hinders = behaviour.damage, behaviour.hinders
        if defence.nullified:
            return AttackOdds(spread_of([(0, 1.0)]), (0.0,) * len(hinders))
        cases = [
            (
                throws,
                sum_of(static_terms(self.modifiers(fired, "damage", damage.bonus), edition.modifier_cap, defence.taken))
                + (one.breach or 0)
                if damage
                else 0,
                capped_sum(self.modifiers(fired, "inflict"), edition.modifier_cap) if hinders else 0,
            )
            for throws, fired in self.weighed()
        ]
        needs = [(self.low(each.die), least) for each, least in zip(hinders, defence.needs, strict=True)]
        wears, strips = wears_guard(edition, behaviour.action), edition.guard_strips and one.breach is None
        soaking = (defence.shift, defence.guard, defence.buffer, wears, strips)
        return attack_odds(tuple(cases), self.low(damage.die) if damage else None, tuple(needs), soaking)


def inflicted_by(arena: Arena, one: Member, move: Move) -> list[Status]:
    hinders = (each.effect for each in move.behaviour.hinders)
    return [conditions.status_given(arena, one, each.condition, each.roll, False) for each in hinders]


def automatic_rules(arena: Arena, one: Member, move: Move, viewer: Viewer) -> tuple[Source, ...]:
    """The rules that could fire unasked as it rolls."""
    if arena.allowance.is_spent or not rules_may_apply(arena, one, move):
        return ()
    occasion = Occasion("roll", one, move, rolls=move.rolls)
    # A property that a rule adds can bring a kind of roll with it, and by then this is asked again.
    return tuple(
        source
        for source in known_to(arena, viewer, one, sources_at(arena, occasion))
        if not (source.rule.offered or (modifies_roll(source.rule) and kind_modified(occasion, source.rule) is None))
    )


def depends_on_target(arena: Arena, one: Member, move: Move) -> bool:
    """Whether a roll at several can come out differently from the same roll at one of them."""
    if move.behaviour.empowers:
        return True
    rules = (
        (source.rule for source in sources_at(arena, Occasion("roll", one, move)))
        if rules_may_apply(arena, one, move)
        else ()
    )
    return any(
        not rule.offered
        and (rule.do == "add_property" or rule.scale in ABOUT_THE_OTHER or any(map(asks_about_the_other, rule.ifs)))
        for rule in rules
    )


def empowered(arena: Arena, one: Member, move: Move) -> Member:
    """As it will be once the move's Empowering has landed on it."""
    copy = trial_copy(one)
    gained = [conditions.status_given(arena, one, each.condition, each.roll, True) for each in move.behaviour.empowers]
    copy.conditions = one.conditions | {status.key: Held(status, 1) for status in gained}
    copy.styled |= conditions.bears_rules(arena, [status.key for status in gained])
    return copy


def tried(
    arena: Arena, occasion: Occasion, me: Member, throws: Throws, sources: Sequence[Source]
) -> list[tuple[Throws, Member, list[Firing]]]:
    """Run the rules once for each group of throws that they can tell apart."""
    if arena.allowance.is_spent:
        return []
    tests = tuple(test for source in sources for test in source.rule.ifs if isinstance(test, Doubles | DieIs))
    scales = {source.rule.scale for source in sources}
    rolled = occasion.move is None or occasion.move.behaviour.fixed is None
    trials = []
    for group in split(throws, tests, "hr" in scales, "lr" in scales, occasion.sides):
        arena.allowance.checks -= GROUP_CHECKS
        trial = replace(occasion, me=trial_copy(me, next_turn=False), faces=group.chances[0][0] if rolled else None)
        trials.append((group, trial.me, preview(arena, trial, sources)))
    return trials


def dodge_chance(arena: Arena, one: Member, move: Move, attack: Attack, viewer: Viewer) -> float:
    forecast = Forecast(arena, one, move, Aim([], [], attack=attack), viewer)
    return forecast.essential().at_least(amount_of(arena, one, attack, viewer) + 1)


def cooldown_chance(dice: int, sides: int, cost: int, bonus: int) -> float:
    miss = min(max(cost - bonus - 1, 0), sides) / sides
    return 1 - miss**dice
