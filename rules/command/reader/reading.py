"""A command from its words, with all that was not understood or does not add up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, groupby
from operator import itemgetter
from typing import Literal, cast

from msgspec import Struct, structs

from rules.cache import SizedCache
from rules.command.behaviour import behaviours_of
from rules.command.commands import AnyProperty, Command, Commanding, Versatile
from rules.command.editions import Edition
from rules.command.prices import cp_floor, modes
from rules.command.reader import parts
from rules.command.reader.assembly import Assembly
from rules.command.reader.claims import FIGURES, ROLL, About, Claim, Claims
from rules.command.reader.clauses import Clause, clauses_of
from rules.command.reader.leftovers import unread_clauses
from rules.command.reader.stylish import read_rule
from rules.command.reader.vocabulary import PLAIN, Token, tokens_of
from rules.command.style_language import Rule, Style
from rules.command.styles.grammar import is_for_stylish
from rules.command.terms import Stat
from rules.common.lines import spell_list
from rules.forms import Mark, Passage
from rules.limits import NAME_LENGTH, STYLE_RULES

# Each may or may not be meant, and every mix of them is tried.
MOST_MAYBES = 5
# Far more than rules need. Of a longer text the end is read, since the story comes first.
READ_LENGTH = 2_000
MOST_UNREAD = 20
NAME_WORDS = 5
QUOTE_LENGTH = 120

Kind = Literal["command", "provision"]


@dataclass(frozen=True)
class Context:
    """What is known apart from the words. No budget binds an enemy's command."""

    edition: Edition
    kind: Kind = "command"
    bound: bool = True
    style: Style | None = None
    # The command as it stands, whose stat, element, rank and price hold where the words give none.
    known: Command | None = None
    temporary: bool = False


class Reading(Struct, frozen=True):
    command: Command
    unread: tuple[str, ...]
    # The whole text, cut up by what was made of it.
    passages: tuple[Passage, ...]


@SizedCache(megabytes=2, weigh=lambda reading: 2_000 + sum(100 + 2 * len(each.text) for each in reading.passages))
def read_command(text: str, context: Context) -> Reading:
    skipped = max(0, len(text) - READ_LENGTH)
    places = [skipped + place for place in parts.without_markup(text[skipped:])]
    words = "".join(text[place] for place in places)
    reader = Reader(words, context, ["story"] * len(words))
    command = reader.command(words.translate(PLAIN))
    passages, start = [Passage(text[:skipped], "story")] * bool(skipped), skipped
    if skipped:
        reader.unread.insert(0, f"This is long, so only its last {READ_LENGTH:,} characters were read.")
    for mark, run in groupby(zip(reader.marks, [*places[1:], len(text)], strict=False), key=itemgetter(0)):
        *_, (_, end) = run
        passages.append(Passage(text[start:end], mark))
        start = end
    return Reading(command, tuple(dict.fromkeys(reader.unread))[:MOST_UNREAD], tuple(passages))


@dataclass
class Listed:
    """One list of properties, as far as it can be read without the rest."""

    clauses: list[Clause]
    claims: list[Claim]
    stylish: tuple[Rule, ...] | None
    granted: list[Command]


@dataclass
class Attempt:
    command: Command
    claims: list[Claim]
    faults: list[str]


def is_the_party(token: Token) -> bool:
    return token.value.startswith("ally") and "party" in token.text.lower()


class Reader:
    def __init__(self, typed: str, context: Context, marks: list[Mark]) -> None:
        self.typed, self.context, self.marks = typed, context, marks
        self.edition, self.style = context.edition, context.style or Style()
        self.known = context.known or Command()
        self.signs = {id: each.positive for id, each in self.edition.conditions.items()}
        self.signs |= {name: each.kind == "positive" for name, each in self.style.conditions.items()}
        self.unread: list[str] = []
        self.name = ""

    def command(self, text: str) -> Command:
        for each in self.edition.homebrew.values():
            # The house's own account of a property says nothing that its name does not.
            told = f"{each.name}: {each.text}".translate(PLAIN)
            is_listed = told[: len(each.name)] in text.partition("Properties:")[2]
            text = text.replace(told, f"{told[: len(each.name) * (not is_listed)]}.".ljust(len(told)))
        if " " in (name := self.known.name.translate(PLAIN)):
            # As in "Slow Burn deals HR damage".
            text = text.replace(name, " " * len(name))
        first, second = parts.split_lists(text)
        lists = [self.listed(first, headed=not self.context.temporary), *([self.listed(second)] if second else [])]
        claims = [claim for each in lists for claim in each.claims]
        if not any(each.about in ("cp", "ip") for each in claims):
            for claim in claims:
                claim.sure |= claim.about == "essential" and claim.tokens[0].text == "Strike" and claim.clause.plain
        best = min(self.attempts(lists, claims), key=self.distance)
        clauses = [clause for each in lists for clause in each.clauses]
        for claim in best.claims:
            self.mark(min(each.start for each in claim.tokens), max(each.end for each in claim.tokens), "read")
        for clause in unread_clauses(clauses, best.claims, self.edition):
            in_part = any(each.clause is clause for each in best.claims)
            self.not_understood(clause.tokens[0].start, clause.tokens[-1].end, in_part=in_part)
        self.unread += [*best.faults, *self.assumptions(best), *self.gaps(best.command, clauses)]
        return best.command

    def tokens(self, text: str) -> list[Token]:
        tokens = tokens_of(text, self.edition, tuple(self.style.conditions))
        if self.context.bound:
            return list(tokens)
        # On an enemy's sheet "the party" may well be the heroes, so it names no side.
        return [replace(each, value="") if is_the_party(each) else each for each in tokens]

    def mark(self, start: int, end: int, mark: Mark) -> None:
        self.marks[start:end] = [mark] * (end - start)

    def quote(self, start: int, end: int) -> str:
        words = " ".join(self.typed[start:end].split())
        return f"“{words[:QUOTE_LENGTH]}{'…' * (len(words) > QUOTE_LENGTH)}”"

    def not_understood(self, start: int, end: int, remedy: str = "", in_part: bool = False) -> None:
        self.mark(start, end, "unread")
        verdict = "was understood only in part." if in_part else "was not understood, so it has no effect."
        self.unread.append(f"{self.quote(start, end)} {verdict} {remedy}".strip())

    def listed(self, text: str, headed: bool = False) -> Listed:
        granted: list[parts.Granted] = []
        whole = text
        if not self.context.temporary:
            text, granted = parts.split_granted(text, lambda name: self.is_name(self.tokens(name)))
        text, effects = parts.split_stylish(text, lambda words: self.tokens(words)[:1] != [] and self.is_list(words))
        clauses = list(clauses_of(self.tokens(text)))
        if headed and len(clauses) > 1 and self.is_heading(*clauses[:2]):
            heading = clauses.pop(0)
            self.name = self.typed[heading.tokens[0].start : heading.tokens[-1].end][:NAME_LENGTH]
        rules = tuple(rule for span, own in effects[:STYLE_RULES] for rule in self.stylish(*span, own))
        temporary = [self.temporary(each, whole) for each in granted]
        return Listed(clauses, Claims(self.edition, self.signs).read(clauses), rules if effects else None, temporary)

    def is_list(self, words: str) -> bool:
        return self.tokens(words)[0].kind in ("property", "cost")

    def is_name(self, tokens: Sequence[Token]) -> bool:
        rules = ("property", "cost", "stat", "label", "sum", "give", "deal", "tag", "damage", "heal")
        return bool(tokens) and tokens[0].kind not in rules and tokens[0].text not in ("A", "It", "She", "He", "They")

    def is_heading(self, clause: Clause, following: Clause) -> bool:
        """The command's name, ahead of what it does."""
        words = [token for token in clause.tokens if token.kind != "filler"]
        named = clause.has("word") or (len(words) > 1 and not clause.has("one", "many"))
        # As in "Cleave: Deals HR damage".
        named |= clause.has("condition") and following.tokens[0].kind in ("deal", "give")
        rules = clause.has("cost", "stat", "label", "sum", "give", "deal", "tag", "damage", "threshold", "duration")
        titled = all(token.text[0].isupper() for token in words) and len(clause.tokens) <= NAME_WORDS
        is_list = clause.has("property") and not clause.has("word", "element")
        return clause.closer in (":", "-", "\n", "(", "|") and named and titled and not (rules or is_list)

    def stylish(self, start: int, end: int, from_style: bool) -> Iterator[Rule]:
        rule = read_rule(self.typed[start:end], self.style, self.edition)
        has_own = any(is_for_stylish(each) for feature in self.style.features for each in feature.rules)
        self.mark(start, end, "read")
        if from_style:
            return
        if rule is None:
            self.not_understood(start, end, "Build it as a rule of the Stylish property, or of the style.")
        elif has_own and rule.pay == "resource":
            self.unread.append(f"{self.quote(start, end)} is left to the style's own rule for Stylish commands.")
        else:
            if rule.pay == "resource" and not self.style.resource:
                self.unread.append(f"{self.quote(start, end)} spends a resource, which the style does not have yet.")
            yield rule

    def temporary(self, granted: parts.Granted, text: str) -> Command:
        """One that is only named here keeps what the command as it stands has under that name."""
        self.mark(*granted.mention, "read")
        name = self.typed[slice(*granted.mention)][: len(granted.name)]
        held = (each.command for mode in modes(self.known) for each in mode if isinstance(each, Commanding))
        known = next((each for each in held if each and each.name == name), None)
        if not granted.spans:
            return known or Command(name=name)
        reader = Reader(self.typed, replace(self.context, kind="command", known=known, temporary=True), self.marks)
        command = reader.command(parts.only(text, granted.spans))
        if known and not command.properties:
            return known
        self.unread += (f"{name or 'Its temporary command'}: {each}" for each in reader.unread)
        return structs.replace(command, name=name, flavour=known.flavour if known else "")

    def attempts(self, lists: Sequence[Listed], claims: Sequence[Claim]) -> Iterator[Attempt]:
        """With none of the claims that may be story first, then with each mix of them."""
        sure = [each for each in claims if each.sure]
        has_rules = any(each.about not in FIGURES for each in sure)
        maybes = [each for each in claims if not each.sure and (has_rules or each.clause.plain)][:MOST_MAYBES]
        for size in range(len(maybes) + 1):
            for chosen in combinations(maybes, size):
                yield self.attempt(lists, [each for each in claims if each.sure or each in chosen])

    def distance(self, attempt: Attempt) -> tuple[int, bool]:
        price = self.edition.prices.cp
        return len(attempt.faults), bool(self.known.properties) and price(attempt.command) != price(self.known)

    def attempt(self, lists: Sequence[Listed], claims: list[Claim]) -> Attempt:
        faults: list[str] = []
        made, taken = [], set(claims)
        for each in lists:
            own = [claim for claim in each.claims if claim in taken]
            made.append(Assembly(own, self.edition, each.stylish, each.granted, faults).properties())
        properties: tuple[AnyProperty, ...] = made[0] or made[-1]
        if len(made) > 1 and all(made):
            properties += (Versatile(made[1]),)
        elif any(each.about == "property" and each.value == "versatile" for each in claims):
            faults.append("It is Versatile, and no second list was found. Start that with “Or instead:”.")
            properties += (Versatile(),)
        command = Command(
            name=self.name,
            stat=cast(Stat | None, self.single(claims, "stat", faults)) or self.known.stat,
            element=self.single(claims, "element", faults),
            mastered=self.known.mastered or any(each.about == "mastered" for each in claims),
            properties=properties,
        )
        return Attempt(self.priced(self.fitted(command, faults), claims, faults), claims, faults)

    def single(self, claims: Sequence[Claim], about: About, faults: list[str]) -> str | None:
        values = list(dict.fromkeys(each.value for each in claims if each.about == about))
        if len(values) > 1:
            names = [each.upper() if about == "stat" else self.edition.term_name(each) for each in values]
            faults.append(f"It names {spell_list(names)}, and can have only one {about}. {names[0]} is taken.")
        return values[0] if values else None

    def fitted(self, command: Command, faults: list[str]) -> Command:
        """A stat that is given once serves a temporary command too, and a provision has none."""
        behaviours = behaviours_of(command, self.edition)
        if not command.element and any(each.damage for each in behaviours):
            command = structs.replace(command, element=self.known.element)
        handed = tuple(
            Commanding(structs.replace(each.command, stat=command.stat))
            if isinstance(each, Commanding) and each.command and self.lacks_stat(each.command)
            else each
            for each in command.properties
        )
        spent = handed != command.properties and not any(each.rolls for each in behaviours)
        if self.context.kind == "provision" and command.stat and not spent:
            faults.append(f"A provision has no stat, so {command.stat.upper()} is left out.")
        stat = None if spent or self.context.kind == "provision" else command.stat
        return structs.replace(command, properties=handed, stat=stat)

    def lacks_stat(self, command: Command) -> bool:
        return not command.stat and any(each.rolls for each in behaviours_of(command, self.edition))

    def priced(self, command: Command, claims: Sequence[Claim], faults: list[str]) -> Command:
        """Held against the price that it states, and against its budget."""
        prices, stated = self.edition.prices, [each for each in claims if each.about in ("cp", "ip")]
        spent, unit = prices.cp(command), stated[-1].about.upper() if stated else "CP"
        # A list may price each property too.
        figure = max((each.number for each in stated), default=None)
        is_key_item = any(each.tokens[0].text.lower() == "key item" for each in claims)
        kinds = {each.kind for each in command.properties}
        if self.context.bound and ((figure or spent) > prices.styled_cap(command) or kinds & prices.mastered_only):
            command = structs.replace(command, mastered=figure is not None or bool(kinds & prices.mastered_only))
            command = structs.replace(command, mastered=command.mastered or self.known.mastered)
        floor = cp_floor(self.context.kind == "provision" or unit == "IP")
        if not command.properties:
            faults.append("No properties were found in it. Say what it does, as in “Deals HR+4 damage”, or pick them.")
        elif figure is not None and spent not in (figure, figure + is_key_item):
            faults.append(f"It says {figure} {unit}, and what was understood comes to {spent}.")
        elif self.context.bound and spent < floor:
            faults.append(f"What was understood comes to {spent} CP, and a command spends at least {floor}.")
        elif self.context.bound and spent > (cap := prices.cap(command)):
            way = " If it draws on your style, add Resonant." * (spent == prices.styled_cap(command))
            faults.append(f"What was understood comes to {spent} CP, and it may spend {cap}.{way}")
        return command

    def assumptions(self, attempt: Attempt) -> Iterator[str]:
        for claim in attempt.claims:
            words = self.quote(claim.tokens[0].start, claim.tokens[0].end)
            is_effect = claim.about in ("empowering", "hindering") and not claim.value.startswith(ROLL)
            if not claim.sure and not claim.clause.plain:
                yield f"{words} may be only story. It is taken as a rule, because that makes the command add up."
            elif is_effect and claim.value not in self.signs:
                yield f"There is no condition “{claim.value}”. Create it in the style, or choose another."

    def gaps(self, command: Command, clauses: Sequence[Clause]) -> Iterator[str]:
        """What a command needs, and the words leave open."""
        is_own = self.context.kind == "command" and self.context.bound and not self.context.temporary
        is_priced_in_ip = any(token.value == "ip" for clause in clauses for token in clause.find("cost"))
        if is_own and self.lacks_stat(command) and not is_priced_in_ip:
            yield "It rolls dice, and does not say which stat. Choose one."
        for each in command.properties:
            if isinstance(each, Commanding) and each.command and not each.command.properties:
                yield f"It does not say what {each.command.name or 'its temporary command'} does."
        if not command.element and any(each.damage for each in behaviours_of(command, self.edition)):
            tokens = [token for clause in clauses for token in clause.tokens]
            plain = any(token.text.lower().startswith(("non", "no element", "physical")) for token in tokens)
            named = [token.value for token in tokens if token.kind == "element" and token.text != "time"]
            if named and not plain:
                name = self.edition.term_name(named[0])
                yield f"It speaks of {name}, though not as the element of its damage. Choose {name} if that is meant."
