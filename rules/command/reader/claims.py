"""What each clause says that a command does."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from rules.command.behaviour import LINGERING_TURNS, HighOrLow
from rules.command.editions import ORDINARY, Edition
from rules.command.reader.clauses import Clause, is_a
from rules.command.reader.vocabulary import Kind, Token, inflected

About = Literal[
    "cp", "ip", "stat", "element", "mastered", "property", "essential", "damaging", "healing", "empowering",
    "hindering", "extra", "reach", "lingering", "quickening", "nothing",
]  # fmt: skip
FIGURES = ("cp", "ip", "stat", "mastered", "nothing")
# The value of a bonus or a penalty is its kind of roll behind this, which no condition's name can start with.
ROLL = "\0"
GROUPS: tuple[Kind, ...] = ("one", "many")
# The size of the bonus that Empowering gives, and of Hindering's penalty.
MODIFIER = 2
RAISES, LOWERS = ("rais", "increas", "boost"), ("lower", "reduc", "decreas")
ENDS = re.compile(
    inflected("cure cleanse clear lift purge strip remove end break erase") + "|dispels|dispelling", re.IGNORECASE
)


@dataclass(eq=False)
class Claim:
    """One that is not `sure` may be only story, and counts only where the command does not add up without it."""

    about: About
    value: str
    clause: Clause
    tokens: list[Token]
    sure: bool = True
    number: int = 0
    die: HighOrLow | None = None

    @property
    def start(self) -> int:
        return self.tokens[0].start

    def take(self, roll: Token) -> None:
        """Its die, and what is added to the die."""
        self.die = "HR" if re.search(r"hr|high", roll.text, re.IGNORECASE) else "LR"
        self.number = -roll.number if re.search(r"- *\d", roll.text) else roll.number
        self.tokens.append(roll)


@dataclass
class Claims:
    """`signs` says of each condition whether it is positive."""

    edition: Edition
    signs: Mapping[str, bool]
    made: list[Claim] = field(default_factory=list)
    used: set[Token] = field(default_factory=set)

    def read(self, clauses: Sequence[Clause]) -> list[Claim]:
        steps = (self.figures, self.properties, self.amounts, self.actions, self.effects, self.elements)
        for clause in clauses:
            for step in steps:
                step(clause)
        for clause in clauses:
            self.rolls(clause)
            self.durations(clause)
            self.reach(clause)
        self.made.sort(key=lambda each: each.start)
        self.leave_to_list()
        return self.made

    def leave_to_list(self) -> None:
        """What a list headed "Properties:" counts, the prose above it does not count again."""
        heads = [each.start for each in self.made if each.tokens[0].text.lower().startswith("propert")]
        named = [each for each in self.made if each.about == "property"] if heads else []
        listed = {each.value for each in named if each.start > heads[-1]}
        for each in named:
            if each.start < heads[-1] and each.value in listed:
                each.about = "nothing"

    def claim(self, about: About, value: str, clause: Clause, *tokens: Token, sure: bool = True) -> Claim:
        self.made.append(made := Claim(about, value, clause, list(tokens), sure))
        self.used.update(tokens)
        return made

    def free(self, clause: Clause, *kinds: str) -> Iterator[Token]:
        return (token for token in clause.stated if token.kind in kinds and token not in self.used)

    def among(self, clauses: Sequence[Clause], *abouts: About) -> list[Claim]:
        """The claims made in these clauses, which are of one sentence."""
        return [each for each in self.made if each.clause in clauses and (not abouts or each.about in abouts)]

    def is_rules(self, clauses: Sequence[Clause]) -> bool:
        return any(each.sure and each.about not in FIGURES for each in self.among(clauses))

    def figures(self, clause: Clause) -> None:
        for token in clause.find("cost"):
            self.claim("ip" if token.value == "ip" else "cp", "", clause, token).number = token.number
        for token in clause.find("tag"):
            if clause.plain or clause.is_name(token):
                self.claim("mastered" if token.value else "nothing", "", clause, token)
        for token in clause.find("stat"):
            before = clause.before(token)
            rolled = before is not None and before.text.lower().startswith(("roll", "use", "using"))
            if is_a(before, "label", "stat") or rolled or (clause.plain and not clause.has("number", "term")):
                self.claim("stat", token.value, clause, token)
        for token in clause.tokens:
            if token.kind == "label" and token.value != "element":
                self.claim("nothing", "", clause, token)

    def properties(self, clause: Clause) -> None:
        for token in clause.find("property"):
            following = clause.after(token)
            if token.value in ("healing", "damaging") and not token.number and is_verb(token, clause):
                token.kind, token.value = "heal" if token.value == "healing" else "damage", ""
            elif (
                clause.plain
                or token.number
                or " " in token.text
                or (clause.is_name(token) and not is_a(following, "word"))
            ):
                # In "a lingering, damaging roar", it is an adjective.
                sure = not (token.text.islower() and (before := clause.before(token)) and before.text.lower() == "a")
                self.claim("property", token.value, clause, token, sure=sure).number = self.times(token)

    def times(self, token: Token) -> int:
        """In "Healing x2" the number counts it, and in "Essential +2" it is the price."""
        text = token.text.lower()
        if counted := re.search(r"[x*] ?(\d+)|(\d) ?x", text):
            return int(counted[1] or counted[2])
        return 2 if text.endswith("twice") else max(1, token.number // (self.edition.prices.of[token.value] or 1))

    def amounts(self, clause: Clause) -> None:
        """Damage and healing: first each with a sum, then what is added to one, then each that has no amount."""
        if any(token.value in ("guard", "cover") for token in clause.find("deed")):
            return
        for roll in self.free(clause, "sum"):
            if not is_a(clause.after(roll, "filler"), "threshold") and (head := self.head_of(roll, clause)):
                about: About = "healing" if head.kind in ("heal", "hp") else "damaging"
                self.claim(about, "", clause, head).take(roll)
                self.used.add(roll)
        hedged = any(each.has("hedge") and not each.has("threshold") for each in clause.sentence)
        for token in self.free(clause, "extra"):
            if not hedged and not self.giver(token, clause) and not is_damage_taken(token, clause):
                about = "healing" if token.value == "healing" else "damaging"
                self.claim("extra", about, clause, token).number = token.number
        for token in self.free(clause, "damage", "heal"):
            about = "damaging" if token.kind == "damage" else "healing"
            if said := self.among([clause], about):
                said[0].tokens.append(token)
            elif not clause.has("number") and (not token.value or clause.has("hp")):
                self.claim(about, "", clause, token, sure=clause.plain)

    def head_of(self, roll: Token, clause: Clause) -> Token | None:
        """The word that says what a sum is an amount of."""
        following = clause.after(roll, "filler", "element", "label", "or")
        if following and following.kind == "word" and is_a(clause.after(following), "damage"):
            following = clause.after(following)
        earlier = [each for each in clause.stated if each.start < roll.start]
        if clause.has("action"):
            # In "Dodge an attack with HR", the attack is the enemy's.
            earlier = [each for each in earlier if not each.text.lower().startswith(("attack", "hit"))]
        verb = next((each for each in reversed(earlier) if each.kind in ("heal", "damage", "deal", "action")), None)
        if following and following.kind in ("damage", "heal") and not is_a(verb, "heal"):
            return following
        if verb and verb.kind in ("heal", "damage"):
            return verb
        if is_a(following, "hp"):
            harm = next(iter(clause.find("damage")), None)
            return harm or (None if clause.has("rule") or "drain" in clause.tokens[0].text.lower() else following)
        if is_a(verb, "action") or clause.has("condition"):
            return None
        if verb or is_a(clause.after(roll), "element"):
            return verb or roll
        # As in "Healing: HR + 2".
        label = clause.before(roll) or (clause.previous and clause.previous.tokens[-1])
        if label and is_a(label, "property", "healing", "damaging"):
            return Token("heal" if label.value == "healing" else "damage", "", roll.text, roll.start)
        return None

    def actions(self, clause: Clause) -> None:
        for token in self.free(clause, "action"):
            before, following = clause.before(token), clause.after(token, "filler", *GROUPS)
            if token.text.lower().endswith("ed") or token.value not in self.edition.actions:
                continue
            named = clause.follows("property", "essential") or is_a(before, "property", "essential")
            named |= (after := clause.after(token)) is not None and after.text.lower() == "action"
            sure = named or clause.plain or clause.is_name(token) or is_a(following, "sum")
            # To strike or to charge an enemy is also just English for hitting it.
            if token.value == "strike" or (token.value == "charge" and not self.is_charge(token, clause)):
                sure = named
            self.claim("essential", token.value, clause, token, sure=sure)
        for token in self.free(clause, "deed"):
            if token.value in ("quickening", "either"):
                self.claim("quickening" if token.value == "quickening" else "reach", token.value, clause, token)
            elif said := [each for each in self.among(clause.sentence, "essential") if each.value != "strike"]:
                said[0].tokens.append(token)
                said[0].sure = True
            else:
                self.claim("essential", token.value, clause, token)

    def is_charge(self, token: Token, clause: Clause) -> bool:
        at_enemy = any(each.value.startswith("enemy") for each in clause.find(*GROUPS))
        return not at_enemy and not self.among([clause], "damaging") and clause.after(token, "filler") is not token

    def giver(self, token: Token, clause: Clause) -> Token | None:
        """The verb or the property that hands this over, which may stand at the head of a list."""
        before = clause.before(token, "filler", "condition", "modifier", *GROUPS)
        if before is None and clause.previous:
            last = clause.previous.tokens[-1]
            if last.kind in ("condition", "modifier", "extra", "sum", *GROUPS):
                return self.giver(last, clause.previous)
            before = last
        return before if is_a(before, "give") or is_a(before, "property", "empowering", "hindering") else None

    def effects(self, clause: Clause) -> None:
        for token in self.free(clause, "modifier", "extra"):
            if is_damage_taken(token, clause):
                continue
            if token.number == MODIFIER and (token.kind == "modifier" or self.giver(token, clause)):
                self.modifier(token, clause)
        for token in self.free(clause, "condition"):
            giver, rolled = self.giver(token, clause), clause.has("threshold", "duration")
            if is_borne(token, clause) and not (giver or clause.has("threshold")):
                continue
            if is_ended(token, clause) or (not giver and is_adjective(token, clause)):
                continue
            is_noun = not is_a(clause.after(token), "word")
            labelled = giver is not None and (giver.kind == "property" or bool(giver.value))
            sure = clause.plain or rolled or clause.is_name(token) or (labelled and is_noun)
            sure |= is_noun and token is clause.tokens[0] and clause.is_joined and self.is_rules(clause.sentence)
            about: About = "empowering" if self.signs[token.value] else "hindering"
            self.claim(about, token.value, clause, token, sure=sure)
        self.strange_condition(clause)

    def modifier(self, token: Token, clause: Clause) -> None:
        """In "lowers their Dodge by 2", the sign is in the verb."""
        words = [each.text.lower() for each in clause.tokens]
        verbs = [each for each in clause.find("rule") if each.text.lower().startswith((*RAISES, *LOWERS))]
        if " by " in token.text.lower() and (not verbs or "incoming" in words):
            return
        lowers = any(each.text.lower().startswith(("-", "penalty", *LOWERS)) for each in (token, *verbs))
        if verbs and not lowers and token.value == "damage" and not clause.has(*GROUPS) and "their" not in words:
            self.claim("extra", "damaging", clause, token, *verbs).number = token.number
        else:
            self.claim("hindering" if lowers else "empowering", ROLL + token.value, clause, token, *verbs)

    def strange_condition(self, clause: Clause) -> None:
        """A name that is given as a condition, though the ruleset lacks it: most likely the style's own."""
        for token in self.free(clause, "word", "element"):
            giver = self.giver(token, clause) if clause.is_name(token) or token.text.istitle() else None
            if not giver or token in self.used or not (giver.value or clause.has("threshold")):
                continue
            words = [token]
            while (following := clause.after(words[-1])) and following.kind == "word" and following.text.istitle():
                words.append(following)
            if following is None or following.kind not in ("word", "damage", "label"):
                about: About = "empowering" if giver.value in ("positive", "empowering") else "hindering"
                self.claim(about, " ".join(each.text for each in words), clause, *words)

    def elements(self, clause: Clause) -> None:
        for token in self.free(clause, "element"):
            before, following = clause.before(token, "filler"), clause.after(token)
            beside = [each for each in (before, following) if each and each.kind in ("damage", "sum", "label")]
            is_stuff = (word := clause.before(token)) is not None and word.text in ("of", "with")
            named = (clause.is_name(token) or is_stuff) and bool(self.among([clause], "damaging", "essential"))
            if beside or named or (clause.plain and token.text.lower() == self.edition.term_name(token.value).lower()):
                self.claim("element", token.value, clause, token)

    def reach(self, clause: Clause) -> None:
        for token in clause.find("many"):
            is_bare = token.value.endswith("?")
            if is_bare and is_a(clause.before(token), "condition") and clause.before(token) not in self.used:
                continue
            sure = clause.plain or (self.is_rules(clause.sentence) and not is_bare)
            self.claim("reach", token.value.rstrip("?"), clause, token, sure=sure)

    def durations(self, clause: Clause) -> None:
        for token in clause.find("duration"):
            longer = token.number - (token.value != "more")
            if not longer:
                self.claim("nothing", "", clause, token)
            elif longer == LINGERING_TURNS:
                self.claim("lingering", "", clause, token)

    def rolls(self, clause: Clause) -> None:
        """Each die and each threshold that is still free goes to the condition or the action that it is for."""
        threshold = next(self.free(clause, "threshold"), None)
        roll = next(self.free(clause, "sum"), None)
        if not (threshold or roll):
            return
        owner = self.roller(clause, "hindering") if threshold else None
        amounts: tuple[About, ...] = ("damaging", "healing") if not threshold and clause.plain else ()
        owner = owner or self.roller(clause, "hindering", "essential", *amounts)
        if owner is None:
            return
        owner.sure |= owner.value != "strike"
        if roll and owner.die is None:
            owner.take(roll)
        if threshold and threshold.number + bool(threshold.value) == ORDINARY.inflict:
            owner.tokens += [threshold, *clause.find("hedge")]

    def roller(self, clause: Clause, *abouts: About) -> Claim | None:
        place = clause.sentence.index(clause)
        here, earlier, later = (
            [each for each in self.among(clauses, *abouts) if each.die is None]
            for clauses in ([clause], clause.sentence[:place], clause.sentence[place + 1 :])
        )
        elsewhere = [each for each in self.made if each.about in abouts and each.sure]
        near = (
            [*later, *reversed(earlier)] if clause.is_joined or clause.closer == ":" else [*reversed(earlier), *later]
        )
        near.sort(key=lambda each: not each.sure)
        return next(iter((*here, *near, *reversed(elsewhere))), None)


def is_verb(token: Token, clause: Clause) -> bool:
    """ "Healing" in "healing an ally for HR" or "HR healing" is not the property's name."""
    following = clause.after(token, "filler")
    if following and following.text.startswith("("):
        return False
    return is_a(clause.before(token, "filler"), "sum") or (following is not None and following.kind in ("sum", *GROUPS))


def is_ended(token: Token, clause: Clause) -> bool:
    """As in "cures Slow and Silence", or the verb of "dispels Haste": it is taken away, not given."""
    if token.text.lower().startswith(("dispels", "dispelling")) and is_a(clause.after(token, "filler"), "condition"):
        return True
    if before := clause.before(token, "filler", *GROUPS):
        return bool(ENDS.fullmatch(before.text)) and (before.text.islower() or before is clause.sentence[0].tokens[0])
    earlier = clause.previous
    goes_on = earlier is not None and earlier.sentence is clause.sentence and clause.tokens == [token]
    return goes_on and earlier is not None and clause.follows("condition") and is_ended(earlier.tokens[-1], earlier)


def is_damage_taken(token: Token, clause: Clause) -> bool:
    """ "−2 damage taken" and "takes +2 damage for 3 turns" change what others deal, which no property does."""
    before, following = (each.text.lower() if each else "" for each in (clause.before(token), clause.after(token)))
    return following in ("taken", "received") or (before.startswith("take") and clause.has("duration"))


def is_adjective(token: Token, clause: Clause) -> bool:
    """As in "a slow, heavy swing"."""
    before = clause.before(token)
    return token.text.islower() and before is not None and before.text.lower() == "a" and clause.closer == ","


def is_borne(token: Token, clause: Clause) -> bool:
    """As in "against Stunned enemies" or "to a target with Slow": it is there already."""
    before, following = clause.before(token), clause.after(token)
    describes = token.text.lower().endswith("ed") and following is not None and following.kind in GROUPS
    return describes or (before is not None and before.text.lower() in ("with", "has", "have", "from", "against"))
