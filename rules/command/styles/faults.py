"""Whether one rule can run as it is written."""

from collections.abc import Iterator

from rules.command import style_language as lang
from rules.command.editions import Edition
from rules.command.style_language import AnyIf, Rule, Style
from rules.command.styles import grammar, labels
from rules.command.styles.grammar import Home
from rules.names import named

# A field's path within the rule, and what to say about it.
Fault = tuple[str, str]

MOST_TURNS = 20
NO_RESOURCE = "This style has no resource. Add a Resource feature, or choose something else here."
VALUE_REMOVED = "The value that this rule named has been removed. Choose another."
NO_HIGH_ROLL = "A custom condition cannot use the High Roll. Use the Low Roll or a set number."


def faults_in(rule: Rule, style: Style, home: Home, edition: Edition) -> Iterator[Fault]:
    yield from moment_faults(rule, home)
    for index, test in enumerate(rule.ifs):
        for field, message in if_faults(test, rule, style, home, edition):
            yield f"ifs.{index}{field}", message
    yield from cost_faults(rule, style, home)
    yield from effect_faults(rule, style, home, edition)
    yield from amount_faults(rule, style, home)


def at(rule: Rule) -> str:
    return f"“{labels.MOMENTS[rule.when]}”"


def moment_faults(rule: Rule, home: Home) -> Iterator[Fault]:
    if rule.when not in grammar.moments(home):
        why = "A Stylish rule runs only with its command" if home == "stylish" else "No condition outlasts a fight"
        yield "when", f"{why}, so {at(rule)} never comes. Choose another moment."
    if rule.when in grammar.HAPPENINGS and rule.whom not in grammar.whoms(rule):
        yield "whom", f"Choose an ally or an enemy. For your own action, the moment is “{labels.MOMENTS['acted']}”."
    if rule.when == "aura" and rule.limit != "none":
        yield "limit", "An aura holds for as long as its ifs do, so it has no limit. Choose “Every time”."
    if rule.offered and rule.do == "discount":
        yield "offered", "A provision's price must be known before it is chosen. Make the rule automatic."
    elif rule.offered and rule.when not in (*grammar.MAY_OFFER, "button"):
        yield "offered", f"Nobody can be asked at {at(rule)} without holding up the fight. Make the rule automatic."
    if rule.when == "button" and rule.limit == "none" and repeats_freely(rule):
        yield "limit", "This button could be pressed over and over. Limit it to once a turn or once a fight."


def repeats_freely(rule: Rule) -> bool:
    refills = {"resource": ("gain", "set"), "ip": ("gain_ip",), "condition": (), "element": (), "form": ("enter",)}
    runs_out = rule.pay in refills and rule.do not in refills[rule.pay]
    return not runs_out and rule.do not in ("remind", "choose", "lose")


def if_faults(test: AnyIf, rule: Rule, style: Style, home: Home, edition: Edition) -> Iterator[Fault]:
    if not grammar.can_ask(rule, test):
        yield "", f"“{labels.IFS[type(test)]}” is not known when this rule runs. Remove it, or change the moment."
    match test:
        case lang.ActionIs(actions=()) | lang.Did(actions=()):
            yield ".actions", "Tick at least one action."
        case lang.ActionIs() | lang.Did() | lang.Earlier():
            elements = test.elements if isinstance(test, lang.Earlier) else ()
            yield from ((".elements", no_element(each, edition)) for each in elements if each not in edition.elements)
            for action in test.actions:
                if action not in edition.actions and action not in labels.SORTS_OF_ACTION:
                    yield ".actions", f"{edition.name} has no {action.title()}. Choose another action."
        case lang.StatIs(stats=()):
            yield ".stats", "Tick at least one stat."
        case lang.ElementIs(elements=()):
            yield ".elements", "Tick at least one element."
        case lang.ElementIs():
            yield from (
                (".elements", no_element(each, edition)) for each in test.elements if each not in edition.elements
            )
        case lang.NameIs() if not test.name.strip():
            yield ".name", "Type the name of the command or provision."
        case lang.ResourceIs() if style.resource is None:
            yield "", NO_RESOURCE
        case lang.ResourceIs() if style.resource and style.resource.has_lost(test.number):
            yield ".number", VALUE_REMOVED
        case lang.ResourceIs() if style.resource and test.number > style.resource.top:
            yield ".number", f"The resource never goes above {style.resource.top}. Use that or less."
        case lang.HasCondition():
            known = labels.conditions_to_ask(style, edition)
            asked = ((".condition", test.condition), *((".others", each) for each in test.others))
            yield from ((field, unknown(each)) for field, each in asked if each not in known)
        case lang.ConditionIs() if test.condition not in labels.conditions_held(style, edition):
            yield ".condition", unknown(test.condition)
        case lang.HpIs() if test.percent > 100:
            yield ".percent", "HP never goes above 100%. Use that or less."
        case lang.DieIs(die="hr" | "sum" | "gap") if home == "condition":
            yield ".die", NO_HIGH_ROLL


def no_element(element: str, edition: Edition) -> str:
    return f"{edition.name} has no element “{element.title()}”. Choose one from the list."


def unknown(condition: str) -> str:
    return f"“{condition}” is not a condition that fits here. Choose one from the list." if condition else "Choose one."


def cost_faults(rule: Rule, style: Style, home: Home) -> Iterator[Fault]:
    if rule.pay == "condition" and home != "condition":
        yield "pay", "Only a custom condition's own rule can end it as a cost. Choose another cost."
    elif rule.pay not in grammar.payments(rule, home):
        yield "pay", "An aura costs nothing. Give it an if, such as holding some of the resource."
    if rule.pay == "form" and not grammar.forms_asked(rule, style):
        yield "pay", "This ends a form, and no if asks for one. Add an if that says you have the form."
    if rule.pay not in grammar.POINTS:
        return
    if rule.cost < 1:
        yield "cost", "A cost is at least 1. Raise it, or make the rule cost nothing."
    if rule.cost_up_to is not None and rule.cost_up_to < rule.cost:
        yield "cost_up_to", f"The most that can be paid is below the least. Make it {rule.cost} or more, or clear it."
    if rule.pay == "resource" and style.resource is None:
        yield "pay", NO_RESOURCE
    elif rule.pay == "resource" and style.resource and rule.cost > style.resource.top:
        yield "cost", f"This can never be paid: the resource stops at {style.resource.top}. Lower the cost."


def effect_faults(rule: Rule, style: Style, home: Home, edition: Edition) -> Iterator[Fault]:
    if rule.do not in grammar.effects(rule.when):
        needed = grammar.ONLY_AT.get(rule.do)
        why = f"works only at “{labels.MOMENTS[needed]}”" if needed else f"cannot be done at {at(rule)}"
        yield "do", f"“{labels.EFFECTS[rule.do]}” {why}. Change the moment or the effect."
    if not grammar.has_effect(edition, rule.do):
        yield "do", f"“{labels.EFFECTS[rule.do]}” does nothing in {edition.name}. Choose another effect."
    if rule.do == "enter":
        yield from form_faults(rule, style, edition)
    if grammar.reads_element(rule) and not any(each.do == "learn" for one in style.features for each in one.rules):
        yield "do", f"No feature remembers an element yet. Add a rule with “{labels.EFFECTS['learn']}”."
    if (sources := grammar.element_sources(rule)) and grammar.element_source(rule) not in sources:
        yield "element_from", "That element is not known when this rule runs. Choose another."
    if grammar.has_turns(rule) and rule.turns is not None and not 1 <= rule.turns <= MOST_TURNS:
        yield "turns", f"It lasts from 1 to {MOST_TURNS} turns. Change the number, or clear it."
    if rule.do in grammar.RESOURCE_EFFECTS and style.resource is None:
        yield "do", NO_RESOURCE
    if rule.do in grammar.MODIFIERS and rule.roll not in grammar.rolls(rule):
        yield "roll", f"“{labels.ROLLS[rule.roll]}” cannot be changed at {at(rule)}. Choose another, or another moment."
    if grammar.element_source(rule) == "named" and rule.element not in edition.elements:
        yield "element", no_element(rule.element, edition)
    if rule.do == "remind" and not rule.text.strip():
        yield "text", "Write what the reminder should say."
    if grammar.names_condition(rule) and rule.condition not in labels.conditions_for(rule, style, edition):
        yield "condition", unknown(rule.condition)
    elif rule.do == "apply" and home != "stylish" and rule.condition in style.conditions:
        yield "condition", f"Only a command can apply {rule.condition}. Put it on one as Empowering or Hindering."
    if grammar.has_recipient(rule):
        if rule.to not in grammar.recipients(rule, home):
            yield "to", f"“{labels.RECIPIENTS[rule.to]}” means nobody in this rule. Choose someone else."
        if rule.having and rule.having not in labels.conditions_to_ask(style, edition):
            yield "having", unknown(rule.having)


def form_faults(rule: Rule, style: Style, edition: Edition) -> Iterator[Fault]:
    name = rule.condition
    if not name.strip():
        yield "condition", "Name the form, so that other rules can ask about it."
    elif is_reserved(name, edition) or named(name, style.conditions):
        yield "condition", f"A condition or an element is already called {name}. Give the form another name."
    elif name not in style.forms:
        yield "condition", f"No feature of the style enters {name}. Only a feature can bring in a new form."


def is_reserved(name: str, edition: Edition) -> bool:
    """Whether a command or a rule would take this for one of the game's own words."""
    taken = {word.casefold() for pair in labels.conditions_to_ask(Style(), edition).items() for word in pair}
    return name.strip().casefold() in taken or edition.term_id(name) in edition.conditions.term_names


def amount_faults(rule: Rule, style: Style, home: Home) -> Iterator[Fault]:
    if rule.do == "set" and style.resource and style.resource.has_lost(rule.amount):
        yield "amount", VALUE_REMOVED
    elif rule.do == "set" and style.resource and rule.amount > style.resource.top:
        yield "amount", f"The resource stops at {style.resource.top}. Use that or less."
    if grammar.has_amount(rule) and rule.do != "set" and not grammar.reads_die_or_damage(rule) and rule.amount == 0:
        yield "amount", "An amount of 0 does nothing. Raise it; 2 is usual."
    if not grammar.has_scale(rule):
        return
    if rule.scale == "hr" and home == "condition":
        yield "scale", NO_HIGH_ROLL
    elif rule.scale == "spent" and rule.scale not in grammar.scales(rule, home):
        yield "scale", "This counts what is paid, and the rule costs no points. Give it a cost, or a set amount."
    elif rule.scale not in grammar.scales(rule, home):
        yield "scale", f"“{labels.SCALES[rule.scale]}” is not known when this rule runs. Choose another amount."
    elif rule.scale == "held" and style.resource is None:
        yield "scale", NO_RESOURCE
    if rule.scale in grammar.TALLIES and not rule.per:
        yield "per", "Count once for each 1, or more."
    if rule.scale != "fixed" and rule.cap == 0:
        yield "cap", "A cap of 0 leaves nothing. Raise it, or clear it."
