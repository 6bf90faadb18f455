"""What a house may change. Any draft fits these types, and None leaves a thing as the edition has it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from rules.command.books.renames import Renames, command_renamed, renamed, rule_renamed
from rules.command.books.traversal import with_commands, with_properties, with_stylish_rules
from rules.command.commands import AnyProperty, Command, Homebrew
from rules.command.conditions import Kind
from rules.command.provisions import GENERIC
from rules.command.style_language import AnyIf, Earlier, ElementIs, Rule
from rules.command.styles.grammar import Home
from rules.command.terms import Action, Stat
from rules.limits import STYLE_RULES, Name, Note
from rules.names import fold

MOST = 30
Few = Meta(max_length=MOST)
Small = Annotated[int, Meta(ge=0, le=100)]
Price = Annotated[int, Meta(ge=0, le=20)]
Times = Annotated[int, Meta(ge=0, le=30)]
Threshold = Annotated[int, Meta(ge=1, le=20)] | Literal["always"]
Rules = Annotated[tuple[Rule, ...], Meta(max_length=STYLE_RULES)]
PropertyKind = Literal[
    "essential",
    "damaging",
    "healing",
    "overcharged",
    "lingering",
    "empowering",
    "hindering",
    "resonant",
    "stylish",
    "versatile",
    "quickening",
    "commanding",
]


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class HouseThresholds(Part, frozen=True):
    inflict: Threshold | None = None
    cleanse: Threshold | None = None


class Repriced(Part, frozen=True):
    """`most` is how often one command may take the property. With 0 nobody may."""

    price: Price | None = None
    most: Times | None = None


class HouseMark(Part, frozen=True):
    name: Name = ""
    text: Note = ""


class HouseCondition(Part, frozen=True):
    """Its rules are those of a style's custom condition. With none, its `text` is all there is to it."""

    name: Name = ""
    kind: Kind = "negative"
    text: Note = ""
    rules: Rules = ()


class HouseProperty(Part, frozen=True):
    """Its rules are those of a Stylish property. With none, its `text` is a reminder, shown each time it is used."""

    name: Name = ""
    price: Price = 1
    most: Times = 1
    mastered_only: bool = False
    text: Note = ""
    rules: Rules = ()


class HouseProvision(Command, frozen=True):
    """`amount` takes the place of its roll. With no properties, one that a rulebook names does what it does there."""

    ip: Small | None = None
    amount: Small | None = None


class HouseChanges(Part, frozen=True):
    hp: Annotated[int, Meta(ge=1, le=10_000)] | None = None
    ip: Annotated[int, Meta(ge=0, le=1_000)] | None = None
    posts_per_advancement: Annotated[int, Meta(ge=1, le=1_000)] | None = None
    affinity: Small | None = None
    dot: Small | None = None
    regen: Small | None = None
    cooldown_die: Annotated[int, Meta(ge=2, le=100)] | None = None
    modifier_cap: Small | None = None
    command_cp: Annotated[int, Meta(ge=3, le=20)] | None = None

    # Only the actions that roll another stat, come in or go.
    actions: dict[Action, Stat | Literal["none"]] = {}
    raid_evades: Annotated[tuple[Literal["dodge", "cover", "counterattack"], ...], Few] | None = None
    breach: Literal["none", "wears_guard", "boosts_next_attack"] | None = None
    guard_strips: bool | None = None
    covers_harmless_attacks: bool | None = None
    weak: HouseThresholds = HouseThresholds()
    resistant: HouseThresholds = HouseThresholds()
    essential_varies: bool | None = None
    mirage_slots: Annotated[int, Meta(ge=0, le=20)] | None = None
    invokes_marks: bool | None = None
    free_affinity: bool | None = None
    provision_die_advancement: bool | None = None
    styles_add_properties: bool | None = None
    rolls_may_repeat_effect: bool | None = None
    # How much of a turn Berserk and Panic claim.
    compulsion: Literal["whole_turn", "one_action"] | None = None

    elements: Annotated[tuple[Name, ...], Few] = ()
    marks: Annotated[tuple[HouseMark, ...], Few] = ()
    conditions: Annotated[tuple[HouseCondition, ...], Few] = ()
    provisions: Annotated[tuple[HouseProvision, ...], Few] = ()
    removed_provisions: Annotated[tuple[Name, ...], Few] = ()
    properties: dict[PropertyKind, Repriced] = {}
    homebrew: Annotated[tuple[HouseProperty, ...], Few] = ()


class House(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name = ""
    changes: HouseChanges = HouseChanges()


# The lists whose entries each have a name.
NAMED = ("marks", "conditions", "provisions", "homebrew")


def spelled_out(changes: Mapping[str, Any]) -> dict[str, Any]:
    """A list of names may come as one text with commas, and an entry as its name alone."""

    def value_of(field: str, value: Any) -> Any:
        if field in ("elements", "marks", "provisions", "raidevades", "removedprovisions") and isinstance(value, str):
            value = value.split(",")
        if isinstance(value, list):
            value = [each for each in value if not isinstance(each, str) or each.strip()]
            return [{"name": each} if isinstance(each, str) and field in NAMED else each for each in value]
        return value

    return {field: value_of(fold(field), value) for field, value in changes.items()}


def stacked(under: HouseChanges, over: HouseChanges) -> HouseChanges:
    """An entry of `over` takes the place of one with its name."""

    def laid_over(first: Any, second: Any) -> Any:
        if second is None or first is None:
            return first if second is None else second
        if isinstance(second, Part):
            return type(second)(**laid_over(asdict(first), asdict(second)))
        if isinstance(second, dict):
            return {key: laid_over(first.get(key), second.get(key)) for key in first | second}
        return second

    lists: dict[str, Any] = {}
    for field in NAMED:
        replaced = {fold(each.name) for each in getattr(over, field)}
        replaced |= set(map(fold, over.removed_provisions if field == "provisions" else ()))
        kept = (each for each in getattr(under, field) if fold(each.name) not in replaced)
        lists[field] = (*kept, *getattr(over, field))
    back = {fold(each.name) for each in over.provisions}
    removed = (name for name in under.removed_provisions if fold(name) not in back)
    lists["removed_provisions"] = tuple(dict.fromkeys((*removed, *over.removed_provisions)))
    lists["elements"] = tuple(dict.fromkeys((*under.elements, *over.elements)))
    merged: HouseChanges = laid_over(under, over)
    # The rulebook's provisions stay in the list of those taken out. The house's own have simply gone.
    own = {fold(each.name) for each in under.provisions} - {fold(each.name) for each in GENERIC.values()}
    lists["removed_provisions"] = tuple(name for name in lists["removed_provisions"] if fold(name) not in own)
    return replace(merged, **lists)


def rules_in(changes: HouseChanges) -> Iterator[tuple[str, Rule, Home]]:
    """The rules of its conditions and homebrew properties, each with its path."""
    homes: dict[str, Home] = {"conditions": "condition", "homebrew": "stylish"}
    for field, home in homes.items():
        for place, entry in enumerate(getattr(changes, field)):
            for index, rule in enumerate(entry.rules):
                yield f"changes.{field}.{place}.rules.{index}", rule, home


def with_rules(changes: HouseChanges, change: Callable[[Rule], Rule]) -> HouseChanges:
    return replace(
        changes,
        conditions=tuple(replace(each, rules=tuple(map(change, each.rules))) for each in changes.conditions),
        homebrew=tuple(replace(each, rules=tuple(map(change, each.rules))) for each in changes.homebrew),
        provisions=tuple(with_stylish_rules(each, change) for each in changes.provisions),
    )


def with_element_renamed(changes: HouseChanges, old: str, new: str) -> HouseChanges:
    names = {old: new}

    def test(each: AnyIf) -> AnyIf:
        if isinstance(each, ElementIs | Earlier):
            return replace(each, elements=tuple(renamed(element, names) for element in each.elements))
        return each

    def rule(each: Rule) -> Rule:
        # An affinity's `condition` may be an element.
        element, condition = renamed(each.element, names), renamed(each.condition, names)
        return replace(each, ifs=tuple(map(test, each.ifs)), element=element, condition=condition)

    def command(each: Command) -> Command:
        return replace(each, element=new) if each.element == old else each

    changes = with_rules(changes, rule)
    return replace(changes, provisions=tuple(with_commands(each, command) for each in changes.provisions))


def with_homebrew_renamed(changes: HouseChanges, old: Homebrew, new: Homebrew) -> HouseChanges:
    def change(each: AnyProperty) -> AnyProperty:
        return new if each.kind == old.kind else each

    return replace(changes, provisions=tuple(with_properties(each, change) for each in changes.provisions))


def with_conditions_renamed(changes: HouseChanges, names: Renames) -> HouseChanges:
    changes = with_rules(changes, lambda rule: rule_renamed(rule, names, {}))
    return replace(changes, provisions=tuple(command_renamed(each, names) for each in changes.provisions))
