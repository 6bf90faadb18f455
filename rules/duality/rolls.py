"""A roll, from the Keymaster's asking to the negative Tippers."""

from msgspec.structs import replace

from rules.common.clocks import move_clock, result_clocks
from rules.common.lines import spell_list
from rules.common.play import Play
from rules.duality import events as e
from rules.duality.goal import Goal
from rules.duality.intents import Ask, Hinder, Roll, Withdraw
from rules.duality.sheet import Focus, Sheet
from rules.duality.state import OpenRoll, Request, Traveller, UnaskedRoll
from rules.duality.tipper_costs import ways_to_succeed
from rules.names import key
from rules.problems import Forbidden, Refusal

MOST_SITUATIONAL = 3


def focus_of(sheet: Sheet, name: str) -> Focus:
    for focus in sheet.focus_list:
        if key(focus.name) == key(name):
            return focus
    names = spell_list((focus.name for focus in sheet.focus_list), "or")
    raise Refusal(f"Choose one of {sheet.name}'s Focuses: {names}.", "focus", "focuses")


def goal_of(sheet: Sheet, one: Traveller, request: Request) -> Goal:
    return Goal(one.world, sheet.die, focus_of(sheet, request.focus).base, request.margin)


def limit_situational(tippers: int) -> None:
    if tippers > MOST_SITUATIONAL:
        raise Refusal(f"A situation gives at most {MOST_SITUATIONAL} Tippers.", "situational", "tippers")


def ask(play: Play[Traveller], intent: Ask) -> None:
    targets = play.find_some(intent.targets)
    limit_situational(intent.situational)
    held = {key(name) for one in targets for name in one.interests}
    if strays := [name for name in intent.interests if key(name) not in held]:
        raise Refusal(f"Nobody who is asked has the Interest “{strays[0]}”.", "interests", "interests")
    wanted = set(map(key, intent.interests))
    success, failure = result_clocks(play.state, intent)
    for one in targets:
        request = Request(
            focus_of(play.sheets[one.sheet], intent.focus).name,
            intent.margin,
            intent.against,
            intent.situational,
            tuple(name for name in one.interests if key(name) in wanted),
            intent.see_first,
            intent.purpose,
        )
        one.add_request(replace(request, success=success, failure=failure))
        play.tell(e.Asked(subject=one.id, request=request))


def withdraw(play: Play[Traveller], intent: Withdraw) -> None:
    for one in play.find_some(intent.targets):
        dropped = one.drop_requests(lambda request: is_for(request, intent.focus))
        if not dropped:
            raise Refusal(f"{one.name} has no {'such ' if one.asked else ''}request to answer.", "targets", "rolls")
        for request in dropped:
            play.tell(e.Withdrawn(subject=one.id, focus=request.focus))


def is_for(request: Request, focus: str) -> bool:
    """With no Focus named, any request is."""
    return not focus or key(focus) == key(request.focus)


def why_not_roll(one: Traveller) -> str:
    if one.roll is None:
        return ""
    if one.roll.with_keymaster:
        return f"{one.name}'s last roll is waiting for the Keymaster."
    return f"{one.name}'s last roll is still open. Tip it or let it stand."


def request_for(play: Play[Traveller], one: Traveller, intent: Roll) -> Request:
    numbers = {name: getattr(intent, name) for name in ("margin", "against", "situational")}
    if any(numbers.values()) and not play.by.gm:
        raise Forbidden("Only the Keymaster sets a margin or gives Tippers.")
    if reason := why_not_roll(one):
        raise Refusal(reason, "actor", "rolls")
    asked = one.take_request(lambda request: is_for(request, intent.focus))
    if one.asked and not asked:
        focuses = spell_list(dict.fromkeys(request.focus for request in one.requests))
        raise Refusal(f"The Keymaster has asked {one.name} to roll {focuses}.", "focus", "rolls")
    request = asked or Request(focus_of(play.sheets[one.sheet], intent.focus).name, purpose=intent.purpose)
    if play.by.gm:
        request = replace(request, **{name: value for name, value in numbers.items() if value is not None})
    limit_situational(request.situational)
    return request


def roll(play: Play[Traveller], intent: Roll) -> None:
    one = play.find(intent.actor, "actor")
    unasked = not (one.asked or play.by.gm)
    request = request_for(play, one, intent)
    goal = goal_of(play.sheets[one.sheet], one, request)
    open_roll = OpenRoll(request, goal, play.dice.roll(goal.sides), unseen=request.see_first)
    one.roll, one.acting = open_roll, True
    one.unasked = UnaskedRoll(request, goal, open_roll.die) if unasked else None
    play.tell(
        e.Cast(
            subject=one.id,
            focus=request.focus,
            purpose=request.purpose,
            world=goal.world,
            margin=goal.margin,
            mark=goal.mark,
            sides=goal.sides,
            die=open_roll.die,
        )
    )
    if request.against:
        tip_against(play, one, open_roll, request.against)
    if open_roll.unseen:
        report(play, one, open_roll)
    else:
        hand_to_player(play, one, open_roll)


def hinder(play: Play[Traveller], intent: Hinder) -> None:
    for one in play.find_some(intent.targets):
        if one.unasked:
            set_terms(play, one, one.unasked, intent)
            continue
        if not (one.roll and one.roll.unseen):
            raise Refusal(f"{one.name} has no die waiting for negative Tippers.", "targets", "tippers")
        if intent.margin or intent.situational:
            raise Refusal("This roll got its margin and situational Tippers when it was asked for.", rule="rolls")
        one.roll.unseen = False
        tip_against(play, one, one.roll, intent.against)
        hand_to_player(play, one, one.roll)


def set_terms(play: Play[Traveller], one: Traveller, unasked: UnaskedRoll, intent: Hinder) -> None:
    """The Keymaster tips first, so whatever the player has spent on the roll comes back, to be decided again."""
    limit_situational(intent.situational)
    one.unasked = None
    if not (intent.against or intent.margin or intent.situational):
        play.tell(e.Hindered(subject=one.id))
        report(play, one, one.roll or OpenRoll(unasked.request, unasked.goal, unasked.tipped))
        return
    spent = unasked.spent
    one.rewards += spent.rewards
    for interest in play.sheets[one.sheet].interest_list:
        if interest.name == spent.interest:
            one.interests[interest.name] = min(one.interests[interest.name] + spent.uses, interest.uses)
    # An Interest that was spent had the Keymaster's leave.
    allowed = (spent.interest,) if spent.interest else ()
    request = replace(unasked.request, margin=intent.margin, situational=intent.situational, allowed=allowed)
    goal = replace(unasked.goal, margin=intent.margin)
    one.roll = OpenRoll(request, goal, unasked.die, refused=one.roll.refused if one.roll else [])
    play.tell(
        e.Reopened(subject=one.id, request=request, world=goal.world, mark=goal.mark, die=unasked.die, refunded=spent)
    )
    if intent.against:
        tip_against(play, one, one.roll, intent.against)
    hand_to_player(play, one, one.roll)


def tip_against(play: Play[Traveller], one: Traveller, roll: OpenRoll, against: int) -> None:
    before, roll.die = roll.die, roll.goal.tipped(roll.die, -against)
    play.tell(e.Hindered(subject=one.id, against=against, before=before, die=roll.die))


def hand_to_player(play: Play[Traveller], one: Traveller, roll: OpenRoll) -> None:
    """A success needs nothing more from the player."""
    if shortfall := roll.goal.shortfall(roll.die):
        play.tell(e.FellShort(subject=one.id, shortfall=shortfall, obstacle=obstacle_to(one, roll)))
        report(play, one, roll)
    else:
        close(play, one, roll)


def obstacle_to(one: Traveller, roll: OpenRoll) -> e.Obstacle:
    if not roll.goal.possible:
        return "faces"
    return "" if ways_to_succeed(one, roll) else "tippers"


def close(play: Play[Traveller], one: Traveller, roll: OpenRoll) -> None:
    one.roll, one.acting = None, False
    success = roll.goal.met_by(roll.die)
    play.tell(e.Closed(subject=one.id, die=roll.die, success=success))
    move_clock(play, roll.request.success if success else roll.request.failure, 1)
    report(play, one, roll)


def report(play: Play[Traveller], one: Traveller, roll: OpenRoll) -> None:
    play.outcome = {"die": roll.die, "success": roll.goal.met_by(roll.die), "open": one.roll is not None}
