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
# Of each happening: what I or you do, and what somebody else does.
HAPPENINGS = {
    "hurt": ("lose HP", "loses HP"),
    "healed": ("{am} healed", "is healed"),
    "falls": ("fall", "falls"),
    "revived": ("{am} revived", "is revived"),
    "gains": ("gain {condition}", "gains {condition}"),
    "loses": ("lose {condition}", "loses {condition}"),
    "readied": ("get a command back", "gets a command back"),
    "acts": ("{action}", "{action}"),
}
# For a count that is only asked to be none, or some.
WHETHER = {
    "readied": ("no command came back", "a command came back"),
    "dodged": ("the Dodge failed", "the Dodge worked"),
    "ended": ("it ended no condition", "it ended a condition"),
    "fallen": ("no ally has fallen", "an ally has fallen"),
    "allies": ("no other ally is standing", "another ally is standing"),
}
SUBJECTS = {"other_ally": "another ally", "ally": "anyone on {my} side", "enemy": "an enemy", "anyone": "anyone"}
THOSE = {"other_ally": "that ally", "ally": "that ally", "enemy": "that enemy", "anyone": "that combatant"}
CONDITION_PHRASES = {
    lang.ANY_NEGATIVE: "a negative condition",
    lang.ANY_POSITIVE: "a positive condition",
    lang.GUARDING: "a standing Guard",
    lang.THAT_CONDITION: "that condition",
    lang.TIMED_VALUE: "the resource's timed value",
    "": "a condition (not yet chosen)",
}


def listed(words: Iterable[str], joiner: str = "or") -> str:
    return spell_list(words, joiner) or "(nothing chosen)"


def with_article(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def listed_actions(actions: Iterable[str]) -> str:
    return listed(each if each in labels.SORTS_OF_ACTION else each.title() for each in actions)


def compared(compare: str, amount: object) -> str:
    words = labels.COMPARISONS[compare].lower()
    return words if compare in labels.BARE_COMPARISONS else f"{words} {amount}"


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
        rule = self.rule
        if rule.when in grammar.HAPPENINGS:
            return THOSE.get(rule.whom, THOSE["anyone"])
        if rule.when == "aura":
            return "that enemy" if rule.to == "enemies" else "that ally"
        if rule.when == "ally_attacked":
            return "that ally"
        actions = grammar.actions_named(rule) if rule.when in grammar.WITH_DICE else set()
        is_reaction = bool(actions) and actions <= {"dodge", "cover", "counterattack"}
        if "cover" in actions and rule.to == "other" and self.is_help:
            covered = f"the ally {self.voice.i} Cover"
            return covered if actions == {"cover"} else f"the target, or {covered},"
        return "the attacker" if rule.when in ("incoming", "attacked") or is_reaction else "the target"

    @property
    def is_help(self) -> bool:
        return grammar.has_recipient(self.rule) and grammar.is_help(self.rule, self.style, self.edition)

    @property
    def cause(self) -> str:
        """Whom the recipient "attacker" means."""
        if self.rule.when not in grammar.HAPPENINGS:
            return "the attacker"
        return "the healer" if self.rule.when in ("healed", "revived") else "whoever caused it"

    def one_of(self, count: str) -> str:
        """One of the things that it counts, to follow "for each"."""
        voice = self.voice
        return labels.TALLIES[count][1].format(other=self.other, me=voice.me, my=voice.my, i=voice.i, am=voice.am)

    @property
    def victim(self) -> str:
        return {"hit": "the target", "ally_attacked": "another ally"}.get(self.rule.when, self.voice.me)

    def condition(self, id: str, mine: bool = False) -> str:
        name = CONDITION_PHRASES.get(id) or labels.conditions_to_ask(self.style, self.edition).get(id, id)
        return f"{name} that I gave" if mine else name

    def opening(self, stylish: bool) -> list[str]:
        """The clauses before the effect. Ifs that describe the action or its outcome are folded into the moment."""
        rest = list(self.rule.ifs)
        moment = self.moment(rest, stylish)
        tests = f"if {listed(map(self.test, rest), 'and')}" if rest else ""
        return [clause for clause in (moment, tests) if clause]

    def moment(self, rest: list[AnyIf], stylish: bool) -> str:
        voice, when = self.voice, self.rule.when
        if when in grammar.HAPPENINGS:
            return self.happening(rest)
        if when not in grammar.WITH_ACTION:
            return {
                "fight_start": "when a fight starts",
                "turn_start": f"when {voice.my} turn starts",
                "turn_end": f"when {voice.my} turn ends",
                "button": f"on {voice.my} turn",
                "cooldown": f"after {voice.my} cooldown roll",
                "aura": "all the while",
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

    def happening(self, rest: list[AnyIf]) -> str:
        rule, voice, is_me = self.rule, self.voice, self.rule.whom == "me"
        subject = voice.i if is_me else SUBJECTS[rule.whom].format(my=voice.my)
        condition = "this condition" if is_me and voice is BEARER else "a condition"
        if rule.when in grammar.WITH_CONDITION and isinstance(which := take(rest, lang.ConditionIs), lang.ConditionIs):
            condition = self.condition(which.condition, which.mine)
        if rule.when == "runs_out":
            return f"when {condition} runs out on {voice.me if is_me else subject}"
        action = take_action(rest, "action") if rule.when == "acts" else ""
        verb = HAPPENINGS[rule.when][not is_me]
        used = f"uses {with_article(action)}" if action else "acts"
        return f"when {subject} {verb.format(am=voice.am, condition=condition, action=used)}"

    def earlier(self, test: lang.Earlier) -> str:
        voice = self.voice
        doers = {"me": voice.i, "other": self.other, "ally": "another ally", "enemy": "an enemy"}
        has = "have" if test.who == "me" else "has"
        if test.negated and test.who in ("ally", "enemy"):
            opening = f"no {'other ally' if test.who == 'ally' else 'enemy'} has"
        else:
            opening = f"{doers[test.who]} {has} {'not yet' if test.negated else 'already'}"
        whom = {"me": voice.me, "other": self.other, "ally": "another ally", "anyone": "anyone"}[test.whom]
        noun = listed_actions(test.actions) if test.actions else "action"
        noun = f"{listed(each.title() for each in test.elements)} {noun}" if test.elements else noun
        means = {"name": f"this same {noun}", "element": f"{with_article(noun)} of the same element"}.get(test.alike)
        means = means or (with_article(noun) if test.actions or test.elements else "")
        if test.did == "acted":
            deed = (f"used {means}" if means else "acted") + ("" if test.whom == "anyone" else f" on {whom}")
        else:
            deed = f"{'Covered' if test.did == 'covered' else test.did} {whom}{means and f' with {means}'}"
        return f"{opening} {deed} {labels.ROUNDS[test.span].lower()}"

    def count(self, test: lang.CountIs) -> str:
        nothing = test.number == 0 and test.compare in ("exactly", "at_most")
        something = (test.compare, test.number) == ("at_least", 1)
        if test.count in WHETHER and (nothing or something):
            return WHETHER[test.count][nothing == test.negated]
        if (test.count, self.rule.when) == ("damage", "incoming"):
            return f"the HP that it would cost is {'not ' * test.negated}{compared(test.compare, test.number)}"
        what = labels.COUNTS[test.count].replace("Their", f"{self.other}'s").replace("My", self.voice.my)
        what = what.replace("I am", f"{self.voice.i} {self.voice.am}").replace("at me", f"at {self.voice.me}")
        what = what if what.startswith("HP") else what[0].lower() + what[1:]
        return f"the number of {what} is {'not ' * test.negated}{compared(test.compare, test.number)}"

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
            case lang.Elemental():
                return f"it has {'no' if test.negated else 'an'} element"
            case lang.Remembers() if test.matches:
                return f"it is {no}of the element that I remember"
            case lang.Remembers():
                return f"I remember {'no' if test.negated else 'an'} element"
            case lang.ConditionIs():
                return f"it is {no}{self.condition(test.condition, test.mine)}"
            case lang.CausedBy():
                cause = {"me": voice.i, "ally": "another ally", "enemy": "an enemy"}[test.party]
                return f"{cause} {'did not cause' if test.negated else 'caused'} it"
            case lang.AimedAt():
                party = {"me": voice.me, "ally": "another ally", "enemy": "an enemy"}[test.party]
                return f"it was {no}aimed at {party}"
            case lang.Earlier():
                return self.earlier(test)
            case lang.CountIs():
                return self.count(test)
            case lang.ResourceIs() | lang.ActionsTaken() if test.compare in labels.BARE_COMPARISONS:
                what = f"my {self.resource_name}" if isinstance(test, lang.ResourceIs) else "the number of actions"
                return f"{what} is {no}{test.compare}"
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
                names = listed(self.condition(each) for each in (test.condition, *test.others))
                return f"{holder} {names}{' that I gave' * test.mine}"
            case lang.OtherIs():
                party = {"owner": "me", "me": voice.me, "ally": "another ally", "enemy": "an enemy"}[test.party]
                return f"{self.other} is {no}{party}"
            case lang.Did():
                used = "did not use" if test.negated else "used"
                span = labels.SPANS[test.span].lower()
                return f"{voice.i} {used} {with_article(listed_actions(test.actions))} {span}"
            case lang.SameTarget():
                attacked = "attacked last turn" if test.last_turn else "last attacked"
                return f"the target is {no}one that {voice.i} {attacked}"
            case lang.HpIs():
                share = {50: "half", 100: "full"}.get(test.percent, f"{test.percent}%")
                holder = f"{voice.i} {voice.am}" if test.who == "me" else f"{self.other} is"
                return f"{holder} {no}at {share} HP or {'less' if test.compare == 'at_most' else 'more'}"
            case lang.Doubles():
                return f"{voice.i} {'do not ' if test.negated else ''}roll doubles"
            case lang.DieIs():
                die = labels.DICE[test.die]
                die = die if test.die in ("hr", "lr") else die.lower()
                return f"the {die} is {no}{compared(test.compare, test.number)}"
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
        case lang.Elemental():
            return ["elemental"]
    return []


def adjective(test: AnyIf) -> str:
    return listed(adjectives_of(test))


def take_action(rest: list[AnyIf], plain: str) -> str:
    """A noun such as "Stylish Fire command" from the ifs that describe the action, or "" if none does."""
    with_property = take(rest, lang.PropertyIs)
    others = (take(rest, kind) for kind in (lang.Elemental, lang.ElementIs, lang.StatIs))
    described = [test for test in (with_property, *others) if test]
    action = take(rest, lang.ActionIs)
    if not (action or described):
        return ""
    noun = listed_actions(adjectives_of(action)) if action else "command" if with_property else plain
    return " ".join([*map(adjective, described), noun])
