"""What each standing order calls for now. The engine's own checks say what is allowed."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any

from msgspec import Struct

from rules.command.fight import conditions, cooldown
from rules.command.fight.affinities import nullifies
from rules.command.fight.arena import Arena
from rules.command.fight.attacks import amount_of, element_shift, must_settle, why_not_covered
from rules.command.fight.intents import Check, Settle, intent_for
from rules.command.fight.kit import Kit
from rules.command.fight.moves import Move
from rules.command.fight.odds import dodge_chance
from rules.command.fight.refusals import actions_left, hp_at_stake, why_not_dodge, why_not_in_turn
from rules.command.fight.rolls import sides_of
from rules.command.fight.state import Attack, Held, Member
from rules.command.fight.turn import has_opening_rules
from rules.command.tactics import orders as o
from rules.command.tactics import style_choices
from rules.command.tactics.repertoire import repertoire_of
from rules.common.allowance import Allowance
from rules.common.intents import EndTurn, Intent
from rules.common.state import Scene, Viewer, ids_of
from rules.tactics import Order, Orders, bar_fill
from rules.triggers.warnings import warnings_for

RANK = itemgetter(0)


class Agenda:
    """A sheet's orders, sorted by when they can apply. It is worked out once, and not at each step."""

    def __init__(self, kit: Kit, orders: tuple[Order, ...]) -> None:
        self.moves = repertoire_of(kit)
        dodges = [order for order in orders if isinstance(order, o.DodgeOrder)]
        # The chance that a Dodge must beat, and the same when it faces a knock-out. With None it does not Dodge.
        self.dodge_over = min((order.over for order in dodges if order.when != "knock_out"), default=None)
        self.dire_dodge_over = min((order.over for order in dodges), default=None)
        self.takes_offers = o.StyleOrder() in orders
        self.with_action, self.without_action = (
            [(deciders[type(order)], order) for order in orders if type(order) in deciders]
            for deciders in (ACTIONS, EXTRAS)
        )


agenda_of = lru_cache(maxsize=2_000)(Agenda)


class Seen(Struct):
    """What stays the same about a combatant whom the viewer sees."""

    one: Member
    maximum: int
    knows_hp: bool


class Decider:
    """One combatant, deciding on its steps. It is `free` while it has an action left."""

    __slots__ = ("agenda", "arena", "cast", "free", "moves", "one", "orders", "viewer")

    def __init__(self, arena: Arena, one: Member, orders: Orders, viewer: Viewer) -> None:
        self.arena, self.one, self.orders, self.viewer = arena, one, orders, viewer
        self.agenda = agenda_of(arena.kit(one), tuple(orders))
        self.moves, self.free = self.agenda.moves, False
        self.cast: dict[bool, list[Seen]] = {}

    def seen(self, allied: bool) -> list[Seen]:
        """Its own side, or all the others."""
        if allied not in self.cast:
            self.cast[allied] = []
            for each in self.arena.state.present():
                if (each.side == self.one.side) == allied and self.viewer.sees(each):
                    knows_hp = self.viewer.knows_hp(each, self.arena.state.settings)
                    self.cast[allied].append(Seen(each, self.arena.kit(each).fighter.hp, knows_hp))
        return self.cast[allied]

    def next_step(self) -> Intent:
        arena, one = self.arena, self.one
        if one.asked:
            return Check(actor=one.id)
        arena.allowance = Allowance()
        free = self.free = actions_left(arena, one) > 0
        if self.orders and ((one.incoming and must_settle(one)) or has_opening_rules(arena, one)):
            return (self.dodge() if free else None) or Settle(actor=one.id)
        for decide, order in self.agenda.with_action if free else self.agenda.without_action:
            if intent := decide(self, order):
                return intent
        return EndTurn(actor=one.id)

    def can(self, move: Move) -> bool:
        if move.name in self.one.cooling and move.kind == "command":
            return False
        return not why_not_in_turn(self.arena, self.one, move)

    def first(self, moves: Iterable[Move]) -> Move | None:
        for move in moves:
            if self.can(move):
                return move
        return None

    def step(self, move: Move, targets: Sequence[Member] = (), attack: str = "") -> Intent:
        one = self.one
        ticks = style_choices.offers(self.arena, one, move) if self.agenda.takes_offers and one.styled else ()
        return intent_for(one.id, move, ids_of(targets), attack, ticks)

    def do(self, action: str) -> Intent | None:
        move = self.first(self.moves.doing[action])
        return self.step(move) if move else None

    def size(self, bearer: Member, attack: Attack) -> int:
        if attack.element and nullifies(self.arena, bearer, attack.element, self.viewer):
            return 0
        return amount_of(self.arena, bearer, attack, self.viewer)

    def biggest(self, bearer: Member, attacks: Sequence[Attack]) -> Attack:
        if len(attacks) == 1:
            return attacks[0]
        sizes = [self.size(bearer, attack) for attack in attacks]
        return attacks[sizes.index(max(sizes))]

    def faces_knock_out(self, seen: Seen) -> bool:
        one = seen.one
        return seen.knows_hp and hp_at_stake(self.arena, one, one.incoming, self.viewer) >= one.hp

    def dodge(self) -> Intent | None:
        """If any of its orders calls for one. A Dodge is not wasted on what Guard would stop anyway."""
        arena, one, viewer = self.arena, self.one, self.viewer
        if self.agenda.dire_dodge_over is None or not (move := self.first(self.moves.doing["dodge"])):
            return None
        if not (attacks := self.dodgeable()):
            return None
        at_stake = hp_at_stake(arena, one, one.incoming, viewer)
        is_dire = at_stake >= one.hp and viewer.knows_hp(one, arena.state.settings)
        if (bar := self.agenda.dire_dodge_over if is_dire else self.agenda.dodge_over) is None:
            return None
        attack = self.biggest(one, attacks)
        if (attack.riders or at_stake) and dodge_chance(arena, one, move, attack, viewer) * 100 > bar:
            return self.step(move, attack=attack.id)
        return None

    def dodgeable(self) -> list[Attack]:
        return [attack for attack in self.one.incoming if not why_not_dodge(self.arena, self.one, attack)]

    def cover(self, order: o.CoverOrder) -> Intent | None:
        one, move = self.one, None
        for seen in self.seen(allied=True):
            ally = seen.one
            if not ally.incoming or ally is one or order.whom not in ("", ally.id):
                continue
            if not (move := move or self.first(self.moves.doing["cover"])):
                return None
            if order.when == "knock_out" and not self.faces_knock_out(seen):
                continue
            if attacks := self.coverable(ally, order):
                return self.step(move, attack=self.biggest(ally, attacks).id)
        return None

    def coverable(self, ally: Member, order: o.CoverOrder) -> list[Attack]:
        """It never Covers what could knock it out in turn."""
        arena, one = self.arena, self.one
        return [
            attack
            for attack in ally.incoming
            if (attack.asked or order.when != "asked")
            and attack.cover is None
            and not why_not_covered(arena.edition, attack)
            and hp_at_stake(arena, one, [*one.incoming, attack], self.viewer) < one.hp
        ]

    def fullness(self, seen: Seen) -> float:
        one, maximum = seen.one, seen.maximum
        return 100 * one.hp / maximum if seen.knows_hp else bar_fill(one, one.hp, maximum, self.arena.state.settings)

    def hurt(self, under: int, whom: str = "") -> list[Member]:
        """The allies whom healing would help, worst first."""
        arena, hurt = self.arena, []
        for seen in self.seen(allied=True):
            ally = seen.one
            # A bar never looks emptier than it is, so the cheap test on true HP can go first.
            if (
                ally.hp * 100 < under * seen.maximum
                and whom in ("", ally.id)
                and (arena.state.settings.revival or not ally.down)
                and not arena.healing_reversed_by(ally)
                and (fullness := self.fullness(seen)) < under
            ):
                hurt.append((fullness, ally))
        return in_rank(hurt)

    def heal(self, order: o.HealOrder) -> Intent | None:
        one, best, most = self.one, None, (False, 0.0)
        commands = self.free and order.using != "provision"
        provides = order.using != "command" and one.ip and not (one.turn and one.turn.provision)
        if not (commands or provides) or not (hurt := self.hurt(order.under, order.whom)):
            return None
        for worth, move in self.moves.heals:
            if provides if move.kind == "provision" else commands:
                # IP does not come back, so a command goes before any provision.
                rating = (move.kind == "command", worth * (len(hurt) if move.behaviour.overcharged else 1))
                if rating > most and self.can(move):
                    best, most = move, rating
        return self.step(best, hurt if best.behaviour.overcharged else hurt[:1]) if best else None

    def foes(self, whom: str) -> list[Member]:
        """Those it may attack, the one it wants first."""
        arena, held = self.arena, self.one.conditions
        wanted, feared = whom, ""
        if held and (fright := arena.edition.conditions.frightening.first_in(held)):
            if fright.compels == "flee":
                return []
            feared = held[fright.id].by
        if held and (provocation := arena.edition.conditions.provoking.first_in(held)):
            wanted = held[provocation.id].by

        ranked, sign = [], -1 if whom in ("spread", "strongest") else 1
        for seen in self.seen(allied=False):
            foe = seen.one
            if foe.down:
                continue
            if seen.knows_hp:
                hp = foe.hp
                for attack in foe.incoming:
                    hp -= self.size(foe, attack)
            else:
                hp = bar_fill(foe, foe.hp, seen.maximum, arena.state.settings)
            spared = len(foe.incoming) if whom == "spread" else hp <= 0
            ranked.append(((foe.id != wanted, foe.id == feared, foe.thing, spared, sign * hp), foe))
        return in_rank(ranked)

    def open_to(self, element: str, foes: Iterable[Member]) -> list[Member]:
        return [foe for foe in foes if not nullifies(self.arena, foe, element, self.viewer)]

    def worth_against(self, foes: Iterable[Member], worth: float, element: str | None) -> float:
        return sum([worth + element_shift(self.arena, foe, element, self.viewer) for foe in foes])

    def attack(self, order: o.AttackOrder) -> Intent | None:
        best, most, foes = None, -99.0, None
        for worth, move in self.moves.attacks.get(order.using, ()):
            plain = not (move.element or move.behaviour.overcharged)
            if (plain and worth <= most) or not self.can(move):
                continue
            if not (foes := foes or self.foes(order.whom)):
                return None
            targets = foes if move.behaviour.overcharged else foes[:1]
            if move.element:
                # It spends nothing on those whom it knows that it cannot hurt.
                targets = self.open_to(move.element, targets)
                if not targets:
                    continue
            if not plain:
                worth = self.worth_against(targets, worth, move.element)
            if worth > most:
                best, most = (move, targets), worth
        if best is None or foes is None:
            return None
        move, targets = best
        cleaves = self.one.conditions and self.arena.edition.conditions.cleaving.first_in(self.one.conditions)
        if cleaves and move.behaviour.action == "strike" and not move.behaviour.overcharged:
            targets = foes[:2]
        return self.step(move, [*targets, *self.hurt(100)[:1]] if move.behaviour.healing else targets)

    def empower(self, order: o.EmpowerOrder) -> Intent | None:
        for move in self.moves.empowering:
            if self.can(move) and adds_something(move, self.one):
                sharing = self.seen(allied=True) if move.helps and move.behaviour.overcharged else ()
                return self.step(move, [seen.one for seen in sharing if not seen.one.down])
        return None

    def cleanse(self, order: o.CleanseOrder) -> Intent | None:
        one = self.one
        if not one.conditions or (order.when == "lasting" and not any(map(will_linger, one.conditions.values()))):
            return None
        if (least := conditions.lowest_cleanse(self.arena, one, self.viewer)) is None:
            return None
        move = self.first(self.moves.doing["cleanse"])
        return self.step(move) if move and least <= sides_of(self.arena, one, move) else None

    def charge(self, order: o.ChargeOrder) -> Intent | None:
        one = self.one
        if not one.cooling or (order.when == "spent" and not set(one.cooling).issuperset(self.arena.deck(one))):
            return None
        least, move = cooldown.cheapest(self.arena, one), self.first(self.moves.doing["charge"])
        return self.step(move) if move and least is not None and least <= sides_of(self.arena, one, move) else None

    def guard(self, order: o.GuardOrder) -> Intent | None:
        one = self.one
        if order.when == "wind_up" and not (self.arena.state.triggers and self.sees_wind_up()):
            return None
        if (one.turn and "guard" in one.turn.action_kinds) or (
            order.when == "hurt" and one.hp * 2 >= self.moves.kit.fighter.hp
        ):
            return None
        return self.do("guard")

    def sees_wind_up(self) -> bool:
        warnings = warnings_for(Scene(self.arena.state, self.arena.sheets), self.viewer)
        return any(each.by and each.by.side != self.one.side for each in warnings)

    def style(self, order: o.StyleOrder) -> Intent | None:
        return style_choices.press(self.arena, self.one) if self.one.styled else None


def adds_something(move: Move, one: Member) -> bool:
    behaviour = move.behaviour
    is_new = any(each.condition not in one.conditions for each in behaviour.empowers)
    return is_new or behaviour.quickening or bool(behaviour.grants)


def will_linger(held: Held) -> bool:
    return held.turns > 1 and not held.status.good


def in_rank(ranked: list[tuple[Any, Member]]) -> list[Member]:
    """Lowest rank first, and equals in turn order."""
    ranked.sort(key=RANK)
    return [one for _, one in ranked]


Deciders = dict[type[Order], Callable[[Decider, Any], Intent | None]]
# These can do something once the turn's actions are spent.
EXTRAS: Deciders = {o.HealOrder: Decider.heal, o.StyleOrder: Decider.style}
ACTIONS: Deciders = {
    **EXTRAS,
    o.CoverOrder: Decider.cover,
    o.AttackOrder: Decider.attack,
    o.EmpowerOrder: Decider.empower,
    o.CleanseOrder: Decider.cleanse,
    o.ChargeOrder: Decider.charge,
    o.GuardOrder: Decider.guard,
}
