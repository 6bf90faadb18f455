"""The steps that a style adds: its buttons, and the adjustment beside a reminder."""

from rules.command.fight import turn as turns
from rules.command.fight.arena import Arena, Fight
from rules.command.fight.conditions import custom_statuses, is_called
from rules.command.fight.events import RuleFired
from rules.command.fight.intents import FollowReminder, Press
from rules.command.fight.moves import Source
from rules.command.fight.refusals import why_not_turn, why_unsettled
from rules.command.fight.state import Member
from rules.command.fight.style import effects
from rules.command.fight.style.evaluation import affordable, judge, owner_of, rules_at
from rules.command.fight.style.occasion import Occasion, Picks
from rules.command.fight.style.picks import called, pick, spending
from rules.command.fight.style.preview import trial_copy
from rules.command.style_language import ANY_NEGATIVE, ANY_POSITIVE, Rule
from rules.names import named
from rules.problems import Refusal


def buttons(arena: Arena, one: Member) -> dict[str, list[Source]]:
    """Rules that share a name share a button."""
    grouped: dict[str, list[Source]] = {}
    for source in rules_at(arena, one, "button") if one.styled else ():
        grouped.setdefault(source.name, []).append(source)
    return grouped


def why_not_now(arena: Arena, one: Member) -> str:
    return why_not_turn(arena, one) or why_unsettled(one)


def why_not_press(arena: Arena, one: Member, sources: list[Source], picks: Picks) -> str:
    copy = trial_copy(one)
    if any(judge(arena, Occasion("button", copy, picks=picks), source) for source in sources):
        return ""
    source = sources[0]
    owner = owner_of(arena, one, source)
    if source.key in copy.fired:
        return f"Once a {source.rule.limit}."
    if not affordable(source.rule, one, owner):
        resource = arena.kit(owner).resource
        if source.rule.pay == "element":
            return "No element is remembered."
        return f"Not enough {resource.name if resource and source.rule.pay == 'resource' else source.rule.pay.upper()}."
    return "It would do nothing now."


def choices_of(arena: Arena, one: Member, sources: list[Source]) -> dict[int, str]:
    """The values that a button can set the resource to, with their names. Empty if it asks for none."""
    chooser = next((source for source in sources if source.rule.do == "choose"), None)
    resource = arena.kit(owner_of(arena, one, chooser)).resource if chooser else None
    return {value: resource.label(value) for value in range(min(resource.top, 99) + 1)} if resource else {}


def press(fight: Fight, one: Member, intent: Press) -> None:
    if why := why_not_now(fight, one):
        raise Refusal(why, rule="styles")
    sources = called(rules_at(fight, one, "button"), intent.name)
    if not sources:
        raise Refusal(f"{one.name}'s style has no button “{intent.name}”.", "name", "styles")
    picks = Picks(
        {
            source.key: spending(fight, one, source, intent.spend if source.rule.cost_up_to else None, "spend")
            for source in sources
        },
        pick(fight, one, intent.ally, "ally"),
        pick(fight, one, intent.enemy, "enemy"),
        read_choice(choices_of(fight, one, sources), intent.choice),
    )
    if why := why_not_press(fight, one, sources, picks):
        raise Refusal(why, rule="styles")
    begin_acting(fight, one)
    effects.run(fight, Occasion("button", one, picks=picks), sources)


def read_choice(choices: dict[int, str], typed: str) -> int | None:
    if not choices:
        return None
    values = {str(value): value for value in choices} | {label: value for value, label in choices.items()}
    found = named(typed, values)
    if found is None:
        raise Refusal(f"Choose from {', '.join(choices.values())}.", "choice", "styles")
    return values[found]


def begin_acting(fight: Fight, one: Member) -> None:
    turns.begin(fight, one)
    if one.turn:
        one.turn.settled = True


def follow_reminder(fight: Fight, one: Member, intent: FollowReminder) -> None:
    if why := why_not_now(fight, one):
        raise Refusal(why, rule="styles")
    reminders = {reminder.name: reminder for reminder in one.reminders}
    name = named(intent.name, reminders)
    if name is None:
        raise Refusal(f"{one.name} has no reminder “{intent.name}” to follow.", "name", "styles")
    owner = fight.state.combatants[reminders[name].owner]
    targets = fight.play.find_all(intent.targets) or [one]
    if intent.effect in ("apply", "end") and not is_condition(fight, owner, intent.condition):
        raise Refusal(f"Choose the condition to {intent.effect}.", "condition", "styles")
    rule = Rule(when="button", do=intent.effect, to="other", amount=intent.amount, condition=intent.condition)
    occasion = Occasion("button", one, others=targets)
    found = judge(fight, occasion, Source("reminder", name, rule, owner.id))
    if found is None:
        raise Refusal("That adjustment would change nothing.", "effect", "styles")
    begin_acting(fight, one)
    fight.tell(RuleFired(subject=one.id, name=name, did="adjusted by hand"))
    effects.fire(fight, occasion, found)


def is_condition(arena: Arena, owner: Member, name: str) -> bool:
    known = arena.edition.term_id(name) in arena.edition.conditions or name in (ANY_NEGATIVE, ANY_POSITIVE)
    return known or any(is_called(arena, status, name) for status in custom_statuses(arena, owner))
