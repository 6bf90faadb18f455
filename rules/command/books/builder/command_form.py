"""The part of the builder that assembles commands and provisions from priced properties."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.command.behaviour import LOW_ACTIONS, behaviours_of
from rules.command.books import starters
from rules.command.books.builder.charts import chart_of
from rules.command.books.builder.describe_it import describe_it
from rules.command.commands import (
    AnyProperty,
    Command,
    Commanding,
    Damaging,
    Empowering,
    Essential,
    Healing,
    Hindering,
    Homebrew,
    Lingering,
    Overcharged,
    Quickening,
    Resonant,
    Stylish,
    Versatile,
)
from rules.command.conditions import STANDARD
from rules.command.descriptions import ROLL_NAMES, describe_command
from rules.command.editions import Edition
from rules.command.fighter import Fighter
from rules.command.prices import cp_floor, how_often
from rules.command.reader.reading import Context, Kind
from rules.command.style_language import Style
from rules.command.styles.style_form import stylish_form
from rules.fields import Choice, Field
from rules.forms import Edit, Edits, Group, Item
from rules.names import capitalised, unused

# Each property as it is first added, and what it is for.
OFFERED: tuple[tuple[AnyProperty, str], ...] = (
    (Damaging(), "Deals damage. Each repeat adds 2."),
    (Healing(), "Heals an ally. Each repeat adds 2."),
    (Hindering("dot"), "Inflicts a condition or a penalty on a roll of 4 or more."),
    (Empowering("regen"), "Gives an ally a condition or a bonus."),
    (Overcharged(), "Reaches any number of enemies, or of allies."),
    (Lingering(), "Its effects last two more turns."),
    (Essential(), "Includes a basic action, such as Guard or Raid."),
    (Resonant(), "Draws on your style, which lets it spend 1 more CP."),
    (Stylish(), "Has an extra effect from your style, and may spend 1 more CP."),
    (Versatile(), "Works in two ways, and you choose one each time."),
    (Quickening(), "Gives one more basic action each turn."),
    (Commanding(Command()), "Grants a temporary command."),
)
NONE = Choice("", "None")
ROLL_CHOICES = tuple(Choice(kind, capitalised(name)) for kind, name in ROLL_NAMES.items())


def element_choices(edition: Edition) -> list[Choice]:
    return [Choice(element, element.title()) for element in edition.elements]


def condition_choices(edition: Edition, positive: bool) -> list[Choice]:
    return [Choice(id, each.name) for id, each in edition.conditions.of_sign(positive).items()]


def pick(name: str, label: str, value: str | None, choices: Sequence[Choice], help: str = "") -> Field:
    """A choice that redraws the page. A value that is not on offer stays in view, so that saving loses nothing."""
    if all(choice.value != (value or "") for choice in choices):
        choices = (Choice(value or "", STANDARD.term_names.get(value, value) if value else "Choose…"), *choices)
    return Field(name, label, "one", value or "", tuple(choices), help, reshapes=True)


@dataclass
class CommandForm:
    """`bound` is false for an NPC, which no CP limit binds."""

    edition: Edition
    fighter: Fighter
    bound: bool

    def listed(self, field: str, commands: Sequence[Command]) -> Iterator[Group]:
        """The first that is unfinished stays open, or else the newest."""
        provision = field == "provisions"
        floor = cp_floor(provision) if self.bound else 1
        at_hand = next(
            (place for place, each in enumerate(commands) if self.edition.prices.cp(each) < floor), len(commands) - 1
        )
        for place, command in enumerate(commands):
            yield self.group(command, f"{field}.{place}", provision, folded=place != at_hand, own=True)

    def companions(self, reason: str = "", mastered_reason: str = "") -> Iterator[Edits]:
        """Those of the style's commands that the sheet lacks, under any name. The reasons grey each kind."""
        style, edits = self.fighter.style or Style(), []
        for each in starters.companions(style, self.fighter.stats.best, self.edition):
            had = any(own.properties == each.properties for own in self.fighter.commands.values())
            if not had and self.free_name(each.name) == each.name:
                does, why_not = (
                    describe_command(each, self.edition, style),
                    mastered_reason if each.mastered else reason,
                )
                edits.append(Edit(each.name, "append", "commands", each, does, why_not))
        if any(not edit.reason for edit in edits):
            yield Edits("Made for your style", tuple(edits))

    def adders(self, field: str, reason: str = "", *others: Edit) -> Iterator[Edits]:
        noun = field.removesuffix("s")
        own = Edit(f"Build a {noun}", "append", field, Command(name=self.free_name(f"New {noun}")), reason=reason)
        yield Edits(f"Add a {noun}", (own, *others))
        if not reason:
            ready = starters.COMMANDS if field == "commands" else starters.PROVISIONS
            edits = (
                Edit(each.name, "append", field, each, describe_command(each, self.edition))
                for each in ready
                if self.free_name(each.name) == each.name
            )
            yield Edits(f"Or add a ready-made {noun}", tuple(edits))

    def free_name(self, name: str) -> str:
        return unused(name, (*self.fighter.commands, *self.fighter.provisions))

    def group(self, command: Command, path: str, provision: bool, folded: bool, own: bool) -> Group:
        """`own` is false for a temporary command, which belongs to the property that grants it."""
        prices = self.edition.prices
        badge = f"{prices.cp(command)} of {prices.cap(command)} CP" if self.bound else f"{prices.cp(command)} CP"
        return Group(
            path,
            command.name or ("Unnamed" if own else "Temporary command"),
            tuple(self.items(command, path, provision, own)),
            badge=f"{badge} · {self.fighter.ip_cost[command.name]} IP" if provision else badge,
            sentence=describe_command(command, self.edition, self.fighter.style),
            removable=own,
            folded=folded,
            chart=chart_of(command, self.fighter, self.edition, provision),
        )

    def items(self, command: Command, path: str, provision: bool, own: bool) -> Iterator[Item]:
        behaviours = behaviours_of(command, self.edition)
        yield Field(f"{path}.name", "Name", "text", command.name)
        kind: Kind = "provision" if provision else "command"
        yield from describe_it(path, Context(self.edition, kind, self.bound, self.fighter.style, command, not own))
        yield from self.properties(command, command.properties, path)
        needs_stat = not provision and any(behaviour.rolls for behaviour in behaviours)
        if command.stat or needs_stat:
            dice = [Choice(stat, f"{stat.upper()} d{sides}") for stat, sides in self.fighter.stats.dice().items()]
            yield pick(f"{path}.stat", "Stat that it rolls", command.stat, dice if needs_stat else (NONE, *dice))
        if command.element or any(behaviour.damage for behaviour in behaviours):
            elements = (NONE, *element_choices(self.edition))
            yield pick(f"{path}.element", "Element", command.element, elements, "It costs nothing.")
        if command.mastered or (self.bound and own):
            help = "2 more CP, and may be Versatile, Quickening or Commanding. It needs a Mastered advancement"
            help += "." if provision else " and takes two deck slots."
            yield Field(f"{path}.mastered", "Mastered", "flag", command.mastered, help=help, reshapes=True)
        if command.mirage or (self.bound and own and not provision and self.edition.mirage_slots):
            help = "Won in play and granted by a moderator. It needs no advancement and goes in the Extra Deck."
            yield Field(f"{path}.mirage", "Mirage", "flag", command.mirage, help=help, reshapes=True)

    def properties(self, command: Command, properties: Sequence[AnyProperty], path: str) -> Iterator[Item]:
        second = properties is not command.properties
        yield Group(
            f"{path}.properties",
            "Second list" if second else "Properties",
            (
                *(self.property(command, each, f"{path}.properties.{place}") for place, each in enumerate(properties)),
                Edits("Add a property", tuple(self.offers(command, properties, path, second)), tiles=True),
            ),
            help="" if second else "The first that needs a die takes the High Roll (HR), and the rest the Low (LR).",
        )

    def offers(self, command: Command, properties: Sequence[AnyProperty], path: str, second: bool) -> Iterator[Edit]:
        kinds, prices = [each.kind for each in properties], self.edition.prices
        spent = prices.cp(command)
        # What the command would cost if this list were its dearer one.
        listed = prices.total(properties) + prices.of["versatile"] * second
        homebrew = ((Homebrew(each.name), each.text) for each in self.edition.homebrew.values())
        for each, purpose in (*OFFERED, *homebrew):
            kind, reason = each.kind, ""
            if kind == "versatile" and (second or kind in kinds):
                continue
            if self.bound and (prices.most.get(kind) == 0 or (kind in prices.mastered_only and not command.mastered)):
                continue
            if self.bound and kind in prices.most and kinds.count(kind) >= prices.most[kind]:
                reason = f"Taken {how_often(prices.most[kind])} already."
            elif self.bound and prices.of[kind]:
                after = (spent if kind == "versatile" else listed) + prices.of[kind]
                cap = prices.styled_cap(command) if kind == "stylish" else prices.cap(command)
                reason = "Not enough CP left." if after > cap else ""
            yield Edit(each.label, "append", f"{path}.properties", each, purpose, reason, f"{prices.of[kind]} CP")

    def property(self, command: Command, each: AnyProperty, path: str) -> Group:
        items = tuple(self.details(command, each, path))
        badge = f"{self.edition.prices.total([each])} CP"
        return Group(path, each.label, items, badge=badge, removable=True, movable=True)

    def details(self, command: Command, each: AnyProperty, path: str) -> Iterator[Item]:
        if isinstance(each, Essential):
            actions = [Choice(action, action.title()) for action in self.edition.actions]
            yield pick(f"{path}.action", "Basic action", each.action, actions)
            if each.low or (self.edition.essential_varies and each.action not in LOW_ACTIONS):
                yield Field(f"{path}.low", "Take the Low Roll instead", "flag", each.low)
        elif isinstance(each, Empowering | Hindering):
            yield from self.effect(each, path)
        elif isinstance(each, Stylish):
            yield from stylish_form(each.rules, self.fighter.style or Style(), path, self.edition)
        elif isinstance(each, Versatile):
            yield from self.properties(command, list(each.properties), path)
        elif isinstance(each, Commanding) and each.command:
            yield self.group(each.command, f"{path}.command", provision=False, folded=False, own=False)
        elif isinstance(each, Commanding):
            yield Edits("Temporary command", (Edit("Create it", "put", f"{path}.command", Command()),))

    def effect(self, each: Empowering | Hindering, path: str) -> Iterator[Field]:
        positive = isinstance(each, Empowering)
        custom = self.fighter.style.conditions if self.fighter.style else {}
        choices = (
            *condition_choices(self.edition, positive),
            *(Choice(name, name) for name, feature in custom.items() if (feature.kind == "positive") == positive),
            Choice("", "+2 to a roll" if positive else "−2 to a roll"),
        )
        standard = self.edition.conditions.get(each.condition)
        help = standard.describe() if standard else ""
        label = "What it gives" if positive else "What it inflicts"
        yield pick(f"{path}.condition", label, each.condition, choices, help)
        if not each.condition:
            yield pick(f"{path}.roll", "Which roll", each.roll, ROLL_CHOICES)
