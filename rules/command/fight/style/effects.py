"""Paying for a style rule and doing what it says."""

from collections.abc import Container, Iterable
from typing import Literal

from rules.command.fight import conditions, cooldown, health
from rules.command.fight.arena import Fight
from rules.command.fight.events import (
    Braced,
    Drained,
    IpChanged,
    Remembered,
    Reminded,
    ResourceChanged,
    Retimed,
    RuleFired,
    RulesLeftOut,
)
from rules.command.fight.moves import Source
from rules.command.fight.state import Member, Reminder, Status
from rules.command.fight.style.evaluation import (
    Firing,
    affects,
    judge,
    named_by,
    resource_after,
    sources_at,
    timed_matches,
    use_up,
)
from rules.command.fight.style.occasion import Occasion, is_true_condition
from rules.command.fight.style.preview import forms_spent, reshape
from rules.command.style_language import THAT_CONDITION, TIMED_VALUE
from rules.command.styles.grammar import BEFORE_DICE, MORE_DICE, RESOURCE_EFFECTS
from rules.common.lines import Term
from rules.limits import NUMBER, STYLE_HELD

DID = {
    "reroll": "the low die is rolled again",
    "extra_die": "one more die is rolled",
    "discount": "the provision costs less",
    "larger_die": "the dice are one size larger",
    "smaller_die": "the dice are one size smaller",
    "use_high": "the High Roll serves for the Low Roll",
    "swap_dice": "the High and Low Rolls change places",
    "use_stat": "another stat's dice are rolled",
    "unavoidable": "the attack cannot be dodged",
    "pierce": "the attack passes Guard by",
}


def run(fight: Fight, occasion: Occasion, sources: Iterable[Source] | None = None) -> list[Firing]:
    """Fire each rule that holds at this moment, in order."""
    fired: list[Firing] = []
    if is_spent(fight):
        return fired
    for source in sources_at(fight, occasion) if sources is None else sources:
        if occasion.me.left or (occasion.me.down and occasion.me.id not in occasion.fell_with):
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
    if firing.kind or firing.source.rule.do not in ("apply", "bonus", "penalty", "remind", "enter"):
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
    elif rule.pay == "ip":
        change_ip(fight, me, -firing.spent, firing, paid=True)
    elif rule.pay == "element":
        owner.remembered = None

    if firing.kind:
        fight.tell(RuleFired(subject=me.id, name=name, did=conditions.modifier_status(firing.kind, firing.amount).name))
    elif rule.do in RESOURCE_EFFECTS:
        set_resource(fight, owner, resource_after(fight, occasion, owner, rule, firing.amount, owner.resource), name)
        if rule.do in ("set", "choose"):
            time_value(fight, owner, rule.turns, name)
    elif rule.do in BEFORE_DICE:
        add_to_move(fight, occasion, firing)
    elif rule.do in MORE_DICE and occasion.roll:
        (occasion.roll.reroll_low if rule.do == "reroll" else occasion.roll.add_die)(fight.dice)
        occasion.faces = occasion.roll.high_and_low()
        fight.tell(RuleFired(subject=me.id, name=name, did=DID[rule.do]))
    elif rule.do == "keep_ready" and occasion.move:
        cooldown.ready(fight, me, occasion.move.name, name)
    elif rule.do == "extra_action":
        conditions.give(fight, me, conditions.QUICK, 1, me, name, counted=True)
    elif rule.do == "learn":
        owner.remembered = firing.element
        fight.tell(Remembered(subject=owner.id, name=name, element=firing.element or ""))
    elif rule.do == "enter":
        form = conditions.status_named(fight, owner, rule.condition, good=True)
        conditions.give(fight, me, form, 0 if rule.once else turns_of(fight, occasion, source), me, name)
    elif rule.do == "remind":
        remind(fight, me, Reminder(name, rule.text, owner.id))
    else:
        for id, amount in firing.amounts.items():
            affect(fight, occasion, firing, fight.state.combatants[id], amount)

    if rule.pay == "condition" and source.borne in me.conditions:
        conditions.end(fight, me, source.borne)
    for key in forms_spent(fight, me, firing):
        conditions.end(fight, me, key)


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


def time_value(fight: Fight, owner: Member, turns: int | None, name: str) -> None:
    """The value just given to the resource lasts so many turns or, with none, for good."""
    owner.conditions.pop(TIMED_VALUE, None)
    if turns and (resource := fight.kit(owner).resource):
        value = resource.label(owner.resource) if resource.labels else resource.counted(owner.resource)
        conditions.give(fight, owner, Status(TIMED_VALUE, value, True), turns, owner, name)


def change_ip(fight: Fight, one: Member, by: int, firing: Firing, paid: bool = False) -> None:
    before, one.ip = one.ip, min(max(one.ip + by, 0), fight.kit(one).fighter.ip)
    name, change = firing.source.name, one.ip - before
    fight.tell(IpChanged(subject=one.id, other=firing.owner.id, name=name, change=change, ip=one.ip, paid=paid))


def add_to_move(fight: Fight, occasion: Occasion, firing: Firing) -> None:
    source, rule = firing.source, firing.source.rule
    reshape(fight, occasion, firing)
    if rule.do == "add_element":
        did = f"the attack carries {(firing.element or '').title()}"
    elif rule.do != "add_property":
        did = DID[rule.do]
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


def turns_of(fight: Fight, occasion: Occasion, source: Source) -> int:
    turns = source.rule.turns or fight.state.settings.duration
    if occasion.move and source in occasion.move.rules.get(occasion.when, ()):
        # Lingering stretches what a command's Stylish property does too.
        turns += occasion.move.behaviour.extra_turns
    return turns


def affect(fight: Fight, occasion: Occasion, firing: Firing, one: Member, amount: int) -> None:
    me, owner, rule, name = occasion.me, firing.owner, firing.source.rule, firing.source.name
    turns = turns_of(fight, occasion, firing.source)
    # Paying for the rule, or what it did to an earlier recipient, may have changed that.
    if not affects(fight, occasion, owner, rule, one, amount):
        return

    def give(status: Status) -> None:
        # What an attack inflicts as it settles is timed like a Hindering one.
        conditions.give(fight, one, status, turns, me, name, counted=one is occasion.settling and not status.good)

    match rule.do:
        case "damage" if firing.element:
            health.take_elemental_damage(fight, one, amount, firing.element, name, owner.id)
        case "gain_ip" | "lose_ip":
            change_ip(fight, one, amount if rule.do == "gain_ip" else -amount, firing)
        case "extend" | "shorten":
            for key in timed_matches(fight, occasion, owner, one, rule):
                retime(fight, one, key, amount if rule.do == "extend" else -amount, name)
        case "take" | "pass":
            giver, taker = (one, me) if rule.do == "take" else (me, one)
            held = giver.conditions[timed_matches(fight, occasion, owner, giver, rule)[0]]
            conditions.end(fight, giver, held.status.key, name, by=me.id)
            conditions.give(fight, taker, held.status, held.turns, me, name)
        case "damage":
            health.take_damage(fight, one, (Term(amount),), name, owner.id)
        case "heal":
            health.heal(fight, one, (Term(amount),), name, owner.id)
        case "shield":
            one.shield = max(one.shield, amount)
            one.shield_lasts = one.acting or (occasion.when == "fight_start" and goes_first(fight, one))
            fight.tell(Braced(subject=one.id, what="shield", terms=(Term(amount),), cause=name))
        case "guard":
            one.guard = amount
            if one.turn:
                # It has to outlast this turn to meet any attack.
                one.turn.guard = max(one.turn.guard, amount)
            fight.tell(Braced(subject=one.id, what="guard", terms=(Term(amount),), cause=name))
        case "breach":
            one.breach = amount
            fight.tell(Braced(subject=one.id, what="breach", terms=(Term(amount),), cause=name))
        case "cool":
            ready = [each for each in fight.deck(one) if each not in one.cooling]
            if command := max(ready, key=fight.kit(one).cp, default=""):
                cooldown.cool(fight, one, command, name)
        case "apply" if rule.condition == THAT_CONDITION and occasion.held:
            if is_true_condition(occasion.held.status.key):
                give(occasion.held.status)
        case "apply":
            give(conditions.status_named(fight, owner, rule.condition))
        case "end":
            conditions.end(fight, one, named_by(fight, occasion, owner, one, rule)[0], name, by=me.id)
        case "ready":
            cooldown.bring_back(fight, one, (Term(amount),), (), name)
        case "bonus" | "penalty":
            give(conditions.modifier_status(rule.roll, amount, rule.once))


def retime(fight: Fight, one: Member, key: str, by: int, cause: str) -> None:
    held = one.conditions[key]
    held.turns = min(held.turns + by, NUMBER)
    if held.turns > 0:
        fight.tell(Retimed(subject=one.id, status=held.status, turns=held.turns, cause=cause))
    else:
        conditions.run_out(fight, one, key, cause)


def goes_first(fight: Fight, one: Member) -> bool:
    """Whether its side opens the fight, so that no attack can reach it in its first turn."""
    return fight.state.sides[:1] == [one.side]
