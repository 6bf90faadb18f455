"""From claims to one list of properties, which is then held against what was claimed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import cast

from msgspec.structs import replace

from rules.command.behaviour import LOW_ACTIONS, REPEAT_BONUS, HighOrLow, behaviour_of, deals_damage
from rules.command.commands import AnyProperty, Command, Commanding, Empowering, Essential, Hindering, Homebrew, Stylish
from rules.command.editions import Edition
from rules.command.reader.claims import ROLL, About, Claim
from rules.command.style_language import Rule
from rules.command.terms import Action, RollKind
from rules.common.lines import plural, spell_list
from rules.limits import NAME_LENGTH
from rules.parsing import parse

MOST_PROPERTIES = 29
ROLLED = ("essential", "damaging", "healing", "hindering")
NOUNS = {"damaging": "damage", "healing": "healing"}


@dataclass
class Entry:
    """A property, with where it was first mentioned and the die that it is said to take."""

    property: AnyProperty
    start: int
    die: HighOrLow | None = None


@dataclass
class Assembly:
    """`stylish` and `granted` come from parts of the text that were read by themselves."""

    claims: Sequence[Claim]
    edition: Edition
    stylish: tuple[Rule, ...] | None = None
    granted: Sequence[Command] = ()
    faults: list[str] = field(default_factory=list)

    def properties(self) -> tuple[AnyProperty, ...]:
        entries = list(self.essential())
        strikes = any(deals_damage(cast(Essential, each.property).action, self.edition) for each in entries)
        entries += [*self.amount("damaging", entries if strikes else []), *self.amount("healing", [])]
        entries += [*self.effects("hindering"), *self.effects("empowering")]
        entries += self.the_rest([each.property for each in entries])
        if len(entries) > MOST_PROPERTIES:
            self.faults.append(f"That is more than {MOST_PROPERTIES} properties, so the rest are left out.")
        entries = sorted(entries, key=lambda each: each.start)[:MOST_PROPERTIES]
        entries = primary_first(entries)
        listed = self.as_listed(entries)
        if listed and not any(self.wrong_dice(listed)):
            entries = listed
        self.faults += dict.fromkeys(self.wrong_dice(entries))
        return self.with_low_roll(entries)

    def about(self, about: About, value: str | None = None) -> list[Claim]:
        return [each for each in self.claims if each.about == about and value in (None, each.value)]

    def named(self, kind: str) -> int:
        return sum(each.number for each in self.about("property", kind))

    def start_of(self, kind: str, claims: Sequence[Claim]) -> int:
        return min((each.start for each in (*claims, *self.about("property", kind))), default=10**9)

    def essential(self) -> Iterator[Entry]:
        said = self.about("essential")
        actions = list(dict.fromkeys(each.value for each in said))
        if len(actions) > 1:
            names = spell_list(action.title() for action in actions)
            self.faults.append(f"It names {names}, and can hold only one basic action. {actions[0].title()} is taken.")
        if not actions:
            if self.named("essential"):
                self.faults.append("It does not say which basic action its Essential is. Choose one.")
                yield Entry(Essential(), self.start_of("essential", ()))
            return
        rolled = next((each for each in said if each.die and each.value == actions[0]), None)
        action = cast(Action, actions[0])
        if rolled and rolled.number and not deals_damage(action, self.edition):
            self.faults.append(f"No property adds {rolled.number} to a {action.title()}, so that is left out.")
        yield Entry(Essential(action), self.start_of("essential", said), rolled.die if rolled else None)

    def amount(self, kind: About, attack: Sequence[Entry]) -> list[Entry]:
        """Damaging or Healing. Beside an Essential `attack`, even the first Damaging adds to the sum."""
        said, noun = self.about(kind) + (self.about("essential") if attack else []), NOUNS[kind]
        sums = list(dict.fromkeys((each.die, each.number) for each in said if each.die))
        die, bonus = max(sums, key=lambda each: (each[0] == sums[0][0], each[1]), default=(None, 0))
        if len({each for each, _ in sums}) > 1 or len({each for _, each in sums if each}) > 1:
            both = spell_list(sum_text(*each) for each in sums[:3])
            self.faults.append(
                f"It gives {both} as {noun}, and can have only one amount. {sum_text(die, bonus)} is taken."
            )
        extras = self.about("extra", kind)
        bonus = max(bonus, sum(each.number for each in extras)) if extras else bonus
        times = max(bonus, 0) // REPEAT_BONUS + (bool(said or extras) and not attack)
        if bonus % REPEAT_BONUS or bonus < 0:
            taken = sum_text(die, max(bonus, 0) // REPEAT_BONUS * REPEAT_BONUS)
            self.faults.append(
                f"{sum_text(die, bonus)} {noun} cannot be bought: each {kind.title()} after the first adds "
                f"{REPEAT_BONUS}. {taken} is taken."
            )
        elif extras and not (said or self.named(kind)):
            self.faults.append(f"It adds {bonus} to {noun}, and does not say to which roll.")
        named = self.named(kind)
        if sums and named not in (0, times) and (named > 1 or not times) and (bonus or named < times):
            self.faults.append(
                f"It lists {kind.title()} {plural(named, 'time')}, and {sum_text(die, bonus)} {noun} takes {times}."
            )
        for each in attack:
            each.die = each.die or die
        start = self.start_of(kind, [*said, *extras])
        return [Entry(plain(kind), start, die)] * min(max(times, named), MOST_PROPERTIES + 1)

    def effects(self, kind: About) -> Iterator[Entry]:
        firsts: dict[str, Entry] = {}
        made = Empowering if kind == "empowering" else Hindering
        last: Claim | None = None
        for claim in self.about(kind):
            condition, _, roll = claim.value.partition(ROLL)
            effect = made(condition[:NAME_LENGTH], cast(RollKind, roll) or None)
            entry = firsts.setdefault(claim.value, Entry(effect, claim.start))
            entry.die = entry.die or claim.die
            if claim.number:
                self.faults.append(f"No property adds {claim.number} to the roll for a condition, so that is left out.")
            # "Slow and Silence on HR 4+" asks for the High Roll twice.
            if last and claim.die == "HR" and claim.clause.previous is last.clause and claim.clause.is_joined:
                first_word = claim.clause.tokens[0] is claim.tokens[0]
                firsts[last.value].die = firsts[last.value].die or ("HR" if first_word else None)
            last = claim
        yield from firsts.values()
        if (unnamed := self.named(kind) - len(firsts)) > 0:
            self.faults.append(f"It does not say which condition its {kind.title()} is for. Choose one.")
            yield from [Entry(made(), self.start_of(kind, ()))] * min(unnamed, MOST_PROPERTIES)

    def the_rest(self, so_far: Sequence[AnyProperty]) -> Iterator[Entry]:
        groups = {each.value for each in self.about("reach")}
        behaviour = behaviour_of(so_far, self.edition)
        both = {"enemy", "ally"} <= groups and "either" not in groups and behaviour.attacks and behaviour.helps
        implied: dict[str, tuple[int, Sequence[Claim]]] = {
            "overcharged": (bool(groups) + both, self.about("reach")),
            "lingering": (bool(self.about("lingering")), self.about("lingering")),
            "quickening": (bool(self.about("quickening")), self.about("quickening")),
            "stylish": (self.stylish is not None, ()),
            "commanding": (len(self.granted), ()),
        }
        for kind in self.edition.prices.of:
            if kind in (*ROLLED, "empowering", "versatile"):
                continue
            times, said = implied.get(kind, (0, ()))
            # A name that comes up twice, in the prose and in a list, is still one property.
            named = min(self.named(kind), self.edition.prices.most.get(kind, MOST_PROPERTIES))
            counted = max((each.number for each in self.about("property", kind)), default=0)
            for place in range(min(max(times, named, counted), MOST_PROPERTIES)):
                yield Entry(self.other(kind, place), self.start_of(kind, said))

    def other(self, kind: str, place: int) -> AnyProperty:
        if kind == "stylish":
            return Stylish(self.stylish or ())
        if kind == "commanding":
            return Commanding(self.granted[place] if place < len(self.granted) else Command())
        return Homebrew(self.edition.homebrew[kind].name) if kind in self.edition.homebrew else plain(kind)

    def as_listed(self, entries: Sequence[Entry]) -> list[Entry] | None:
        """In the order of the text's own list, if it has one that names them all."""
        listed = [each for each in self.about("property") if each.value != "versatile"]
        kinds = [each.value for each in listed for _ in range(min(each.number, MOST_PROPERTIES))]
        # The prose may name some of them too, ahead of the list.
        kinds = kinds[-len(entries) :]
        if Counter(kinds) != Counter(each.property.kind for each in entries):
            return None
        waiting = {kind: [each for each in entries if each.property.kind == kind] for kind in kinds}
        return [waiting[kind].pop(0) for kind in kinds]

    def with_low_roll(self, entries: Sequence[Entry]) -> tuple[AnyProperty, ...]:
        """An Essential that is said to take the Low Roll, and would not, is made to."""
        properties = [each.property for each in entries]
        takes_high = behaviour_of(properties, self.edition).action_die == "HR"
        return tuple(
            replace(each.property, low=True)
            if isinstance(each.property, Essential) and each.die == "LR" and takes_high
            else each.property
            for each in entries
        )

    def wrong_dice(self, entries: Sequence[Entry]) -> Iterator[str]:
        behaviour = behaviour_of(self.with_low_roll(entries), self.edition)
        hinders = iter(behaviour.hinders)
        for entry in entries:
            each, die, what = entry.property, entry.die, NOUNS.get(entry.property.type, "")
            if isinstance(each, Essential):
                die, what = behaviour.action_die, each.action.title()
            elif isinstance(each, Hindering):
                die, what = next(hinders).die, self.edition.term_name(each.condition) or "the penalty"
            elif what and (amount := behaviour.damage if what == "damage" else behaviour.healing):
                die = amount.die
            if entry.die not in (None, die):
                why = "the first property that rolls takes HR, and the others LR"
                if behaviour.action in LOW_ACTIONS and what != "healing" and not isinstance(each, Hindering):
                    why = f"a {behaviour.action.title()} always does"
                yield f"It gives {entry.die} for {what}, which takes {die} here: {why}."


def primary_first(entries: list[Entry]) -> list[Entry]:
    """What is said to take the High Roll, or else the first that may, or else an Essential, which may decline it."""
    rolled = [each for each in entries if each.property.type in ROLLED]
    if not rolled:
        return entries
    primary = min(rolled, key=lambda each: (each.die != "HR", each.die == "LR" and each.property.type != "essential"))
    first = [each for each in entries if each is primary]
    return first + [each for each in entries if each is not primary]


def plain(kind: str) -> AnyProperty:
    made: AnyProperty = parse({"type": kind}, AnyProperty)
    return made


def sum_text(die: str | None, bonus: int) -> str:
    return (die or "HR") + (f"{bonus:+}" if bonus else "")
