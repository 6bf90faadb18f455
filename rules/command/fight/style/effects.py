"""Paying for a style rule and doing what it says."""

from collections.abc import Container, Iterable
from typing import Literal

from rules.command.fight import conditions, cooldown, health
from rules.command.fight.arena import Fight
from rules.command.fight.events import Braced, Drained, Reminded, ResourceChanged, RuleFired, RulesLeftOut
from rules.command.fight.moves import Source
from rules.command.fight.state import Member, Reminder, Status
from rules.command.fight.style.evaluation import Firing, judge, resource_after, sources_at, use_up
from rules.command.fight.style.occasion import Occasion, matching
from rules.command.fight.style.preview import reshape
from rules.command.styles.grammar import BEFORE_DICE, RESOURCE_EFFECTS
from rules.common.lines import Term
from rules.limits import STYLE_HELD


def run(fight: Fight, occasion: Occasion, sources: Iterable[Source] | None = None) -> list[Firing]:
    """Fire each rule that holds at this moment, in order."""
    fired: list[Firing] = []
    if is_spent(fight):
        return fired
    for source in sources_at(fight, occasion) if sources is None else sources:
        if (
            occasion.me.left
            or (occasion.me.down and occasion.me.id not in occasion.fell_with)
            or not fight.state.fighting
        ):
            break
        if is_spent(fight):
            break
        if (firing := judge(fight, occasion, source)) and has_room(fight, firing):
            fight.allowance.effects -= len(firing.amounts)
            fire(fight, occasion, firing)
            fired.append(firing)
    return fired


def is_spent(fight: Fight) -> bool:
    if spent := fight.allowance.is_spent:
        leave_out(fight, "step")
    return spent


def has_room(fight: Fight, firing: Firing) -> bool:
    """The board is stored with every step, so what rules leave on it must not grow for ever."""
    if firing.kind or firing.source.rule.do not in ("apply", "bonus", "penalty", "remind"):
        return True
    allowance = fight.allowance
    if allowance.room is None:
        held = sum(len(one.conditions) + len(one.reminders) for one in fight.state.combatants.values())
        allowance.room = STYLE_HELD - held
    if allowance.room < len(firing.amounts):
        leave_out(fight, "board")
        return False
    allowance.room -= len(firing.amounts)
    return True


def leave_out(fight: Fight, limit: Literal["step", "board"]) -> None:
    if limit not in fight.allowance.told:
        fight.allowance.told += (limit,)
        # A step that only the GM hears of must stay so.
        secret = all(event.audience is not None for event in fight.play.events)
        fight.tell(RulesLeftOut(limit=limit, audience=() if secret else None))


def catch_up(fight: Fight, one: Member, landed: Container[str]) -> None:
    """A condition that lands as a turn settles counts that turn as its own, so its opening rules run now."""
    occasion = Occasion("turn_start", one)
    run(fight, occasion, [source for source in sources_at(fight, occasion) if source.borne in landed])


def fire(fight: Fight, occasion: Occasion, firing: Firing) -> None:
    source, me, owner = firing.source, occasion.me, firing.owner
    rule, name = source.rule, source.name
    use_up(occasion, firing)
    fight.play.fired.append(rule)
    if rule.pay == "resource":
        set_resource(fight, owner, owner.resource - firing.spent, name)
    elif rule.pay == "hp" and firing.spent:
        health.lose_hp(fight, me, Drained(amount=firing.spent, cause=name, paid=True))

    if firing.kind:
        fight.tell(RuleFired(subject=me.id, name=name, did=conditions.modifier_status(firing.kind, firing.amount).name))
    elif rule.do in RESOURCE_EFFECTS:
        set_resource(fight, owner, resource_after(fight, occasion, owner, rule, firing.amount, owner.resource), name)
    elif rule.do in BEFORE_DICE:
        add_to_move(fight, occasion, source)
    elif rule.do == "reroll" and occasion.roll:
        occasion.roll.reroll_low(fight.dice)
        occasion.faces = (max(occasion.roll.faces), min(occasion.roll.faces))
        fight.tell(RuleFired(subject=me.id, name=name, did="the low die is rolled again"))
    elif rule.do == "remind":
        remind(fight, me, Reminder(name, rule.text, owner.id))
    else:
        for id, amount in firing.amounts.items():
            affect(fight, occasion, firing, fight.state.combatants[id], amount)

    if rule.pay == "condition" and source.borne in me.conditions:
        conditions.end(fight, me, source.borne)


def set_resource(fight: Fight, owner: Member, value: int, name: str) -> None:
    resource = fight.kit(owner).resource
    if resource and value != owner.resource:
        change, owner.resource = value - owner.resource, value
        label = resource.label(value) if resource.labels else ""
        fight.tell(
            ResourceChanged(
                subject=owner.id, name=name, resource=resource.name, change=change, value=value, label=label
            )
        )


def add_to_move(fight: Fight, occasion: Occasion, source: Source) -> None:
    rule = source.rule
    reshape(fight, occasion, rule)
    if rule.do == "add_element":
        did = f"the attack carries {rule.element.title()}"
    else:
        condition = fight.edition.term_name(rule.condition)
        which = f" ({condition})" if rule.condition and rule.property.endswith("ering") else ""
        did = f"the command gains {rule.property.title()}{which}"
        if occasion.me.turn:
            occasion.me.turn.property_added = True
    fight.tell(RuleFired(subject=occasion.me.id, name=source.name, did=did))


def remind(fight: Fight, me: Member, reminder: Reminder) -> None:
    if reminder not in me.reminders:
        me.reminders.append(reminder)
    fight.tell(Reminded(subject=me.id, other=reminder.owner, name=reminder.name, text=reminder.text))


def affect(fight: Fight, occasion: Occasion, firing: Firing, one: Member, amount: int) -> None:
    me, owner, rule, name = occasion.me, firing.owner, firing.source.rule, firing.source.name
    turns = fight.state.settings.duration
    if occasion.move and firing.source in occasion.move.rules.get(occasion.when, ()):
        # Lingering stretches what a command's Stylish property does too.
        turns += occasion.move.behaviour.extra_turns

    def give(status: Status) -> None:
        # What an attack inflicts as it settles is timed like a Hindering one.
        conditions.give(fight, one, status, turns, me, name, counted=one is occasion.settling and not status.good)

    match rule.do:
        case "damage":
            health.take_damage(fight, one, (Term(amount),), name, owner.id)
        case "heal":
            health.heal(fight, one, (Term(amount),), name, owner.id)
        case "shield":
            one.shield = max(one.shield, amount)
            one.shield_lasts = one.acting or (occasion.when == "fight_start" and goes_first(fight, one))
            fight.tell(Braced(subject=one.id, what="shield", terms=(Term(amount),), cause=name))
        case "apply":
            give(conditions.status_named(fight, owner, rule.condition))
        case "end":
            conditions.end(fight, one, matching(fight, owner, one.conditions, rule.condition)[0], name)
        case "ready":
            cooldown.bring_back(fight, one, (Term(amount),), (), name)
        case "bonus" | "penalty":
            give(conditions.modifier_status(rule.roll, amount))


def goes_first(fight: Fight, one: Member) -> bool:
    """Whether its side opens the fight, so that no attack can reach it in its first turn."""
    return fight.state.sides[:1] == [one.side]
