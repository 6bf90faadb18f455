"""The builder's pages for house rules. A field that is unchanged shows the edition's own value."""

from collections.abc import Callable, Iterator, Mapping, Sized
from dataclasses import dataclass
from typing import Any

from rules.command.books.builder.command_form import NONE, CommandForm, element_choices, pick
from rules.command.books.totals import npc_fighter
from rules.command.commands import Healing, Homebrew
from rules.command.editions import ALWAYS, Edition, needs
from rules.command.fighter import Npc
from rules.command.house.changes import MOST, House, HouseCondition, HouseMark, HouseProperty, HouseProvision
from rules.command.house.edition import generic_of, settings_of
from rules.command.house.names import provision_id
from rules.command.provisions import GENERIC
from rules.command.reference.facts import BREACHES, LABELS, in_words
from rules.command.style_language import Style
from rules.command.styles import starters
from rules.command.styles.rule_form import Fields, rule_group
from rules.command.styles.style_form import more_rules, stylish_form
from rules.command.terms import STATS, id_for
from rules.fields import Choice, Field, choices
from rules.forms import Edit, Edits, Group, Item, Page, why_full
from rules.names import unused

NUMBERS = (
    "hp",
    "ip",
    "posts_per_advancement",
    "command_cp",
    "cooldown_die",
    "modifier_cap",
    "affinity",
    "dot",
    "regen",
)
FLAGS = (
    "guard_strips",
    "covers_harmless_attacks",
    "essential_varies",
    "rolls_may_repeat_effect",
    "styles_add_properties",
    "free_affinity",
    "provision_die_advancement",
    "invokes_marks",
)
SWITCHES = (*FLAGS, "actions", "raid_evades", "breach", "weak", "resistant", "mirage_slots", "compulsion")
OWN_LABELS = {
    "command_cp": "CP that a plain command may spend",
    "dot": "HP that Damage over time takes",
    "regen": "HP that Regen gives",
}
COMPULSIONS = {"whole_turn": "Come before any other goal", "one_action": "Claim one action each turn"}
STAT_CHOICES = tuple(Choice(stat, stat.upper()) for stat in STATS)


def page(id: str, title: str, *fields: str) -> Page:
    return Page(id, title, tuple(field if field == "name" else f"changes.{field}" for field in fields))


PAGES = (
    page("numbers", "Numbers", "name", *NUMBERS),
    page("switches", "Switches", *SWITCHES),
    page("words", "Elements and Marks", "elements", "marks"),
    page("conditions", "Conditions", "conditions"),
    page("provisions", "Provisions", "provisions", "removed_provisions"),
    page("properties", "Properties", "properties", "homebrew"),
)


def adder(label: str, field: str, entries: Sized, value: Any) -> Edits:
    return Edits(label, (Edit(label, "append", f"changes.{field}", value, reason=why_full(entries, MOST)),))


@dataclass
class HouseForm:
    house: House
    base: Edition
    # What the draft comes to so far.
    edition: Edition

    def items(self, page_id: str) -> list[Item]:
        pages: Mapping[str, Callable[[], Iterator[Item]]] = {
            "numbers": self.numbers,
            "switches": self.switches,
            "words": self.words,
            "conditions": self.conditions,
            "provisions": self.provisions,
            "properties": self.properties,
        }
        return list(pages[page_id]())

    def setting(self, name: str) -> Field:
        usual, label = settings_of(self.base)[name], OWN_LABELS.get(name) or LABELS[name]
        value, help = settings_of(self.edition)[name], f"In the rulebook: {in_words(usual)}."
        if isinstance(usual, bool):
            return Field(f"changes.{name}", label, "flag", value, help=help)
        return Field(f"changes.{name}", label, "number", value, help=help, low=0)

    def numbers(self) -> Iterator[Item]:
        help = "Publishing under a name that is already in use makes the next version of those rules."
        yield Field("name", "Name of these rules", "text", self.house.name, help=help)
        yield from map(self.setting, NUMBERS)

    def switches(self) -> Iterator[Item]:
        edition = self.edition
        yield from map(self.setting, (*FLAGS, "mirage_slots"))
        breaches = choices(BREACHES | {"none": "There is no Breach"})
        yield Field("changes.breach", "Breach", "one", edition.breach, breaches, reshapes=True)
        answers = {each: each.title() for each in ("dodge", "cover", "counterattack") if each in edition.actions}
        evades = tuple(sorted(edition.raid_evades))
        yield Field("changes.raid_evades", LABELS["raid_evades"], "many", evades, choices(answers))
        compulsion = settings_of(edition)["compulsion"]
        yield Field("changes.compulsion", "Berserk and Panic", "one", compulsion, choices(COMPULSIONS))
        for side in ("weak", "resistant"):
            fields = (self.threshold(side, "inflict", "It lands"), self.threshold(side, "cleanse", "It is cleansed"))
            yield Group(f"changes.{side}", LABELS[side], fields)
        stats = [
            Field(f"changes.actions.{action}", action.title(), "one", stat, STAT_CHOICES)
            for action, stat in edition.actions.items()
            if action != "counterattack"
        ]
        counter, offered = edition.actions.get("counterattack", "none"), (Choice("none", "None"), *STAT_CHOICES)
        stats.append(Field("changes.actions.counterattack", "Counterattack", "one", counter, offered, reshapes=True))
        yield Group("changes.actions", "The stat that each basic action rolls", tuple(stats), folded=True)

    def threshold(self, side: str, name: str, label: str) -> Field:
        def value(threshold: int) -> str:
            return "always" if threshold == ALWAYS else str(threshold)

        held = getattr(getattr(self.edition, side), name)
        offered = tuple(Choice(value(each), needs(each)) for each in sorted({ALWAYS, *range(2, 15), held}))
        return Field(f"changes.{side}.{name}", label, "one", value(held), offered)

    def words(self) -> Iterator[Item]:
        changes = self.house.changes
        elements = (
            Group(path, name.strip() or "New element", (Field(path, "Element's name", "text", name),), removable=True)
            for place, name in enumerate(changes.elements)
            for path in [f"changes.elements.{place}"]
        )
        help = f"The rulebook has {', '.join(map(str.title, self.base.elements))}."
        more = adder("Add an element", "elements", changes.elements, "")
        yield Group("changes.elements", "More elements", (*elements, more), help)
        marks = []
        for place, mark in enumerate(changes.marks):
            fields = Fields(mark, f"changes.marks.{place}")
            items = (fields.make("name", "Mark's name", "text"), fields.make("text", "What it stands for", "text"))
            marks.append(Group(fields.path, mark.name or "New Mark", items, removable=True))
        more = adder("Add a Mark", "marks", changes.marks, HouseMark())
        yield Group("changes.marks", "More Marks of Mastery", (*marks, more))

    def conditions(self) -> Iterator[Item]:
        made = self.house.changes.conditions
        groups = (self.condition(each, f"changes.conditions.{place}") for place, each in enumerate(made))
        new = HouseCondition(unused("New condition", (each.name for each in made)))
        help = "Anyone's commands can give these. In their rules, “me” is whoever has the condition."
        more = adder("Add a condition", "conditions", made, new)
        yield Group("changes.conditions", "More conditions", (*groups, more), help)

    def condition(self, made: HouseCondition, path: str) -> Group:
        fields, edition, known = Fields(made, path), self.edition, self.edition.conditions.get(id_for(made.name))
        rules = (
            rule_group(rule, Style(), "condition", edition, f"{path}.rules.{index}", len(made.rules) > 1)
            for index, rule in enumerate(made.rules)
        )
        items: tuple[Item, ...] = (
            fields.make("name", "Condition's name", "text"),
            fields.menu("kind", "Kind", {"negative": "Negative", "positive": "Positive"}),
            fields.make("text", "In your own words", "text", help="Optional, if it has a rule."),
            *rules,
            more_rules(starters.RULES, Style(), edition, "condition", len(made.rules), f"{path}.rules"),
        )
        sentence = known.describe() if known else ""
        return Group(path, made.name, items, badge=made.kind.title(), sentence=sentence, removable=True, folded=True)

    def provisions(self) -> Iterator[Item]:
        changes = self.house.changes
        made, changed = changes.provisions, {provision_id(each.name) for each in changes.provisions}
        yield from (self.provision(each, f"changes.provisions.{place}") for place, each in enumerate(made))
        full = why_full(made, MOST)
        for label, own in (("Change one of the rulebook's", True), ("Bring one in from another edition", False)):
            edits = tuple(
                Edit(each.name, "append", "changes.provisions", copy_of(id), each.text, full, f"{each.ip} IP")
                for id, each in GENERIC.items()
                if (id in self.base.provisions) == own and id not in changed
            )
            yield from [Edits(label, edits)] if edits else ()
        new = HouseProvision(unused("New provision", (each.name for each in made)), properties=(Healing(),))
        yield adder("Add a provision", "provisions", made, new)
        names = {id: each.name for id, each in self.base.generics.items()}
        removed = tuple(map(provision_id, changes.removed_provisions))
        yield Field("changes.removed_provisions", "Take these out of the game", "many", removed, choices(names))

    def provision(self, made: HouseProvision, path: str) -> Group:
        fields, edition = Fields(made, path), self.edition
        generic, form = generic_of(made, edition), CommandForm(edition, npc_fighter(Npc(), edition), bound=False)
        items: list[Item] = [
            fields.make("name", "Provision's name", "text"),
            fields.number("amount", "Fixed amount (optional)", "It comes to this much, and rolls no dice."),
            fields.number("ip", "Price in IP (optional)", "Leave it empty for the usual price."),
            *form.properties(made, made.properties, path),
        ]
        if made.element or any(each.type in ("damaging", "essential") for each in made.properties):
            items.append(pick(f"{path}.element", "Element", made.element, (NONE, *element_choices(edition))))
        badge = f"{generic.ip} IP"
        return Group(path, made.name, tuple(items), badge=badge, sentence=generic.text, removable=True, folded=True)

    def properties(self) -> Iterator[Item]:
        made = self.house.changes.homebrew
        groups = (self.homebrew(each, f"changes.homebrew.{place}") for place, each in enumerate(made))
        new = HouseProperty(unused("New property", (each.name for each in made)))
        more = adder("Add a property of your own", "homebrew", made, new)
        yield Group("changes.homebrew", "Your own properties", (*groups, more))
        yield Group("changes.properties", "The rulebook's properties", tuple(map(self.priced, self.base.prices.of)))

    def priced(self, kind: str) -> Group:
        path, usual, prices = f"changes.properties.{kind}", self.base.prices, self.edition.prices
        limit = f"With 0, nobody may take it. In the rulebook: {usual.most.get(kind, 'no limit')}."
        items = (
            Field(
                f"{path}.price",
                "Price in CP",
                "number",
                prices.of[kind],
                help=f"In the rulebook: {usual.of[kind]}.",
                low=0,
            ),
            Field(f"{path}.most", "Most in one command", "number", prices.most.get(kind), help=limit, low=0),
        )
        return Group(path, kind.title(), items, badge=f"{prices.of[kind]} CP", folded=True)

    def homebrew(self, made: HouseProperty, path: str) -> Group:
        fields, known = Fields(made, path), self.edition.homebrew.get(Homebrew(made.name).kind)
        help = "If it has no rule, this is shown as a reminder each time the command is used."
        items = (
            fields.make("name", "Property's name", "text"),
            fields.number("price", "Price in CP"),
            fields.number("most", "Most in one command"),
            fields.make("mastered_only", "Only for Mastered commands", "flag"),
            fields.make("text", "In your own words", "text", help=help),
            *stylish_form(made.rules, Style(), path, self.edition),
        )
        sentence = known.text if known else ""
        return Group(path, made.name, items, badge=f"{made.price} CP", sentence=sentence, removable=True, folded=True)


def copy_of(id: str) -> HouseProvision:
    usual = GENERIC[id]
    return HouseProvision(usual.name, properties=usual.command.properties if usual.command else ())
