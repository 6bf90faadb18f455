"""Conditions, and the effects that are timed like them: landing, cleansing and running out."""

from collections.abc import Iterable, Sequence

from rules.command.conditions import Condition
from rules.command.editions import ORDINARY
from rules.command.fight.affinities import affinity, show_affinity, term_of, thresholds
from rules.command.fight.arena import GRANT, Arena, Fight, Happening
from rules.command.fight.events import Affinity, Ended, Gained, Unaffected, Withstood
from rules.command.fight.moves import Move
from rules.command.fight.rolls import NEXT, waiting_for
from rules.command.fight.state import Held, Member, Rider, Status
from rules.command.style_language import TIMED_VALUE
from rules.command.terms import ROLL_KINDS
from rules.common.lines import Term
from rules.common.state import GM, Viewer
from rules.names import fold, named

ROLL_MODIFIER = 2
CLEANSED_AT_ONCE = 2
# Starts the key of a style's own condition, which goes on with its owner's id and its feature's place.
CUSTOM = "own:"
ROLL_LABELS = {
    "damage": "damage",
    "healing": "healing",
    "cooldown": "cooldown",
    "inflict": "inflicting",
    "taken": "damage taken",
    "any": "to rolls",
    "received": "healing received",
    "dice": "dice size",
}

QUICK = Status("quick", "Quick", True)
PHOENIX = Status("phoenix-down", "Phoenix Down", True)


def status_of(condition: Condition) -> Status:
    return Status(condition.id, condition.name, condition.positive)


def standard_statuses(arena: Arena) -> list[Status]:
    return [status_of(each) for each in arena.edition.conditions.values()]


def bears_rules(arena: Arena, keys: Iterable[str]) -> bool:
    for key in keys:  # noqa: SIM110 - it is asked several times a step, and a generator takes twice as long
        # `in` rules most keys out for less than `startswith` costs.
        if key in arena.edition.conditions.with_rules or (CUSTOM in key and key.startswith(CUSTOM)):
            return True
    return False


def modifier_status(roll: str, amount: int, once: bool = False) -> Status:
    """A bonus or a penalty to one kind of roll, or with `once` to the next. The key holds it all, as in "dodge+2"."""
    label = ROLL_LABELS.get(roll) or roll.title()
    name = f"{'+' if amount > 0 else '−'}{abs(amount)} {label}{', once' * once}"
    return Status(f"{NEXT * once}{roll}{amount:+}", name, (amount > 0) != (roll == "taken"))


MODIFIERS = tuple(modifier_status(roll, sign * ROLL_MODIFIER) for sign in (1, -1) for roll in ROLL_KINDS)


def grant_status(command: str) -> Status:
    return Status(GRANT + command, "Commanding", True)


def granted_by(key: str) -> str:
    """The command that a Commanding effect gives. Empty for any other condition."""
    return key.removeprefix(GRANT) if key.startswith(GRANT) else ""


def custom_statuses(arena: Arena, owner: Member) -> list[Status]:
    customs = arena.kit(owner).customs.items()
    return [Status(f"{CUSTOM}{owner.id}:{place}", each.name, each.kind == "positive") for place, each in customs]


def status_named(arena: Arena, owner: Member, name: str, good: bool = False) -> Status:
    """A standard condition, or one of the owner's own. Any other name is a label with no rules."""
    if standard := arena.edition.conditions.by_id.get(arena.edition.term_id(name)):
        return status_of(standard)
    if name == QUICK.key:
        return QUICK
    if form := arena.kit(owner).forms.get(fold(name)):
        return Status(f"{CUSTOM}{owner.id}:-{fold(name)}", form, True)
    own = {each.name: each for each in custom_statuses(arena, owner)}
    meant = named(name, own)
    return own[meant] if meant else Status(f"{CUSTOM}{owner.id}:-{fold(name)}", name, good)


def status_given(arena: Arena, owner: Member, condition: str, roll: str | None, good: bool) -> Status:
    """What an Empowering or a Hindering gives."""
    if roll and not condition:
        return modifier_status(roll, ROLL_MODIFIER if good else -ROLL_MODIFIER)
    return status_named(arena, owner, condition or ("Empowered" if good else "Hindered"), good)


def hold(fight: Fight, one: Member, status: Status, turns: int, by: str = "", counted: bool = False) -> Held:
    """Applied again it does not stack: whichever would outlast the other stands."""
    one.styled |= bears_rules(fight, [status.key])
    held = one.conditions.get(status.key)
    if held is None:
        held = one.conditions[status.key] = Held(status, turns, counted, by)
        fight.note(Happening("gains", one, by, held=held))
        return held
    after_this_turn = max(held.turns - held.counted, turns - counted)
    held.counted |= counted
    held.turns = after_this_turn + held.counted
    held.by = by or held.by
    return held


def outlasting(one: Member, status: Status, turns: int, counted: bool) -> int:
    """The turns left of the same condition, where it would outlast this one anyway."""
    held = one.conditions.get(status.key)
    return held.turns if held and held.turns - held.counted > turns - counted else 0


def give(
    fight: Fight, one: Member, status: Status, turns: int, by: Member, cause: str = "", counted: bool = False
) -> None:
    """At once and with no roll. The fallen hold no conditions."""
    if one.down:
        return
    if not status.good and affinity(fight, one, term_of(fight, status)) == "immune":
        fight.tell(Withstood(subject=one.id, status=status, affinity=shown_by(fight, one, status, True)))
        return
    if status.key.startswith(NEXT):
        turns, counted = 0, False
    kept = outlasting(one, status, turns, counted)
    hold(fight, one, status, turns, by.id, counted)
    fight.tell(Gained(subject=one.id, other=by.id, status=status, turns=turns, kept=kept, cause=cause))


def inflict(fight: Fight, one: Member, rider: Rider, turns: int, by: str, counted: bool) -> bool:
    status = rider.status
    lands = rider.total >= thresholds(fight, one, status).inflict
    shown = shown_by(fight, one, status, lands != (rider.total >= ORDINARY.inflict))
    if lands:
        kept = outlasting(one, status, turns, counted)
        hold(fight, one, status, turns, by, counted)
        fight.tell(Gained(subject=one.id, other=by, status=status, turns=turns, kept=kept, affinity=shown))
    else:
        fight.tell(Withstood(subject=one.id, status=status, total=rider.total, affinity=shown))
    return lands


def shown_by(fight: Fight, one: Member, status: Status, made_the_difference: bool) -> Affinity:
    return show_affinity(fight, one, term_of(fight, status)) if made_the_difference else ""


def end(fight: Fight, one: Member, key: str, cause: str = "", shown: Affinity = "", by: str = "") -> None:
    fight.tell(Ended(subject=one.id, status=one.conditions[key].status, cause=cause, affinity=shown))
    remove(fight, one, key, by)


def remove(fight: Fight, one: Member, key: str, by: str = "") -> None:
    fight.note(Happening("loses", one, by, held=one.conditions.pop(key)))
    undo_effect(fight, one, key)


def use_up(fight: Fight, one: Member, kind: str, move: Move | None = None) -> list[Term]:
    """End the modifiers that waited for this roll, and give what they add to it."""
    terms = []
    for key, amount in waiting_for(one, kind, move).items():
        remove(fight, one, key)
        terms.append(Term(amount, "bonus" if amount > 0 else "penalty"))
    return terms


def end_all(fight: Fight, one: Member) -> None:
    # A new dict, so that whoever holds the old one can still see what it fell with.
    lost, one.conditions = one.conditions, {}
    for key, held in lost.items():
        fight.note(Happening("loses", one, held=held, fell_with=lost))
        undo_effect(fight, one, key)


def undo_effect(fight: Fight, one: Member, key: str) -> None:
    """A timed value goes back to the start. A temporary command starts ready the next time that it is given."""
    if key == TIMED_VALUE:
        one.resource = fight.kit(one).starting_resource
    name = granted_by(key)
    if name in one.cooling and name not in fight.kit(one).fighter.commands:
        one.cooling.remove(name)


def expire(fight: Fight, one: Member) -> None:
    for key, held in list(one.conditions.items()):
        if held.counted:
            held.counted = False
            held.turns -= 1
            if not held.turns:
                run_out(fight, one, key)


def run_out(fight: Fight, one: Member, key: str, cause: str = "") -> None:
    held = one.conditions[key]
    end(fight, one, key, cause)
    fight.note(Happening("runs_out", one, held.by, held=held))


def cleansable(arena: Arena, one: Member, prefer: Sequence[str] = ()) -> list[Status]:
    """In the order that a Cleanse tries them: those preferred, good ones too, then the oldest negative ones."""
    held = [each.status for key, each in one.conditions.items() if not granted_by(key)]
    wanted = [status for name in prefer for status in held if is_called(arena, status, name)]
    return list(dict.fromkeys((*wanted, *(status for status in held if not status.good))))


def is_called(arena: Arena, status: Status, name: str) -> bool:
    return status.key == arena.edition.term_id(name) or status.name.casefold() == name.strip().casefold()


def lowest_cleanse(arena: Arena, one: Member, viewer: Viewer = GM) -> int | None:
    """The least roll that would end something."""
    if not one.conditions:
        return None
    return min((thresholds(arena, one, status, viewer).cleanse for status in cleansable(arena, one)), default=None)


def cleanse(fight: Fight, one: Member, total: int, prefer: Sequence[str], cause: str, by: str) -> None:
    candidates = cleansable(fight, one, prefer)
    if not candidates:
        fight.tell(Unaffected(subject=one.id, why="nothing_to_cleanse"))
    ended = 0
    for status in candidates:
        lifts = total >= thresholds(fight, one, status).cleanse
        shown = shown_by(fight, one, status, lifts != (total >= ORDINARY.cleanse))
        if lifts:
            end(fight, one, status.key, cause, shown, by)
            ended += 1
        else:
            fight.tell(Withstood(subject=one.id, status=status, total=total, affinity=shown, cleansing=True))
        if ended == CLEANSED_AT_ONCE:
            return
