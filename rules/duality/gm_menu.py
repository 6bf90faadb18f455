"""What the Keymaster can do now."""

from collections.abc import Iterable, Iterator

from rules.common.clocks import check_clock_fields
from rules.common.menu import Option, pick_targets
from rules.common.state import Scene
from rules.duality import menu
from rules.duality.goal import WORLDS, spell_goal
from rules.duality.intents import Allow, Ask, Hinder, Refuse, Reward, Travel, Withdraw
from rules.duality.keymaster import MOST_REWARD
from rules.duality.state import OpenRoll, Traveller, UnaskedRoll
from rules.duality.tipper_costs import overspent
from rules.duality.wording import aside, spell_spending
from rules.fields import Choice, Field
from rules.names import key

WAITING = "Waiting on you"


def gm_options(scene: Scene[Traveller]) -> Iterator[Option]:
    present = sorted(scene.state.present(), key=lambda one: one.npc)
    nobody = "" if present else "Nobody has joined yet."
    for one in present:
        if one.roll:
            yield from answers(one, one.roll)
    yield Option(
        "Ask for a roll", Ask(), "Rolls", asking(scene, present), reason=nobody, rule="rolls", weight="main", check=True
    )
    if asked := [one for one in present if one.asked]:
        yield Option("Withdraw a request", Withdraw(), "Rolls", tuple(withdrawing(asked)), rule="rolls")
    yield from (say_on(one, one.unasked) for one in present if one.unasked)
    for world, name in WORLDS.items():
        elsewhere = [one for one in present if one.world != world]
        reason = nobody or ("" if elsewhere else f"Everyone is in {name}.")
        who = pick_targets("Who travels", elsewhere, many=True)
        yield Option(f"Travel to {name}", Travel(world=world), "Story", (who,), reason=reason, rule="worlds")
    amounts = tuple(Choice(str(amount), str(amount)) for amount in range(1, MOST_REWARD + 1))
    fields = (pick_targets("Who earned it", present, many=True), Field("tippers", "Tippers", "one", "1", amounts))
    yield Option("Reward", Reward(), "Story", fields, reason=nobody, rule="tippers")


def answers(one: Traveller, roll: OpenRoll) -> Iterator[Option]:
    facts = f"The die shows {roll.die}, and must be {spell_goal(roll.goal.world, roll.goal.mark)}."
    who = (one.id,)
    if roll.unseen:
        label = f"Tip {one.name}'s die, or pass"
        yield Option(label, Hinder(targets=who), WAITING, (menu.AGAINST,), detail=facts, rule="tippers", weight="main")
    elif spending := roll.proposal:
        interest = f"{one.name}'s {spending.interest}"
        yield Option(
            f"Allow {interest}",
            Allow(targets=who),
            WAITING,
            detail=f"{facts} {one.name} would spend {spell_spending(spending)}.",
            reason=" ".join(problem.message for problem in overspent(one, roll, spending)),
            rule="interests",
            weight="main",
        )
        yield Option(f"Refuse {interest}", Refuse(targets=who), WAITING, rule="interests")


def say_on(one: Traveller, roll: UnaskedRoll) -> Option:
    goal = spell_goal(roll.goal.world, roll.goal.mark)
    detail = (
        f"{roll.request.focus}{aside(roll.request.purpose)} fell on {roll.die}, and must be {goal}. "
        f"You can set its terms until {one.name} rolls again. Any Tippers spent on it then come back."
    )
    fields = (menu.AGAINST, menu.MARGIN, menu.SITUATIONAL)
    label = f"Tip {one.name}'s die, or pass"
    return Option(label, Hinder(targets=(one.id,)), "Rolls made unasked", fields, detail=detail, rule="tippers")


def withdrawing(asked: list[Traveller]) -> Iterator[Field]:
    yield pick_targets("From", asked, many=True)
    if any(one.queued for one in asked):
        focuses = by_name((request.focus, one) for one in asked for request in one.requests)
        yield Field("focus", "Which", "one", "", (Choice("", "All of them"), *focuses))


def asking(scene: Scene[Traveller], present: list[Traveller]) -> tuple[Field, ...]:
    focuses = by_name((focus.name, one) for one in present for focus in scene.sheets[one.sheet].focus_list)
    interests = by_name((name, one) for one in present for name in one.interests)
    return (
        pick_targets("Who rolls", present, many=True),
        Field("focus", "Focus", "one", focuses[0].value if focuses else None, focuses),
        menu.MARGIN,
        menu.AGAINST,
        Field("see_first", "See the die before giving negative Tippers", "flag", False, help="It costs a post."),
        menu.SITUATIONAL,
        *([Field("interests", "Interests that may help", "many", (), interests)] if interests else []),
        *check_clock_fields(scene.state),
        menu.PURPOSE,
    )


def by_name(held: Iterable[tuple[str, Traveller]]) -> tuple[Choice, ...]:
    """One choice for each name, with those who have it."""
    holders: dict[str, tuple[str, list[str]]] = {}
    for name, one in held:
        holders.setdefault(key(name), (name, []))[1].append(one.name)
    return tuple(Choice(name, name, ", ".join(dict.fromkeys(who))) for name, who in holders.values())
