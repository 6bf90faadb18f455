"""Whom an action is aimed at, and which attack it answers."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct

from rules.command.conditions import Condition
from rules.command.fight.arena import Arena, Fight
from rules.command.fight.attacks import why_not_covered
from rules.command.fight.moves import TENT, Move
from rules.command.fight.refusals import why_not_counter, why_not_dodge
from rules.command.fight.state import Attack, Member, Wound
from rules.problems import Refusal

Answerable = TypeVar("Answerable", Attack, Wound)


class Aim(Struct):
    foes: list[Member]
    friends: list[Member]
    # Cleave's secondary target.
    cleaved: Member | None = None
    # The attack that it answers, and the ally that it Covers.
    attack: Attack | None = None
    wound: Wound | None = None
    covered: Member | None = None

    def everyone(self) -> list[Member]:
        if self.cleaved is None and self.covered is None:
            return self.foes + self.friends
        return [*self.foes, *filter(None, (self.cleaved, self.covered)), *self.friends]


def take_aim(fight: Fight, one: Member, move: Move, targets: tuple[str, ...], attack: str) -> Aim:
    """Sorts those named into friends and foes. `check_aim` judges them, once a style has had its say."""
    aim = Aim([], [])
    for each in fight.play.find_all(targets) if targets else ():
        (aim.friends if each.side == one.side or move.only_heals else aim.foes).append(each)
    if move.behaviour.action in NOTHING_TO_ANSWER:
        find_answered(fight, one, move, aim, attack)
    elif attack:
        raise Refusal(f"{move.name} does not answer an attack.", "attack", move.topic)
    if aim.friends and not move.helps and not move.behaviour.attacks:
        # Naming the actor, or the ally that it Covers, only says what is so anyway.
        aim.friends = without(aim.friends, one, aim.covered)
    return aim


def without(some: Sequence[Member], *left_out: Member | None) -> list[Member]:
    return [each for each in some if all(each is not other for other in left_out)]


def find_answered(fight: Fight, one: Member, move: Move, aim: Aim, id: str) -> None:
    match move.behaviour.action:
        case "dodge":
            aim.attack = choose({each.id: (each, why_not_dodge(fight, one, each)) for each in one.incoming}, id, move)
        case "cover":
            find_covered(fight, one, move, aim, id)
        case "counterattack":
            wounds = one.turn.wounds if one.turn else ()
            aim.wound = choose({each.id: (each, why_not_counter(fight, each)) for each in wounds}, id, move)
            attacker = fight.state.combatants[aim.wound.by]
            aim.foes = [attacker, *without(aim.foes, attacker)]


NOTHING_TO_ANSWER = {
    "dodge": "No such attack is incoming.",
    "cover": "No such attack is incoming at another ally.",
    "counterattack": "Only an attack that cost HP as this turn settled can be Counterattacked.",
}


def choose(candidates: dict[str, tuple[Answerable, str]], id: str, move: Move) -> Answerable:
    """Each candidate comes with why it cannot be answered. Where only one can be, it need not be named."""
    action = move.behaviour.action or ""
    if not id:
        open_to_it = [key for key, (_, why) in candidates.items() if not why]
        if len(open_to_it) > 1:
            raise Refusal("Say which attack.", "attack", action)
        id = next(iter(open_to_it or candidates), "")
    if id not in candidates:
        raise Refusal(NOTHING_TO_ANSWER[action], "attack", action)
    found, why = candidates[id]
    if why:
        raise Refusal(why, "attack", action)
    return found


def find_covered(fight: Fight, one: Member, move: Move, aim: Aim, id: str) -> None:
    allies = aim.friends if aim.friends and not (id or move.helps) else fight.allies(one)
    candidates = [each for each in allies if each is not one and fight.play.by.sees(each)]
    attacks = {
        attack.id: (attack, why_not_covered(fight.edition, attack)) for each in candidates for attack in each.incoming
    }
    aim.attack = choose(attacks, id, move)
    aim.covered = next(each for each in candidates if aim.attack in each.incoming)


def cleaves_by(arena: Arena, one: Member, move: Move) -> Condition | None:
    """The condition that gives its Strike a second target. The move itself may be about to bring it."""
    if move.behaviour.action != "strike":
        return None
    cleaving = arena.edition.conditions.cleaving
    return cleaving.first_in(one.conditions) or cleaving.first_in([each.condition for each in move.behaviour.empowers])


def check_aim(arena: Arena, one: Member, move: Move, aim: Aim) -> None:
    behaviour = move.behaviour
    if aim.foes and not behaviour.attacks:
        raise Refusal(f"{move.name} cannot be aimed at an enemy.", "targets", move.topic)
    if aim.friends and not move.helps:
        raise Refusal(f"{move.name} cannot be aimed at an ally.", "targets", move.topic)
    if behaviour.attacks and not aim.foes:
        raise Refusal(f"Choose an enemy for {move.name}.", "targets", move.topic)
    for each in aim.foes:
        if each.down:
            raise Refusal(f"{each.name} is knocked out and cannot be attacked.", "targets", "knock-out")
    if move.helps and not aim.friends:
        aim.friends = [one]
    for each in aim.friends:
        if each.down and not behaviour.healing and move.generic != TENT:
            raise Refusal(f"{each.name} is knocked out, and only healing can help.", "targets", "knock-out")
    if len(aim.foes) + len(aim.friends) < 2 or move.generic == TENT:
        return
    crowds = crowds_of(one, aim.foes, aim.friends)
    cleave = cleaves_by(arena, one, move)
    cleaves = cleave and (cleave.id in one.conditions or one in aim.friends)
    if crowds > behaviour.overcharged and len(aim.foes) == 2 and cleaves:
        aim.cleaved = aim.foes.pop()
        crowds -= 1
    if crowds > behaviour.overcharged:
        raise Refusal(too_many(move), "targets", "overcharged")


def crowds_of(one: Member, foes: Sequence[Member], friends: Sequence[Member]) -> int:
    """How many Overcharged it takes to reach them all. Healing that names enemies counts them as a group."""
    strangers = len([each for each in friends if each.side != one.side])
    groups = (len(foes) + strangers > 1) + (len(friends) - strangers > 1)
    return max(groups, len(friends) > 1)


def too_many(move: Move) -> str:
    if move.behaviour.overcharged:
        return f"{move.name} can reach several enemies or several allies, but not both."
    reach = "one enemy and one ally" if move.behaviour.attacks and move.helps else "one target"
    return f"{move.name} reaches only {reach}."
