"""A moment at which style rules may fire, and whether a rule's ifs hold at it."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from rules.command import style_language as words
from rules.command.fight.arena import Arena
from rules.command.fight.conditions import PHOENIX, QUICK, granted_by, status_named
from rules.command.fight.moves import Move
from rules.command.fight.rolls import Roll
from rules.command.fight.state import Held, Member
from rules.command.fight.style import history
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


class Occasion(Struct):
    when: Moment
    me: Member
    move: Move | None = None
    others: Sequence[Member] = ()
    picks: Picks = NO_PICKS
    # Of my own action: those whom it attacks and helps, and the kinds of roll that it makes.
    foes: Sequence[Member] = ()
    friends: Sequence[Member] = ()
    covered: Member | None = None
    rolls: Sequence[str] = ()
    # HR and LR, and the roll itself where it is a real one.
    faces: tuple[int, int] | None = None
    roll: Roll | None = None
    sides: int = 0
    # What the action, the attack or the happening came to, in the words of `Tally`.
    counts: Mapping[str, int] = {}
    # The condition that a happening is about.
    held: Held | None = None
    # The targets of somebody else's action.
    aimed_at: Sequence[Member] = ()
    # Of an attack: whether it deals damage, how it came out, and the conditions that its target fell with.
    damaging: bool = False
    outcomes: frozenset[str] = frozenset()
    fell_with: Mapping[str, Mapping[str, Held]] = {}
    # Who made an attack on an ally or caused a happening, and the target whose own turn is settling the attack.
    attackers: Sequence[Member] = ()
    settling: Member | None = None
    # A forecast goes by what this viewer knows.
    viewer: Viewer = GM
    # The moments at which a rule has set a resource outright, and whose it was.
    resources_set: tuple[tuple[Moment, str], ...] = ()

    def conditions_of(self, one: Member) -> Mapping[str, Held]:
        return self.fell_with.get(one.id, one.conditions)


def compare(value: float, how: Comparison, number: int) -> bool:
    if how in ("odd", "even"):
        return value % 2 == (how == "odd")
    return value >= number if how == "at_least" else value <= number if how == "at_most" else value == number


def in_sight(me: Member, among: Iterable[Member]) -> list[Member]:
    """A player's rule cannot find the hidden, or its cost and its log line would give them away."""
    return [each for each in among if not each.hidden or each.id == me.id or me.npc]


def is_true_condition(key: str) -> bool:
    """Quick, Commanding, Phoenix Down and a resource's value are only timed like conditions."""
    return key not in (QUICK.key, PHOENIX.key, words.TIMED_VALUE) and not granted_by(key)


def matching(arena: Arena, owner: Member, held: Mapping[str, Held], name: str, mine: bool = False) -> list[str]:
    """The keys of those conditions that a rule's word for one names, oldest first."""
    if mine:
        held = {key: each for key, each in held.items() if each.by == owner.id}
    if not held:
        return []
    if name in (words.ANY_NEGATIVE, words.ANY_POSITIVE):
        good = name == words.ANY_POSITIVE
        return [key for key, each in held.items() if each.status.good == good and is_true_condition(key)]
    key = name if name == words.TIMED_VALUE else status_named(arena, owner, name).key
    return [key] if key in held else []


def has(arena: Arena, occasion: Occasion, owner: Member, one: Member, name: str, mine: bool = False) -> bool:
    if name == words.GUARDING:
        return one.guard > 0
    return bool(matching(arena, owner, occasion.conditions_of(one), name, mine))


def tally(arena: Arena, occasion: Occasion, other: Member | None, count: words.Tally) -> int:
    me = occasion.me
    match count:
        case "conditions" | "their_positives" | "my_negatives" | "my_positives":
            one = me if count.startswith("my") else other
            held = occasion.conditions_of(one).items() if one else ()
            return sum(each.status.good == count.endswith("positives") and is_true_condition(key) for key, each in held)
        case "cooling":
            # A command goes on cooldown only once it has been used.
            at_hand = {occasion.move.name} if occasion.when == "roll" and occasion.move else set()
            return len(set(me.cooling).intersection(arena.deck(me)) - at_hand)
        case "spare_healing":
            return occasion.counts.get(f"{count} {other.id}", 0) if other else 0
        case "ip":
            return me.ip
        case "missing_hp":
            return (arena.kit(me).fighter.hp - me.hp) // 10
        case "incoming":
            return len(me.incoming)
        case "allies" | "fallen":
            return sum(each.id != me.id and each.down == (count == "fallen") for each in in_sight(me, arena.allies(me)))
        case "enemies":
            return len(in_sight(me, arena.enemies(me)))
    return occasion.counts.get(count, 0)


def did_earlier(arena: Arena, occasion: Occasion, other: Member | None, test: words.Earlier) -> bool:
    me, cast = occasion.me, arena.state.combatants

    def is_meant(word: str, one: Member) -> bool:
        return other is not None and one.id == other.id if word == "other" else word == parties(me, me, one)[0]

    attackers = {
        "hit": [me],
        "incoming": occasion.others,
        "attacked": occasion.others,
        "ally_attacked": occasion.attackers,
    }
    settling = [each.id for each in attackers.get(occasion.when, ())]
    for one in in_sight(me, (each for each in cast.values() if each.history and is_meant(test.who, each))):
        arena.allowance.checks -= len(one.history)
        for past in one.history:
            reached = test.whom == "anyone" or (past.target and is_meant(test.whom, cast[past.target]))
            if reached and history.is_like(past, test, occasion.move, arena.state.round, one.id in settling):
                return True
    return False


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
    if isinstance(test, words.MoveTest):
        return move is not None and move.fits(test)
    match test:
        case words.OutcomeIs():
            return test.outcome in occasion.outcomes
        case words.ResourceIs():
            return compare(owner.resource, test.compare, test.number)
        case words.Remembers():
            return bool(owner.remembered) and (
                not test.matches or (move is not None and move.element == owner.remembered)
            )
        case words.ConditionIs():
            held = {occasion.held.status.key: occasion.held} if occasion.held else {}
            return bool(matching(arena, owner, held, test.condition, test.mine))
        case words.CausedBy() | words.AimedAt():
            among = occasion.attackers if isinstance(test, words.CausedBy) else occasion.aimed_at
            return is_among(test.party, me, owner, among)
        case words.Earlier():
            return did_earlier(arena, occasion, other, test)
        case words.CountIs():
            return compare(tally(arena, occasion, other, test.count), test.compare, test.number)
        case words.HasCondition():
            who = me if test.who == "me" else other
            return who is not None and has_any(arena, occasion, owner, who, test)
        case words.HpIs():
            who = me if test.who == "me" else other
            return who is not None and compare(who.hp * 100, test.compare, arena.kit(who).fighter.hp * test.percent)
        case words.OtherIs():
            return other is not None and test.party in parties(me, owner, other)
        case words.Did():
            return did(occasion, test)
        case words.SameTarget():
            attacked = me.attacked_last_turn if test.last_turn else me.last_targets
            return occasion.when in ("roll", "acted") and other is not None and other.id in attacked
        case words.Doubles() | words.DieIs():
            return occasion.faces is not None and faces_show(test, *occasion.faces, occasion.sides)
        case words.ActionsTaken():
            at_hand = occasion.when in ("roll", "acted") and move is not None and move.kind != "provision"
            return compare((len(me.turn.actions) if me.turn else 0) + at_hand, test.compare, test.number)
        case words.RoundIs():
            return compare(max(1, arena.state.round), test.compare, test.number)


def is_among(party: str, me: Member, owner: Member, among: Iterable[Member]) -> bool:
    return any(party in parties(me, owner, each) for each in in_sight(me, among))


def has_any(arena: Arena, occasion: Occasion, owner: Member, one: Member, test: words.HasCondition) -> bool:
    return any(has(arena, occasion, owner, one, name, test.mine) for name in (test.condition, *test.others))


def did(occasion: Occasion, test: words.Did) -> bool:
    me = occasion.me
    this_turn = me.turn.action_kinds if me.turn and test.span != "last_turn" else ()
    # An attack mostly settles after the turn that made it, which is the one that the rule means.
    last_turn = me.last_action_kinds if test.span != "this_turn" or (occasion.when == "hit" and not me.turn) else ()
    return not set(test.actions).isdisjoint((*this_turn, *last_turn))


def faces_show(test: words.Doubles | words.DieIs, hr: int, lr: int, sides: int) -> bool:
    if isinstance(test, words.Doubles):
        return hr == lr
    shown, most = {"hr": (hr, sides), "lr": (lr, sides), "sum": (hr + lr, 2 * sides), "gap": (hr - lr, sides - 1)}[
        test.die
    ]
    return shown == most if test.compare == "highest" else compare(shown, test.compare, test.number)


def parties(me: Member, owner: Member, other: Member) -> tuple[str, ...]:
    side = "enemy" if other.side != me.side else "ally" if other.id != me.id else "me"
    return (side, "owner") if other.id == owner.id else (side,)
