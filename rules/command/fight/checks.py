"""Stat checks: the GM asks, and each character answers with the stat's two dice."""

from rules.command.fight.arena import Arena, Fight
from rules.command.fight.events import Asked, Checked, Withdrawn
from rules.command.fight.intents import Ask, Check, Withdraw
from rules.command.fight.rolls import Roll, stat_die
from rules.command.fight.state import Member, Request
from rules.command.terms import STATS
from rules.common.clocks import check_clock_fields, move_clock, result_clocks
from rules.common.lines import percent
from rules.common.menu import Option, pick_targets
from rules.common.options import CHECKS
from rules.common.state import Viewer
from rules.fields import Choice, Field
from rules.problems import Refusal

USUAL_DIFFICULTY = 6


def chance(sides: int, difficulty: int) -> float:
    """That the higher of two dice reaches it."""
    return 1 - (min(max(difficulty - 1, 0), sides) / sides) ** 2


def ask(fight: Fight, intent: Ask) -> None:
    if intent.stat is None:
        raise Refusal("Choose the stat to roll: STR, MAG, DEF or AGL.", "stat")
    if intent.difficulty is None:
        raise Refusal("Give the difficulty, which the higher die must reach.", "difficulty")
    success, failure = result_clocks(fight.state, intent)
    request = Request(intent.stat, intent.difficulty, intent.purpose.strip(), success, failure)
    for one in fight.play.find_some(intent.targets):
        if one.down:
            raise Refusal(f"{one.name} is knocked out.", "targets", "knock-out")
        one.add_request(request)
        fight.tell(Asked(subject=one.id, stat=request.stat, difficulty=request.difficulty, purpose=request.purpose))


def withdraw(fight: Fight, intent: Withdraw) -> None:
    for one in fight.play.find_some(intent.targets):
        if not one.asked:
            raise Refusal(f"{one.name} has not been asked for a check.", "targets")
        for request in one.drop_requests(lambda _: True):
            fight.tell(Withdrawn(subject=one.id, stat=request.stat))


def check(fight: Fight, one: Member, intent: Check) -> None:
    request = one.take_request(lambda _: True)
    if request is None:
        raise Refusal(f"The GM has not asked {one.name} for a check. A free roll needs no asking.", "actor")
    roll = Roll(fight.dice, stat_die(fight, one, request.stat))
    total = roll.take("HR").value
    success = total >= request.difficulty
    fight.tell(
        Checked(
            subject=one.id,
            stat=request.stat,
            difficulty=request.difficulty,
            purpose=request.purpose,
            dice=roll.shown(),
            total=total,
            success=success,
        )
    )
    fight.play.outcome = {"total": total, "success": success}
    move_clock(fight.play, request.success if success else request.failure, 1)


def answer_options(arena: Arena, one: Member, viewer: Viewer) -> list[Option]:
    if (request := one.asked) is None:
        return []
    stat, sides, clocks = request.stat.upper(), stat_die(arena, one, request.stat), arena.state.clocks
    stakes = (
        f"A {result} fills “{name}”."
        for result, name in (("success", request.success), ("failure", request.failure))
        if name in clocks and (viewer.gm or not clocks[name].secret)
    )
    needs = f"The higher of two dice must be {request.difficulty} or more. It takes no action."
    return [
        Option(
            f"Roll {stat}",
            Check(actor=one.id),
            "The GM asks",
            tag=f"{stat} d{sides}",
            detail=" ".join(filter(None, (request.purpose and f"{request.purpose}:", needs, *stakes))),
            odds=f"{percent(chance(sides, request.difficulty))} to succeed",
            rule="stats",
            weight="main",
            check=True,
        )
    ]


def asking_options(arena: Arena) -> list[Option]:
    able = sorted((one for one in arena.state.present() if not (one.down or one.thing)), key=lambda one: one.npc)
    who = pick_targets("Who rolls", able, many=True)
    odds = ", ".join(f"d{sides} {percent(chance(sides, USUAL_DIFFICULTY))}" for sides in (6, 8, 10, 12))
    help = f"The higher die must reach it. At {USUAL_DIFFICULTY}: {odds}."
    fields = (
        who.holding(tuple(one.id for one in able if not one.npc) or who.value),
        Field("stat", "Stat", "one", STATS[0], tuple(Choice(stat, stat.upper()) for stat in STATS)),
        Field("difficulty", "Difficulty", "number", USUAL_DIFFICULTY, help=help, low=1, high=99),
        *check_clock_fields(arena.state),
        Field("purpose", "What for", "text", extra=True),
    )
    reason = "" if able else "Nobody here can roll."
    options = [Option("Ask for a check", Ask(), CHECKS, fields, reason=reason, rule="stats", check=True)]
    if asked := [one for one in arena.state.present() if one.asked]:
        options.append(Option("Withdraw a check", Withdraw(), CHECKS, (pick_targets("From", asked, many=True),)))
    return options
