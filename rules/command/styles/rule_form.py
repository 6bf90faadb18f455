"""One rule's part of the builder: menus alone, and only those that its choices so far call for."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from rules.command import style_language as lang
from rules.command.editions import Edition
from rules.command.style_language import AnyIf, Rule, Style
from rules.command.styles import grammar, labels
from rules.command.styles.grammar import Home
from rules.command.styles.phrases import OWNER, Phrases
from rules.command.styles.wording import word_rule
from rules.fields import Choice, Field, FieldKind, choices
from rules.forms import Edit, Edits, Group, Item
from rules.names import capitalised

MINE = "Only if I gave that condition"
Compared = lang.ResourceIs | lang.DieIs | lang.ActionsTaken | lang.RoundIs | lang.CountIs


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
    words = Phrases(rule, style, edition, OWNER)
    tests = (if_group(test, words, home, f"{path}.ifs.{index}") for index, test in enumerate(rule.ifs))
    whom = fields.menu("whom", "Who", labels.WHOMS, grammar.whoms(rule), reshapes=True)
    items: tuple[Item, ...] = (
        fields.menu("when", "When", labels.MOMENTS, grammar.moments(home), reshapes=True),
        *[whom] * (rule.when in grammar.HAPPENINGS),
        *tests,
        more_ifs(rule, style, home, path),
        *effect_fields(rule, fields, style, home, edition),
        *recipient_fields(words, fields, home),
        *amount_fields(rule, fields, style, home),
        *timing_fields(rule, fields),
        *([cost_group(rule, fields, style, home)] if has_cost_group(rule) else ()),
        fields.make("name", "The rule's name (optional)", "text", help="Shown on its button and in the log."),
    )
    title = rule.name or f"Rule {int(path.rpartition('.')[2]) + 1}"
    sentence = word_rule(rule, style, edition, home)
    return Group(path, title, items, sentence=sentence, removable=True, movable=True, folded=folded)


def more_ifs(rule: Rule, style: Style, home: Home, path: str) -> Edits:
    reason = f"A rule has at most {lang.MOST_IFS} ifs." if len(rule.ifs) >= lang.MOST_IFS else ""
    firsts: dict[type, Any] = {
        lang.DieIs: lang.DieIs(die="lr" if home == "condition" else "hr"),
        lang.CountIs: lang.CountIs(count=grammar.tallies(rule)[0]),
    }
    tests: list[Any] = [
        firsts.get(kind) or kind() for kind in labels.IFS if style.resource or kind is not lang.ResourceIs
    ]
    return Edits(
        "Add an if",
        tuple(
            Edit(labels.IFS[type(test)], "append", f"{path}.ifs", test, reason=reason)
            for test in tests
            if grammar.can_ask(rule, test)
        ),
    )


def naming_the_other(names: Mapping[str, str], words: Phrases) -> dict[str, str]:
    """Those menu entries, with the other party called what it is at this moment."""
    return {**names, "other": capitalised(words.other).rstrip(",")}


def if_group(test: AnyIf, words: Phrases, home: Home, path: str) -> Group:
    items = tuple(if_fields(test, Fields(test, path), words, home))
    return Group(path, f"If: {labels.IFS[type(test)]}", items, removable=True)


def actions_of(edition: Edition) -> dict[str, str]:
    return labels.SORTS_OF_ACTION | {str(action): action.title() for action in edition.actions}


def party_menu(fields: Fields, name: str, label: str, names: Mapping[str, str], words: Phrases) -> Field:
    fitting = [each for each in names if each != "other" or grammar.has_other(words.rule)]
    return fields.menu(name, label, naming_the_other(names, words), fitting)


def earlier_fields(fields: Fields, words: Phrases) -> Iterator[Field]:
    yield party_menu(fields, "who", "Who", labels.DOERS, words)
    yield fields.menu("did", "Did", labels.DOINGS)
    yield party_menu(fields, "whom", "Whom", labels.DONE_TO, words)
    yield fields.menu("span", "When", labels.ROUNDS)
    yield fields.menu("alike", "With", labels.LIKENESSES, None if grammar.has_action(words.rule) else ("any",))
    yield fields.ticks("actions", "Only these actions (optional)", actions_of(words.edition))
    yield fields.ticks("elements", "Only these elements (optional)", labels.elements(words.edition))


def comparing_fields(test: Compared, fields: Fields, words: Phrases, home: Home) -> Iterator[Field]:
    if isinstance(test, lang.DieIs):
        yield fields.menu("die", "Die", labels.DICE, ("lr",) if home == "condition" else None)
    elif isinstance(test, lang.CountIs):
        yield fields.menu("count", "What", labels.COUNTS, grammar.tallies(words.rule))
    fitting = None if isinstance(test, lang.DieIs) else get_args(lang.Comparison)
    yield fields.menu("compare", "Is", labels.COMPARISONS, fitting, reshapes=True)
    if test.compare not in labels.BARE_COMPARISONS:
        yield fields.level("number", "Value", words.style.resource if isinstance(test, lang.ResourceIs) else None)


def if_fields(test: AnyIf, fields: Fields, words: Phrases, home: Home) -> Iterator[Item]:
    style, edition = words.style, words.edition
    match test:
        case lang.Earlier():
            yield from earlier_fields(fields, words)
        case lang.Remembers():
            yield fields.make("matches", "And the action has that element", "flag")
        case lang.ConditionIs():
            yield fields.menu("condition", "Condition", labels.conditions_held(style, edition))
            yield fields.make("mine", MINE, "flag")
        case lang.CausedBy() | lang.AimedAt():
            yield fields.menu("party", "It was", labels.CAUSES)
        case lang.ActionIs() | lang.Did():
            yield fields.ticks("actions", "Any of", actions_of(edition))
            if isinstance(test, lang.Did):
                yield fields.menu("span", "When", labels.SPANS)
        case lang.SameTarget():
            yield fields.make("last_turn", "Count only attacks in my last turn", "flag")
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
            yield party_menu(fields, "who", "Who", labels.WHO, words)
            yield fields.menu("condition", "Has", labels.conditions_to_ask(style, edition))
            others = fields.ticks("others", "Or any of", labels.conditions_to_ask(style, edition))
            yield Group(f"{fields.path}.others", "Or another condition", (others,), folded=not test.others)
            yield fields.make("mine", MINE, "flag")
        case lang.OtherIs():
            parties = [each for each in labels.PARTIES if each != "owner" or home == "condition"]
            yield fields.menu("party", f"{capitalised(words.other).rstrip(',')} is", labels.PARTIES, parties)
        case lang.HpIs():
            yield party_menu(fields, "who", "Who", labels.WHO, words)
            yield fields.menu("compare", "Has", labels.COMPARISONS, ("at_most", "at_least"))
            yield fields.number("percent", "Per cent of full HP")
        case lang.ResourceIs() | lang.DieIs() | lang.ActionsTaken() | lang.RoundIs() | lang.CountIs():
            yield from comparing_fields(test, fields, words, home)
    yield fields.make("negated", "Only when this is not so", "flag")


def effect_fields(rule: Rule, fields: Fields, style: Style, home: Home, edition: Edition) -> Iterator[Field]:
    fitting = [
        each
        for each in grammar.effects(rule.when)
        if grammar.has_effect(edition, each) and (style.resource or each not in grammar.RESOURCE_EFFECTS)
    ]
    yield fields.menu("do", "Do", labels.EFFECTS, fitting, reshapes=True)
    if rule.do in grammar.MODIFIERS:
        yield fields.menu("roll", "Which number", labels.ROLLS, grammar.rolls(rule), reshapes=True)
    if rule.do == "add_property":
        yield fields.menu("property", "Property", labels.ADDED_PROPERTIES, reshapes=True)
    if sources := grammar.element_sources(rule):
        menu = fields.menu("element_from", "Its element", labels.ELEMENT_SOURCES, sources, reshapes=True)
        if rule.do == "add_element":
            offered = tuple(each for each in menu.choices if each.value != "none")
            menu = replace(menu, value=grammar.element_source(rule), choices=offered)
        yield menu
    if rule.do == "enter":
        yield fields.make(
            "condition", "The form's name", "text", help="Other rules can ask if you have it.", reshapes=True
        )
    if grammar.element_source(rule) == "named":
        yield fields.menu("element", "Element", labels.elements(edition))
    if rule.do == "remind":
        yield fields.make("text", "The reminder", "text", help="Shown at that moment, for you and the GM to carry out.")
    if rule.do == "use_stat":
        yield fields.menu("stat", "Stat", labels.STAT_NAMES)
    if rule.do == "affinity":
        yield fields.menu("affinity", "Whoever has it", labels.AFFINITIES)
    if grammar.names_condition(rule):
        label = "Element or condition" if rule.do == "affinity" else "Condition"
        yield fields.menu("condition", label, labels.conditions_for(rule, style, edition))


def recipient_fields(words: Phrases, fields: Fields, home: Home) -> Iterator[Field]:
    rule = words.rule
    if not grammar.has_recipient(rule):
        return
    other = Phrases(replace(rule, to="other"), words.style, words.edition, OWNER)
    names = naming_the_other(labels.RECIPIENTS, other) | {"attacker": capitalised(words.cause)}
    yield fields.menu("to", "From" if rule.do == "take" else "To", names, grammar.recipients(rule, home), reshapes=True)
    if rule.to != "me" or rule.having:
        held = {"": "Anything"} | labels.conditions_to_ask(words.style, words.edition)
        yield fields.menu("having", "Only those with", held, reshapes=True)
    if rule.having or rule.do in grammar.ON_HELD:
        yield fields.make("mine", MINE, "flag")


def timing_fields(rule: Rule, fields: Fields) -> Iterator[Field]:
    if grammar.may_wait(rule):
        label = "It lasts until a rule spends it" if rule.do == "enter" else "Only for the next such roll"
        yield fields.make("once", label, "flag", reshapes=True)
    if grammar.has_turns(rule):
        usual = "it stays" if rule.do in grammar.RESOURCE_EFFECTS else "it lasts as long as any condition"
        yield fields.make(
            "turns", "For how many turns (optional)", "number", low=1, help=f"Left empty, {usual}.", reshapes=True
        )


def has_cost_group(rule: Rule) -> bool:
    """An aura has no cost or limit, unless one is left over to be put right."""
    return rule.when != "aura" or (rule.pay, rule.limit, rule.offered) != ("nothing", "none", False)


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
        if rule.scale in grammar.TALLIES:
            yield fields.make("per", "Count once for each", "number", low=1, help="5 makes it once for each five.")
        if rule.scale != "fixed":
            yield fields.number("cap", "At most (optional)")


def cost_group(rule: Rule, fields: Fields, style: Style, home: Home) -> Group:
    """Most rules have neither, and then it stays out of the way."""
    plain = (rule.pay, rule.limit, rule.offered) == ("nothing", "none", False)
    items = tuple(cost_fields(rule, fields, style, home))
    return Group(f"{fields.path}.pay", "Cost and limit", items, badge="None" * plain, folded=plain)


def cost_fields(rule: Rule, fields: Fields, style: Style, home: Home) -> Iterator[Field]:
    lacking = {"resource": style.resource is None, "form": not style.forms}
    fitting = [each for each in grammar.payments(rule, home) if not lacking.get(each)]
    yield fields.menu("pay", "Cost", labels.PAYMENTS, fitting, reshapes=True)
    if rule.pay in grammar.POINTS:
        yield fields.number("cost", "Pay")
        yield fields.number("cost_up_to", "Or up to (optional)", "Makes the cost a range.")
    yield fields.menu("limit", "How often", labels.LIMITS)
    if grammar.may_offer(rule) or (rule.offered and rule.when != "button"):
        yield fields.make("offered", "Ask me each time", "flag", help="Otherwise it fires by itself.")
