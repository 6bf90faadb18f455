"""A style on the turn page: offered rules as fields, buttons, and reminders."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from rules.command import style_language as words
from rules.command.fight.actions import action_occasion
from rules.command.fight.aim import Aim
from rules.command.fight.arena import Arena, standing
from rules.command.fight.buttons import buttons, choices_of, why_not_press
from rules.command.fight.conditions import custom_statuses, standard_statuses
from rules.command.fight.intents import FollowReminder, Press
from rules.command.fight.kit import Kit
from rules.command.fight.moves import Move, Source
from rules.command.fight.rolls import modifiers, sum_of
from rules.command.fight.state import Member
from rules.command.fight.style.evaluation import (
    affects,
    affordable,
    can_gain,
    can_run,
    is_offered,
    kind_modified,
    modifies_roll,
    owner_of,
    size_of,
    sources_at,
    terms_for,
)
from rules.command.fight.style.occasion import Occasion, Picks, has, holds
from rules.command.fight.style.picks import rides_with
from rules.command.fight.style.preview import preview, trial_copy
from rules.command.style_language import Rule, Style
from rules.command.styles.grammar import BEFORE_DICE, MORE_DICE, POINTS
from rules.command.styles.wording import word_rule
from rules.common.lines import spell_list
from rules.common.menu import Option, pick_targets
from rules.common.state import Viewer
from rules.fields import Choice, Field, choices
from rules.limits import NUMBER

GROUP = "Style"
MOST_AMOUNTS = 20
# What is known before the targets are picked and the dice are rolled.
SETTLED_IFS = (words.ActionIs, words.NameIs, words.StatIs, words.Did, words.RoundIs, words.ActionsTaken)
EFFECTS = choices(
    {
        "damage": "Deal damage",
        "heal": "Heal",
        "shield": "Shield",
        "apply": "Give a condition",
        "end": "End a condition",
        "ready": "Ready a command of at most that CP",
        "gain": "Gain my resource",
        "lose": "Lose my resource",
    }
)


@lru_cache(maxsize=4096)
def worded(source: Source, kit: Kit) -> str:
    return word_rule(source.rule, kit.fighter.style or Style(), kit.edition, "condition" if source.borne else "feature")


def sentence(arena: Arena, one: Member, source: Source, viewer: Viewer) -> str:
    owner = owner_of(arena, one, source)
    return worded(source, arena.kit(owner)) if viewer.knows(owner) else ""


def could_fire(arena: Arena, occasion: Occasion, source: Source) -> bool:
    rule, me = source.rule, occasion.me
    owner = owner_of(arena, me, source)
    if source.key in me.fired or not affordable(rule, me, owner) or not can_run(arena, rule):
        return False
    if modifies_roll(rule) and kind_modified(occasion, rule) is None:
        return False
    if occasion.move and rule.do == "add_property" and not can_gain(arena, occasion, occasion.move, rule):
        return False
    if occasion.move and rule.do in (*BEFORE_DICE, *MORE_DICE) and not suits(occasion.move, rule.do):
        return False
    return all(holds(arena, occasion, owner, None, test) for test in rule.ifs if is_settled(test, occasion))


def suits(move: Move, effect: str) -> bool:
    """Whether an effect that changes the action has anything to change."""
    if effect in ("add_element", "unavoidable", "pierce"):
        return move.behaviour.damage is not None
    return move.kind == "provision" if effect == "discount" else effect == "add_property" or move.behaviour.rolls


def is_settled(test: words.AnyIf, occasion: Occasion) -> bool:
    if occasion.when == "roll" and isinstance(test, words.HpIs | words.HasCondition):
        return test.who == "me"
    # A style can add an element or a property to the action, but not take one away.
    if isinstance(test, words.PropertyIs):
        return test.property in ("essential", "resonant", "stylish")
    return isinstance(test, SETTLED_IFS) or (occasion.when == "roll" and isinstance(test, words.ResourceIs))


def rules_for(arena: Arena, one: Member, move: Move, aim: Aim, viewer: Viewer) -> tuple[Occasion, list[Source]]:
    """The rules that the player may have a say in with an action, if it were aimed at everyone that it can be."""
    occasion = action_occasion(arena, trial_copy(one), move, aim, viewer)
    return occasion, [
        source
        for each in (occasion, replace(occasion, when="acted"))
        for source in sources_at(arena, each)
        if shows_on_the_page(source.rule) and could_fire(arena, each, source)
    ]


def shows_on_the_page(rule: Rule) -> bool:
    return rule.offered or rule.pay != "nothing" or rule.do == "add_property" or rule.to.startswith("chosen")


def spreads(sources: Sequence[Source]) -> bool:
    return any(each.rule.do == "add_property" and each.rule.property == "overcharged" for each in sources)


def fields_for(arena: Arena, occasion: Occasion, sources: Sequence[Source], viewer: Viewer) -> list[Field]:
    if not sources:
        return []
    one = occasion.me
    ticks, fields = [], []
    offered = sorted((each for each in sources if is_offered(each.rule)), key=lambda each: each.rule.pay == "nothing")
    for place, source in enumerate(offered):
        if any(rides_with(earlier, source) for earlier in offered[:place]):
            continue
        together = (each for each in offered if each is source or rides_with(source, each))
        text = " ".join(sentence(arena, one, each, viewer) for each in together)
        costs = affordable(source.rule, one, owner_of(arena, one, source))[:MOST_AMOUNTS]
        if source.rule.cost_up_to is None or source.rule.pay not in POINTS:
            hint = " ".join(filter(None, (text, cap_warning(arena, occasion, [(source, costs[0])]))))
            ticks.append(Choice(source.key, source.name, hint))
        else:
            amounts = (
                Choice(f"{source.key}={cost}", f"Spend {cost}", cap_warning(arena, occasion, [(source, cost)]))
                for cost in costs
                if cost
            )
            fields.append(Field("use", source.name, "one", "", (Choice("", "None"), *amounts), text))
    if ticks:
        fields.insert(0, Field("use", "Also use", "many", (), tuple(ticks)))
    return fields + party_fields(arena, one, sources, viewer, occasion.move)


def is_paid_bonus(rule: Rule) -> bool:
    return rule.do == "bonus" and rule.pay in POINTS and modifies_roll(rule)


def cap_warning(arena: Arena, occasion: Occasion, spending: Sequence[tuple[Source, int]]) -> str:
    """When the cap would swallow some of these paid bonuses, which are all to one kind of roll."""
    move, first = occasion.move, spending[0][0]
    if move is None or arena.allowance.is_spent or not is_paid_bonus(first.rule):
        return ""
    kind = kind_modified(occasion, first.rule) or ""
    amount = {"damage": move.behaviour.damage, "healing": move.behaviour.healing}.get(kind)
    target = next(iter(occasion.friends if kind == "healing" else occasion.foes), None)
    paid = [source for source, _ in spending]
    trial = replace(occasion, me=trial_copy(occasion.me, next_turn=False))
    others = preview(arena, trial, [each for each in sources_at(arena, occasion) if each not in paid])
    already = sum_of(modifiers(occasion.me, kind, move, amount.bonus if amount else 0, terms_for(others, kind, target)))
    size = sum(
        size_of(arena, occasion, owner_of(arena, occasion.me, each), each.rule, target, cost) for each, cost in spending
    )
    cap = arena.edition.modifier_cap
    if already + size <= cap:
        return ""
    names = spell_list(source.name for source in paid)
    return f"The +{cap} cap would swallow {min(size, already + size - cap)} of the +{size} from {names}."


def cap_warnings(arena: Arena, occasion: Occasion, sources: Sequence[Source]) -> list[str]:
    """For bonuses that are paid for unasked or together, since a choice's own hint covers only that choice."""
    by_kind: dict[str | None, list[tuple[Source, int]]] = {}
    for each in sources:
        if is_paid_bonus(each.rule):
            most = affordable(each.rule, occasion.me, owner_of(arena, occasion.me, each))[-1]
            by_kind.setdefault(kind_modified(occasion, each.rule), []).append((each, most))
    groups = (group for group in by_kind.values() if len(group) > 1 or not is_offered(group[0][0].rule))
    return [warning for group in groups if (warning := cap_warning(arena, occasion, group))]


def party_asked(rule: Rule, move: Move | None) -> str:
    """Whom the rule needs picked. One that turns a command into an attack needs an enemy for it."""
    if rule.do == "add_property":
        return "enemy" if rule.property in ("damaging", "hindering") and move and not move.behaviour.attacks else ""
    return rule.to.removeprefix("chosen_")


def party_fields(
    arena: Arena, one: Member, sources: Sequence[Source], viewer: Viewer, move: Move | None = None, extra: bool = True
) -> list[Field]:
    fields = []
    for party in ("ally", "enemy"):
        if source := next((each for each in sources if party_asked(each.rule, move) == party), None):
            among = filter(standing, arena.allies(one)) if party == "ally" else arena.enemies(one)
            if seen := [each for each in among if viewer.sees(each)]:
                named = tuple(Choice(each.id, each.name) for each in seen)
                picked = likeliest(arena, one, source, seen, viewer).id
                fields.append(Field(party, f"Which {party}, for {source.name}", "one", picked, named, extra=extra))
    return fields


def likeliest(arena: Arena, one: Member, source: Source, among: Sequence[Member], viewer: Viewer) -> Member:
    """Of those whom the rule would affect: the ally with least HP as far as is known, or the enemy last attacked."""
    rule, owner = source.rule, owner_of(arena, one, source)
    occasion, amount = Occasion(rule.when, one), rule.amount if rule.scale == "fixed" else NUMBER

    def rank(each: Member) -> tuple[bool, bool, int]:
        lacks = bool(rule.having) and not has(arena, occasion, owner, each, rule.having, rule.mine)
        idle = viewer.knows(owner) and (lacks or not affects(arena, occasion, owner, rule, each, amount))
        if each.side != one.side:
            return idle, each.hidden, each.id not in one.last_targets
        return idle, each.hidden, each.hp if viewer.knows_hp(each, arena.state.settings) else NUMBER

    return min(among, key=rank)


def style_options(arena: Arena, one: Member, viewer: Viewer) -> list[Option]:
    options = [button(arena, one, name, sources, viewer) for name, sources in buttons(arena, one).items()]
    return options + [reminder_option(arena, one, place, viewer) for place in range(len(one.reminders))]


def button(arena: Arena, one: Member, name: str, sources: list[Source], viewer: Viewer) -> Option:
    owner = owner_of(arena, one, sources[0])
    values = {value: label for value, label in choices_of(arena, one, sources).items() if value != owner.resource}
    ranged = next((each for each in sources if each.rule.cost_up_to), None)
    costs = affordable(ranged.rule, one, owner)[:MOST_AMOUNTS] if ranged else range(0)
    spend = next((cost for cost in costs if cost), None)
    ticks = {each.key: spend for each in sources if each.rule.cost_up_to and spend}
    reason = why_not_press(arena, one, sources, Picks(ticks, value=next(iter(values), None)))
    fields = []
    if values:
        labels = tuple(Choice(label, label) for label in values.values())
        fields.append(Field("choice", "Change to", "one", labels[0].value, labels))
    if spend:
        fields.append(Field("spend", "Spend", "number", spend, low=spend, high=costs[-1]))
    fields += party_fields(arena, one, sources, viewer, extra=False)
    detail = " ".join(sentence(arena, one, source, viewer) for source in sources)
    intent = Press(actor=one.id, name=name)
    return Option(
        name, intent, GROUP, () if reason else tuple(fields), "no action", detail, reason=reason, rule="styles"
    )


def reminder_option(arena: Arena, one: Member, place: int, viewer: Viewer) -> Option:
    reminder = one.reminders[place]
    owner = arena.state.combatants[reminder.owner]
    others = [each for each in (*arena.enemies(one), *arena.allies(one)) if viewer.sees(each) and not each.down]
    own = custom_statuses(arena, owner) if viewer.knows(owner) else []
    named = [Choice(status.name, status.name) for status in (*standard_statuses(arena), *own)]
    fields = (
        Field("effect", "Adjustment", "one", "damage", EFFECTS),
        pick_targets("To", others, many=True),
        Field("amount", "Amount", "number", 2, low=0, high=99),
        Field("condition", "Condition", "one", "", (Choice("", "None"), *named)),
    )
    detail = reminder.text if viewer.knows(owner) else ""
    intent = FollowReminder(actor=one.id, name=reminder.name)
    return Option(f"{reminder.name}: adjust", intent, GROUP, fields, "reminder", detail, rule="styles")
