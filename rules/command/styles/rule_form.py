"""One rule's part of the builder: menus alone, and only those that its choices so far call for."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, get_args

from msgspec import Struct

from rules.command import style_language as lang
from rules.command.editions import Edition
from rules.command.style_language import AnyIf, Rule, Style
from rules.command.styles import grammar, labels
from rules.command.styles.grammar import Home
from rules.command.styles.wording import word_rule
from rules.fields import Choice, Field, FieldKind, choices
from rules.forms import Edit, Edits, Group, Item


@dataclass(frozen=True)
class Fields:
    """Makes the fields of one struct, which sits at `path`."""

    struct: Struct
    path: str

    def make(self, name: str, label: str, kind: FieldKind, **more: Any) -> Field:
        return Field(f"{self.path}.{name}", label, kind, getattr(self.struct, name), **more)

    def number(self, name: str, label: str, help: str = "") -> Field:
        return self.make(name, label, "number", low=0, help=help)

    def menu(
        self, name: str, label: str, names: Mapping[Any, str], fitting: Iterable[str] | None = None, **more: Any
    ) -> Field:
        """A choice that no longer fits stays in its menu, or saving would silently swap it for another."""
        value = getattr(self.struct, name)
        shown = set(names if fitting is None else fitting) | {value}
        listed = [Choice(each, text) for each, text in names.items() if each in shown]
        if value not in names:
            listed.insert(0, Choice(value, value or "Choose…"))
        return self.make(name, label, "one", choices=tuple(listed), **more)

    def ticks(self, name: str, label: str, names: dict[str, str]) -> Field:
        strays = {each: each.title() for each in getattr(self.struct, name) if each not in names}
        return self.make(name, label, "many", choices=choices(names | strays))

    def level(self, name: str, label: str, resource: lang.Resource | None) -> Field:
        """A value of the resource, by its name if it has one."""
        if resource is None or not resource.labels:
            field = self.number(name, label)
            return field.holding("") if (resource or lang.Resource()).has_lost(getattr(self.struct, name)) else field
        values = sorted({*range(len(resource.labels)), getattr(self.struct, name)})
        return self.make(name, label, "one", choices=tuple(Choice(str(each), resource.label(each)) for each in values))


def rule_group(rule: Rule, style: Style, home: Home, edition: Edition, path: str, folded: bool) -> Group:
    fields = Fields(rule, path)
    tests = (if_group(test, style, home, edition, f"{path}.ifs.{index}") for index, test in enumerate(rule.ifs))
    items: tuple[Item, ...] = (
        fields.menu("when", "When", labels.MOMENTS, grammar.moments(home), reshapes=True),
        *tests,
        more_ifs(rule, style, home, path),
        *effect_fields(rule, fields, style, home, edition),
        *amount_fields(rule, fields, style, home),
        cost_group(rule, fields, style, home),
        fields.make("name", "The rule's name (optional)", "text", help="Shown on its button and in the log."),
    )
    title = rule.name or f"Rule {int(path.rpartition('.')[2]) + 1}"
    sentence = word_rule(rule, style, edition, home)
    return Group(path, title, items, sentence=sentence, removable=True, movable=True, folded=folded)


def more_ifs(rule: Rule, style: Style, home: Home, path: str) -> Edits:
    reason = f"A rule has at most {lang.MOST_IFS} ifs." if len(rule.ifs) >= lang.MOST_IFS else ""
    tests: list[AnyIf] = [
        lang.DieIs(die="lr") if kind is lang.DieIs and home == "condition" else kind()
        for kind in get_args(AnyIf)
        if style.resource or kind is not lang.ResourceIs
    ]
    return Edits(
        "Add an if",
        tuple(
            Edit(labels.IFS[type(test)], "append", f"{path}.ifs", test, reason=reason)
            for test in tests
            if grammar.can_ask(rule, test)
        ),
    )


def if_group(test: AnyIf, style: Style, home: Home, edition: Edition, path: str) -> Group:
    items = tuple(if_fields(test, Fields(test, path), style, home, edition))
    return Group(path, f"If: {labels.IFS[type(test)]}", items, removable=True)


def if_fields(test: AnyIf, fields: Fields, style: Style, home: Home, edition: Edition) -> Iterator[Field]:
    match test:
        case lang.ActionIs() | lang.Did():
            basic: dict[str, str] = {action: action.title() for action in edition.actions}
            yield fields.ticks("actions", "Any of", labels.SORTS_OF_ACTION | basic)
            if isinstance(test, lang.Did):
                yield fields.menu("span", "When", labels.SPANS)
        case lang.NameIs():
            yield fields.make("name", "Name", "text")
        case lang.StatIs():
            yield fields.ticks("stats", "Any of", labels.STAT_NAMES)
        case lang.ElementIs():
            yield fields.ticks("elements", "Any of", labels.elements(edition))
        case lang.PropertyIs():
            yield fields.menu("property", "Property", labels.PROPERTIES)
        case lang.OutcomeIs():
            yield fields.menu("outcome", "Outcome", labels.OUTCOMES)
        case lang.HasCondition():
            yield fields.menu("who", "Who", labels.WHO)
            yield fields.menu("condition", "Has", labels.conditions_to_ask(style, edition))
        case lang.OtherIs():
            parties = [each for each in labels.PARTIES if each != "owner" or home == "condition"]
            yield fields.menu("party", "They are", labels.PARTIES, parties)
        case lang.HpIs():
            yield fields.menu("who", "Who", labels.WHO)
            yield fields.menu("compare", "Has", labels.COMPARISONS, ("at_most", "at_least"))
            yield fields.number("percent", "Per cent of full HP")
        case lang.ResourceIs() | lang.DieIs() | lang.ActionsTaken() | lang.RoundIs():
            if isinstance(test, lang.DieIs):
                yield fields.menu("die", "Die", labels.DICE, ("lr",) if home == "condition" else None)
            yield fields.menu("compare", "Is", labels.COMPARISONS)
            yield fields.level("number", "Value", style.resource if isinstance(test, lang.ResourceIs) else None)
    yield fields.make("negated", "Only when this is not so", "flag")


def effect_fields(rule: Rule, fields: Fields, style: Style, home: Home, edition: Edition) -> Iterator[Field]:
    fitting = [each for each in grammar.effects(rule) if style.resource or each not in grammar.RESOURCE_EFFECTS]
    yield fields.menu("do", "Do", labels.EFFECTS, fitting, reshapes=True)
    if rule.do in grammar.MODIFIERS:
        yield fields.menu("roll", "Which number", labels.ROLLS, grammar.rolls(rule), reshapes=True)
    if rule.do == "add_property":
        yield fields.menu("property", "Property", labels.ADDED_PROPERTIES, reshapes=True)
    if rule.do == "add_element":
        yield fields.menu("element", "Element", labels.elements(edition))
    if rule.do == "remind":
        yield fields.make("text", "The reminder", "text", help="Shown at that moment, for you and the GM to carry out.")
    if grammar.names_condition(rule):
        yield fields.menu("condition", "Condition", labels.conditions_for(rule, style, edition))
    if grammar.has_recipient(rule):
        yield fields.menu("to", "To", labels.RECIPIENTS, grammar.recipients(rule, home), reshapes=True)
        if rule.to != "me" or rule.having:
            yield fields.menu("having", "Only those with", {"": "Anything"} | labels.conditions_to_ask(style, edition))


def amount_fields(rule: Rule, fields: Fields, style: Style, home: Home) -> Iterator[Field]:
    if rule.do == "set":
        yield fields.level("amount", "To", style.resource)
    elif rule.do == "ready":
        yield fields.number("amount", "Of at most this many CP")
    elif grammar.has_scale(rule):
        fitting = [each for each in grammar.scales(rule, home) if style.resource or each != "held"]
        yield fields.menu("scale", "How much", labels.SCALES, fitting, reshapes=True)
        if not grammar.reads_die_or_damage(rule):
            yield fields.number("amount", "Amount" if rule.scale == "fixed" else "Amount for each")
        if rule.scale != "fixed":
            yield fields.number("cap", "At most (optional)")


def cost_group(rule: Rule, fields: Fields, style: Style, home: Home) -> Group:
    """Most rules have neither, and then it stays out of the way."""
    plain = (rule.pay, rule.limit, rule.offered) == ("nothing", "none", False)
    items = tuple(cost_fields(rule, fields, style, home))
    return Group(f"{fields.path}.pay", "Cost and limit", items, badge="None" * plain, folded=plain)


def cost_fields(rule: Rule, fields: Fields, style: Style, home: Home) -> Iterator[Field]:
    lacking = {"resource": style.resource is None, "condition": home != "condition"}
    fitting = [each for each in labels.PAYMENTS if not lacking.get(each)]
    yield fields.menu("pay", "Cost", labels.PAYMENTS, fitting, reshapes=True)
    if rule.pay in ("resource", "hp"):
        yield fields.number("cost", "Pay")
        yield fields.number("cost_up_to", "Or up to (optional)", "Makes the cost a range.")
    yield fields.menu("limit", "How often", labels.LIMITS)
    if rule.when in grammar.MAY_OFFER or (rule.offered and rule.when != "button"):
        yield fields.make("offered", "Ask me each time", "flag", help="Otherwise it fires by itself.")
