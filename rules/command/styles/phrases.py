"""The first half of a rule's sentence: its moment and its ifs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.command import style_language as lang
from rules.command.editions import Edition
from rules.command.style_language import AnyIf, Resource, Rule, Style
from rules.command.styles import grammar, labels
from rules.common.lines import plural, spell_list


@dataclass(frozen=True)
class Voice:
    """A style speaks as "I". Its custom conditions call their bearer "you", which leaves "me" for the owner."""

    i: str
    me: str
    my: str
    am: str


OWNER = Voice("I", "me", "my", "am")
BEARER = Voice("you", "you", "your", "are")

OUTCOMES = {
    "damaged": ("hurts {}", "does not hurt {}"),
    "dodged": ("is dodged by {}", "is not dodged by {}"),
    "guarded": ("is Guarded by {}", "is not Guarded by {}"),
    "covered": ("is Covered by {}", "is not Covered by {}"),
    "weakness": ("hits {} on a weakness", "does not hit {} on a weakness"),
    "resisted": ("is resisted by {}", "is not resisted by {}"),
    "inflicted": ("inflicts a condition on {}", "inflicts no condition on {}"),
    "knocked_out": ("knocks {} out", "does not knock {} out"),
}
SPANS = {"this_turn": "this turn", "last_turn": "last turn", "this_or_last_turn": "this turn or last"}
CONDITION_PHRASES = {
    lang.ANY_NEGATIVE: "a negative condition",
    lang.ANY_POSITIVE: "a positive condition",
    lang.GUARDING: "a standing Guard",
    "": "a condition (not yet chosen)",
}


def listed(words: Iterable[str], joiner: str = "or") -> str:
    return spell_list(words, joiner) or "(nothing chosen)"


def with_article(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def listed_actions(actions: Iterable[str]) -> str:
    return listed(each if each in labels.SORTS_OF_ACTION else each.title() for each in actions)


def compared(compare: str, amount: object) -> str:
    return f"{labels.COMPARISONS[compare].lower()} {amount}"


@dataclass(frozen=True)
class Phrases:
    rule: Rule
    style: Style
    edition: Edition
    voice: Voice

    @property
    def resource(self) -> Resource:
        return self.style.resource or Resource()

    @property
    def resource_name(self) -> str:
        return self.resource.name or "resource"

    @property
    def other(self) -> str:
        if self.rule.when == "ally_attacked":
            return "that ally"
        return "the attacker" if self.rule.when in ("incoming", "attacked") or self.is_reaction else "the target"

    @property
    def is_reaction(self) -> bool:
        named = {action for test in self.rule.ifs if is_plain(test, lang.ActionIs) for action in adjectives_of(test)}
        if self.rule.when == "roll" and self.rule.do in grammar.MODIFIERS:
            named.add(self.rule.roll)
        return bool(named) and named <= {"dodge", "cover", "counterattack"}

    @property
    def victim(self) -> str:
        return {"hit": "the target", "ally_attacked": "another ally"}.get(self.rule.when, self.voice.me)

    def condition(self, id: str) -> str:
        return CONDITION_PHRASES.get(id) or labels.conditions_to_ask(self.style, self.edition).get(id, id)

    def opening(self, stylish: bool) -> list[str]:
        """The clauses before the effect. Ifs that describe the action or its outcome are folded into the moment."""
        rest = list(self.rule.ifs)
        moment = self.moment(rest, stylish)
        tests = f"if {listed(map(self.test, rest), 'and')}" if rest else ""
        return [clause for clause in (moment, tests) if clause]

    def moment(self, rest: list[AnyIf], stylish: bool) -> str:
        voice, when = self.voice, self.rule.when
        if when not in grammar.WITH_ACTION:
            return {
                "fight_start": "when a fight starts",
                "turn_start": f"when {voice.my} turn starts",
                "turn_end": f"when {voice.my} turn ends",
                "button": f"on {voice.my} turn",
            }[when]
        action = "" if stylish else take_action(rest, "action" if when in grammar.WITH_DICE else "attack")
        if when in grammar.WITH_DICE:
            word = "when" if when == "roll" else "after"
            if stylish or action:
                return f"{word} {voice.i} use {'this command' if stylish else with_article(action)}"
            return "" if when == "roll" and self.rule.do in grammar.MODIFIERS else f"{word} {voice.i} act"
        action = action or "attack"
        subject = "this command" if stylish else f"{voice.my} {action}" if when == "hit" else with_article(action)
        if when == "incoming":
            return f"when {subject} is about to land on {voice.me}"
        outcome = take(rest, lang.OutcomeIs)
        if when == "attacked" and outcome == lang.OutcomeIs(outcome="dodged"):
            return f"when {voice.i} dodge {subject}"
        if isinstance(outcome, lang.OutcomeIs):
            return f"when {subject} {OUTCOMES[outcome.outcome][0].format(self.victim)}"
        return f"when {subject} on {self.victim} settles or is dodged"

    def test(self, test: AnyIf) -> str:
        voice, no = self.voice, "not " if test.negated else ""
        have = "do not have" if test.negated else "have"
        has = "does not have" if test.negated else "has"
        match test:
            case lang.ActionIs():
                return f"it is {no}{with_article(listed_actions(test.actions))}"
            case lang.NameIs():
                return f"it is {no}“{test.name}”"
            case lang.StatIs() | lang.ElementIs() | lang.PropertyIs():
                return f"it is {no}{adjective(test)}"
            case lang.ResourceIs() if self.resource.labels or self.resource.has_lost(test.number):
                value = self.resource.label(test.number)
                value = value if test.compare == "exactly" else compared(test.compare, value)
                return f"my {self.resource_name} is {no}{value}"
            case lang.ResourceIs():
                return f"I {have} {compared(test.compare, self.resource.counted(test.number))}"
            case lang.OutcomeIs():
                return f"it {OUTCOMES[test.outcome][test.negated].format(self.victim)}"
            case lang.HasCondition():
                holder = f"{voice.i} {have}" if test.who == "me" else f"{self.other} {has}"
                return f"{holder} {self.condition(test.condition)}"
            case lang.OtherIs():
                party = {"owner": "me", "ally": "another ally", "enemy": "an enemy"}[test.party]
                return f"{self.other} is {no}{party}"
            case lang.Did():
                used = "did not use" if test.negated else "used"
                return f"{voice.i} {used} {with_article(listed_actions(test.actions))} {SPANS[test.span]}"
            case lang.SameTarget():
                return f"the target is {no}one that {voice.i} last attacked"
            case lang.HpIs():
                share = {50: "half", 100: "full"}.get(test.percent, f"{test.percent}%")
                holder = f"{voice.i} {voice.am}" if test.who == "me" else f"{self.other} is"
                return f"{holder} {no}at {share} HP or {'less' if test.compare == 'at_most' else 'more'}"
            case lang.Doubles():
                return f"{voice.i} {'do not ' if test.negated else ''}roll doubles"
            case lang.DieIs():
                return f"the {labels.DICE[test.die]} is {no}{compared(test.compare, test.number)}"
            case lang.ActionsTaken():
                count = compared(test.compare, plural(test.number, "action"))
                return f"that {'does not make' if test.negated else 'makes'} {count} this turn"
            case lang.RoundIs():
                return f"the round is {no}{compared(test.compare, test.number)}"


def is_plain(test: AnyIf, kind: type[lang.If]) -> bool:
    return isinstance(test, kind) and not test.negated


def take(rest: list[AnyIf], kind: type[lang.If]) -> AnyIf | None:
    """Remove and return the first if of this kind that is not negated."""
    found = next((test for test in rest if is_plain(test, kind)), None)
    if found:
        rest.remove(found)
    return found


def adjectives_of(test: AnyIf) -> Sequence[str]:
    match test:
        case lang.ActionIs():
            return test.actions
        case lang.StatIs():
            return [stat.upper() for stat in test.stats]
        case lang.ElementIs():
            return [element.title() for element in test.elements]
        case lang.PropertyIs():
            return [test.property.title()]
    return []


def adjective(test: AnyIf) -> str:
    return listed(adjectives_of(test))


def take_action(rest: list[AnyIf], plain: str) -> str:
    """A noun such as "Stylish Fire command" from the ifs that describe the action, or "" if none does."""
    with_property = take(rest, lang.PropertyIs)
    described = [test for test in (with_property, take(rest, lang.ElementIs), take(rest, lang.StatIs)) if test]
    action = take(rest, lang.ActionIs)
    if not (action or described):
        return ""
    noun = listed_actions(adjectives_of(action)) if action else "command" if with_property else plain
    return " ".join([*map(adjective, described), noun])
