"""Beginning a turn, settling it and ending it."""

from collections.abc import Callable, Sequence

from rules.command.fight import conditions, cooldown, health, settlement
from rules.command.fight.arena import Arena, Fight, standing
from rules.command.fight.attacks import GuardChoice, is_due
from rules.command.fight.events import CooldownRolled, Drained, Halted, Ignored, PhoenixRose, Unaffected
from rules.command.fight.intents import FinishTurn, Settle
from rules.command.fight.moves import Source
from rules.command.fight.preferences import check_preferences
from rules.command.fight.refusals import why_not_turn
from rules.command.fight.rolls import Roll, capped, modifiers, sum_of
from rules.command.fight.state import Attack, Member, Turn
from rules.command.fight.style import effects, happenings
from rules.command.fight.style.evaluation import Firing, modifies_roll, rules_at, terms_for
from rules.command.fight.style.occasion import NO_PICKS, Occasion, Picks
from rules.command.fight.style.picks import read_picks
from rules.command.fight.style.preview import fired_this_fight, preview, trial_copy
from rules.common.intents import EndTurn
from rules.common.lines import Die, Term
from rules.problems import Refusal


def begin(fight: Fight, one: Member) -> None:
    if one.acting:
        return
    one.acting, one.turn = True, Turn()
    for held in one.conditions.values():
        held.counted = held.turns > 0
    for attack in one.incoming:
        attack.due = True
    if one.styled:
        one.fired = fired_this_fight(one)
        if sources := rules_at(fight, one, "turn_start"):
            effects.run(fight, Occasion("turn_start", one), sources)


def has_opening_rules(arena: Arena, one: Member) -> bool:
    return one.styled and not one.acting and bool(rules_at(arena, one, "turn_start"))


def open_with(fight: Fight, one: Member, step: Callable[[], None]) -> None:
    """Rules that run as a turn starts can change what is allowed in it, so they go ahead of its first step."""
    if not why_not_turn(fight, one):
        begin(fight, one)
        if not one.acting:
            return
    rolled = any(isinstance(event, PhoenixRose) for event in fight.play.events)
    try:
        step()
    except Refusal as refusal:
        # Refusing now would be a free reroll, so the turn's start stands alone. Entered faces are no such risk.
        if not rolled or refusal.problems[0].path == "dice":
            raise
        fight.tell(Halted(subject=one.id, why=str(refusal), audience=(one.id,)))


def require_turn(fight: Fight, one: Member) -> None:
    if why := why_not_turn(fight, one):
        raise Refusal(why, rule="turns")


def settle(fight: Fight, one: Member, intent: Settle) -> None:
    require_turn(fight, one)
    guard = guard_choices(one, intent) if intent.order or intent.hold or intent.spend else {}
    due_now = bool(due_attacks(one))
    if not (due_now or has_opening_rules(fight, one)):
        fight.tell(Unaffected(subject=one.id, why="nothing_to_settle"))
        return
    begin(fight, one)
    if one.acting and due_now:
        settlement.settle(fight, one, intent.order, guard)


def due_attacks(one: Member) -> list[Attack]:
    return [attack for attack in one.incoming if is_due(one, attack)]


def guard_choices(one: Member, intent: Settle) -> dict[str, GuardChoice]:
    """By attack. It refuses an order of settling that cannot be, too."""
    due = {attack.id for attack in due_attacks(one)}
    for path, ids in (("order", intent.order), ("hold", intent.hold), ("spend", intent.spend)):
        if not due.issuperset(ids):
            raise Refusal("That is not one of the attacks that this turn settles.", path, "attacks")
    if len(set(intent.order)) < len(intent.order):
        raise Refusal("The same attack is named twice.", "order", "attacks")
    if not set(intent.hold).isdisjoint(intent.spend):
        raise Refusal("Guard cannot be both held back from an attack and spent on it.", "hold", "guard")
    return {id: "hold" if id in intent.hold else "spend" for id in (*intent.hold, *intent.spend)}


def cooldown_occasion(one: Member, picks: Picks = NO_PICKS) -> Occasion:
    return Occasion("roll", one, picks=picks, rolls=("cooldown",))


def cooldown_rules(arena: Arena, one: Member) -> list[Source]:
    if not (one.styled and (sources := rules_at(arena, one, "roll"))):
        return []
    return [source for source in sources if source.rule.roll == "cooldown" and modifies_roll(source.rule)]


def closing_rules(arena: Arena, one: Member) -> list[Source]:
    return [*rules_at(arena, one, "turn_end"), *cooldown_rules(arena, one)] if one.styled else []


def end(fight: Fight, one: Member, intent: EndTurn) -> None:
    require_turn(fight, one)
    if intent.prefer:
        check_preferences(fight, [one], intent.prefer)
    picks = NO_PICKS
    if isinstance(intent, FinishTurn) and (intent.use or intent.ally or intent.enemy):
        picks = read_picks(fight, one, closing_rules(fight, one), intent.use, intent.ally, intent.enemy)
    one.reminders = []
    begin(fight, one)
    turn = one.turn
    if turn is None:
        return
    # Any of these can knock it out, which ends the turn there.
    if one.incoming:
        settlement.settle(fight, one)
    if one.turn and one.styled and (sources := rules_at(fight, one, "turn_end")):
        effects.run(fight, Occasion("turn_end", one, picks=picks), sources)
    if one.turn and one.conditions:
        note_compulsions(fight, one, turn)
        tick(fight, one)
    if not one.turn:
        return
    if one.cooling and cooldown.dice_count(fight, one):
        roll_cooldown(fight, one, intent.prefer, picks)
    if one.conditions:
        conditions.expire(fight, one)
    if fight.needs.happenings:
        # Within the turn, so that its new Guard is not spent on what its own conditions do as they run out.
        happenings.answer_all(fight)
        if not one.turn:
            return
    one.guard, one.recoil, one.shell = turn.guard, turn.recoil, turn.shell
    one.shield, one.shield_lasts = one.shield if one.shield_lasts else 0, False
    health.close_turn(fight, one)


def tick(fight: Fight, one: Member) -> None:
    for id, condition in fight.edition.conditions.healing.items():
        if (held := one.conditions.get(id)) and held.counted:
            health.heal(fight, one, (Term(condition.heals),), held.status.name, held.by)
    for id, condition in fight.edition.conditions.draining.items():
        if (held := one.conditions.get(id)) and held.counted:
            health.lose_hp(fight, one, Drained(other=held.by, amount=condition.drains, cause=held.status.name.lower()))


def note_compulsions(fight: Fight, one: Member, turn: Turn) -> None:
    """Berserk and Panic block nothing; the log only says when a turn went against them."""
    for id, condition in fight.edition.conditions.compelling.items():
        held = one.conditions.get(id)
        if not (held and held.counted and held.by and standing(fight.state.combatants[held.by])):
            continue
        at_inflicter = [held.by in taken.targets for taken in turn.actions]
        if condition.compels == "confront":
            ignored = not any(at_inflicter)
        elif condition.compels == "flee":
            ignored = "attack" in turn.action_kinds
        else:
            ignored = bool(at_inflicter) and all(at_inflicter)
        if ignored:
            fight.tell(Ignored(subject=one.id, other=held.by, status=held.status))


def cooldown_bonus(arena: Arena, one: Member, sources: Sequence[Source], picks: Picks = NO_PICKS) -> int:
    previewed = preview(arena, cooldown_occasion(trial_copy(one), picks), sources) if sources else ()
    return sum_of(cooldown_modifiers(arena, one, previewed))


def cooldown_modifiers(
    arena: Arena, one: Member, fired: Sequence[Firing], used_up: Sequence[Term] = ()
) -> tuple[Term, ...]:
    styled = (*used_up, *terms_for(fired, "cooldown")) if fired else used_up
    return capped(modifiers(one, "cooldown", None, styled=styled), arena.edition.modifier_cap)


def roll_cooldown(fight: Fight, one: Member, prefer: Sequence[str], picks: Picks) -> None:
    """A roll that could ready nothing is skipped, so that nobody is asked for a pointless die."""
    if (least := cooldown.cheapest(fight, one)) is None:
        return
    sources = cooldown_rules(fight, one)
    if least > fight.edition.cooldown_die + cooldown_bonus(fight, one, sources, picks):
        return
    fired = effects.run(fight, cooldown_occasion(one, picks), sources) if sources else ()
    if fight.edition.conditions.rolling_cooldown_twice.first_in(one.conditions):
        roll = Roll(fight.dice, fight.edition.cooldown_die)
        die, dice = roll.take("HR"), roll.shown()
    else:
        die = Term(fight.dice.roll(fight.edition.cooldown_die))
        dice = (Die(fight.edition.cooldown_die, die.value),)
    terms = (die, *cooldown_modifiers(fight, one, fired, conditions.use_up(fight, one, "cooldown")))
    fight.tell(CooldownRolled(subject=one.id, dice=dice, terms=terms))
    cooling = len(one.cooling)
    cooldown.bring_back(fight, one, (Term(sum_of(terms)),), prefer)
    if one.styled and (answering := rules_at(fight, one, "cooldown")):
        effects.run(fight, Occasion("cooldown", one, counts={"readied": cooling - len(one.cooling)}), answering)
