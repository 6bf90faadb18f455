"""A moment at which style rules may fire, and whether a rule's ifs hold at it."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from rules import names
from rules.command import style_language as words
from rules.command.fight.arena import Arena
from rules.command.fight.conditions import PHOENIX, QUICK, granted_by, status_named
from rules.command.fight.moves import Move
from rules.command.fight.rolls import Roll
from rules.command.fight.state import Held, Member
from rules.command.style_language import AnyIf, Comparison, Moment
from rules.common.board import BANDS
from rules.common.state import GM, Viewer


class Picks(Struct, frozen=True):
    """What the player chose beforehand. `ticks` has each offered rule's key, and what to spend on it."""

    ticks: Mapping[str, int] = {}
    ally: Member | None = None
    enemy: Member | None = None
    value: int | None = None


NO_PICKS = Picks()
MoveTest = words.ActionIs | words.NameIs | words.StatIs | words.ElementIs | words.PropertyIs


class Occasion(Struct):
    when: Moment
    me: Member
    move: Move | None = None
    others: Sequence[Member] = ()
    picks: Picks = NO_PICKS
    # Of my own action: those whom it attacks and helps, and the kinds of roll that it makes.
    foes: Sequence[Member] = ()
    friends: Sequence[Member] = ()
    rolls: Sequence[str] = ()
    # HR and LR, and the roll itself where it is a real one.
    faces: tuple[int, int] | None = None
    roll: Roll | None = None
    # Of an attack: whether it deals damage, how it came out, and the conditions that its target fell with.
    damaging: bool = False
    outcomes: frozenset[str] = frozenset()
    lost: int = 0
    fell_with: Mapping[str, Mapping[str, Held]] = {}
    # Who made an attack on an ally, and the target whose own turn is settling the attack.
    attackers: Sequence[Member] = ()
    settling: Member | None = None
    # A forecast goes by what this viewer knows.
    viewer: Viewer = GM
    # The moments at which a rule has set a resource outright, and whose it was.
    resources_set: tuple[tuple[Moment, str], ...] = ()

    def conditions_of(self, one: Member) -> Mapping[str, Held]:
        return self.fell_with.get(one.id, one.conditions)


def compare(value: float, how: Comparison, number: int) -> bool:
    return value >= number if how == "at_least" else value <= number if how == "at_most" else value == number


def is_true_condition(key: str) -> bool:
    """Quick, Commanding and Phoenix Down are only timed like conditions."""
    return key not in (QUICK.key, PHOENIX.key) and not granted_by(key)


def matching(arena: Arena, owner: Member, held: Mapping[str, Held], name: str) -> list[str]:
    """The keys of those conditions that a rule's word for one names, oldest first."""
    if not held:
        return []
    if name in (words.ANY_NEGATIVE, words.ANY_POSITIVE):
        good = name == words.ANY_POSITIVE
        return [key for key, each in held.items() if each.status.good == good and is_true_condition(key)]
    key = QUICK.key if name == words.QUICK else status_named(arena, owner, name).key
    return [key] if key in held else []


def has(arena: Arena, occasion: Occasion, owner: Member, one: Member, name: str) -> bool:
    if name == words.GUARDING:
        return one.guard > 0
    return bool(matching(arena, owner, occasion.conditions_of(one), name))


def holds(arena: Arena, occasion: Occasion, owner: Member, other: Member | None, test: AnyIf) -> bool:
    if (
        occasion.viewer is not GM
        and other
        and isinstance(test, words.HpIs | words.HasCondition)
        and test.who == "other"
    ):
        # A forecast counts only on what the viewer can be sure of.
        if not occasion.viewer.sees(other):
            return False
        if isinstance(test, words.HpIs) and not occasion.viewer.knows_hp(other, arena.state.settings):
            return all(compare(end, test.compare, test.percent) != test.negated for end in band_of(arena, other))
    return is_true(arena, occasion, owner, other, test) != test.negated


def band_of(arena: Arena, one: Member) -> tuple[float, float]:
    """The least and the greatest percentage of HP that the board leaves possible."""
    tops = [top for top, _ in BANDS] if arena.state.settings.enemy_hp == "band" else [0.0, 1.0]
    place = next(place for place, top in enumerate(tops) if one.hp <= top * arena.kit(one).fighter.hp)
    return min(100.0, 100 * tops[place - 1] + 0.001) if place else 0.0, 100 * tops[place]


def is_true(arena: Arena, occasion: Occasion, owner: Member, other: Member | None, test: AnyIf) -> bool:
    me, move = occasion.me, occasion.move
    match test:
        case words.ActionIs() | words.NameIs() | words.StatIs() | words.ElementIs() | words.PropertyIs():
            return move is not None and fits(move, test)
        case words.ResourceIs():
            return compare(owner.resource, test.compare, test.number)
        case words.OutcomeIs():
            return test.outcome in occasion.outcomes
        case words.HasCondition():
            who = me if test.who == "me" else other
            return who is not None and has(arena, occasion, owner, who, test.condition)
        case words.HpIs():
            who = me if test.who == "me" else other
            return who is not None and compare(who.hp * 100, test.compare, arena.kit(who).fighter.hp * test.percent)
        case words.OtherIs():
            return other is not None and test.party in parties(me, owner, other)
        case words.Did():
            this_turn = me.turn.action_kinds if me.turn and test.span != "last_turn" else ()
            # An attack mostly settles after the turn that made it, which is the one that the rule means.
            last_turn = (
                me.last_action_kinds if test.span != "this_turn" or (occasion.when == "hit" and not me.turn) else ()
            )
            return any(kind in this_turn or kind in last_turn for kind in test.actions)
        case words.SameTarget():
            return occasion.when in ("roll", "acted") and other is not None and other.id in me.last_targets
        case words.Doubles() | words.DieIs():
            return occasion.faces is not None and faces_show(test, *occasion.faces)
        case words.ActionsTaken():
            at_hand = occasion.when in ("roll", "acted") and move is not None and move.kind != "provision"
            return compare((len(me.turn.actions) if me.turn else 0) + at_hand, test.compare, test.number)
        case words.RoundIs():
            return compare(max(1, arena.state.round), test.compare, test.number)


def fits(move: Move, test: MoveTest) -> bool:
    match test:
        case words.ActionIs():
            return any(kind in move.action_kinds for kind in test.actions)
        case words.NameIs():
            return names.key(move.name) == names.key(test.name)
        case words.StatIs():
            return move.stat in test.stats
        case words.ElementIs():
            return move.element in test.elements
        case words.PropertyIs():
            return move.kind != "basic" and test.property in move.behaviour.types


def asks_about_the_other(test: AnyIf) -> bool:
    if isinstance(test, words.HasCondition | words.HpIs):
        return test.who == "other"
    return isinstance(test, words.OtherIs | words.SameTarget)


def faces_show(test: words.Doubles | words.DieIs, hr: int, lr: int) -> bool:
    if isinstance(test, words.Doubles):
        return hr == lr
    return compare(hr if test.die == "hr" else lr, test.compare, test.number)


def parties(me: Member, owner: Member, other: Member) -> tuple[str, ...]:
    side = "enemy" if other.side != me.side else "ally" if other.id != me.id else "me"
    return (side, "owner") if other.id == owner.id else (side,)
