"""Telling story from rules that were not understood, among the words that no claim accounts for."""

import math
import re
from collections.abc import Iterator, Sequence

from rules.command.editions import Edition
from rules.command.reader.claims import FIGURES, GROUPS, Claim, is_ended
from rules.command.reader.clauses import Clause, is_a
from rules.command.reader.vocabulary import Token

# These are never story.
HARD = ("number", "sum", "threshold", "duration", "modifier", "extra", "term", "damage", "hp", "cost")
SOFT = ("rule", "bar", "hedge")
RULE_TALK = re.compile(r"\b(?:target|user|caster)", re.IGNORECASE)
TAG_WORDS = 2
STEM = 4
# The words that players use to remind a reader of what something does. A condition's summary adds its own.
GLOSSES = {
    "guard": "damage next turn negate reduce absorb ignore",
    "cover": "damage reduce instead",
    "dodge": "damage no not negate if beats",
    "raid": "cannot can't not dodged dodge",
    "breach": "damage next turn ignore not if",
    "charge": "cooldown cp end if",
    "cleanse": "2 end remove if",
    "counterattack": "damage if",
    "healing": "revive",
    "recoil": "attackers lr",
    "mine": "attackers",
    "cleave": "lr",
    "shell": "lr next negate",
    "weaken": "lr hr",
    "chant": "2d6 hr",
    "stat die": "1 2 size decreases increases lowers raises reduces cannot can't turn",
    "condition": "damage hp turn per lose when if instead",
    "resonant": "1 cp increases raises",
    "quickening": "turn summon",
    "commanding": "summon",
}


def glossary(claims: Sequence[Claim], edition: Edition) -> set[str]:
    texts = [GLOSSES.get(name, "") for each in claims for name in (each.value, each.about)]
    for condition in filter(None, (edition.conditions.get(each.value) for each in claims)):
        texts += (condition.describe(), GLOSSES["condition"], GLOSSES["stat die"] * bool(condition.stat))
    return {stem(word) for text in texts for word in re.findall(r"[\w']+", text)}


def stem(text: str) -> str:
    return text.split()[-1].lower()[:STEM]


def unread_clauses(clauses: Sequence[Clause], claims: Sequence[Claim], edition: Edition) -> Iterator[Clause]:
    used = {token for each in claims for token in each.tokens}
    rules = {each.clause for each in claims if each.about not in FIGURES}
    lists = {each.clause for each in claims if each.about == "property"}
    first_rule = min((each.start for each in claims if each.about not in FIGURES), default=math.inf)
    explained = glossary(claims, edition)
    for clause in clauses:
        place = clause.sentence.index(clause)
        goes_on = not rules.isdisjoint(clause.sentence[: place + 1])
        free = [token for token in clause.tokens if token not in used]
        if clause in rules:
            free = [token for token in free if token.kind not in ("damage", "hp")]
        if signs := list(signs_of_rules(clause, free, goes_on, not rules.isdisjoint(clause.sentence))):
            is_reminder = all(stem(token.text) in explained and token.kind != "duration" for token in signs)
            # An "if" by itself is a condition on the command, and not part of a reminder.
            if not is_reminder or all(token.kind == "hedge" for token in signs):
                yield clause
        elif clause in rules:
            if is_misaimed(clause, claims) or any(is_strange_element(token, clause) for token in free):
                yield clause
        elif clause.has("word") and not clause.is_gloss and not clause.follows("property", "resonant"):
            is_tag = len(clause.tokens) <= TAG_WORDS and (goes_on or not lists.isdisjoint(clause.sentence))
            is_tag |= len(clause.tokens) <= TAG_WORDS and clause.opens_with("[")
            # Story comes first and speaks of foes and friends. "The target" after the rules is more of them.
            is_rule_talk = clause.tokens[0].start > first_rule and any(RULE_TALK.search(each.text) for each in free)
            if is_tag or is_rule_talk or (goes_on and (clause.is_joined or clause.has(*GROUPS))):
                yield clause


def signs_of_rules(clause: Clause, free: Sequence[Token], goes_on: bool, among_rules: bool) -> Iterator[Token]:
    """`goes_on` is whether rules have been read in its sentence by its end, and `among_rules` anywhere in it."""
    for token in free:
        following = clause.after(token, "filler")
        if token.kind in HARD:
            yield token
        elif token.kind in SOFT:
            leads = token is clause.tokens[0] and token.kind == "rule" and not among_rules
            aimed = token.kind != "hedge" and not among_rules and any(is_game_word(each, clause) for each in free)
            if goes_on or (leads and not is_summons(token)) or aimed or (token.kind == "hedge" and among_rules):
                yield token
        elif token.kind in ("condition", "action"):
            is_denied = token.kind == "condition" and (token not in clause.stated or is_ended(token, clause))
            if clause.is_name(token) or (goes_on and is_denied):
                yield token
        elif token.kind == "or":
            if goes_on and following and following.kind in ("condition", "element", "action", "modifier"):
                yield token
        elif is_strange_name(token, clause):
            yield token


def is_strange_name(token: Token, clause: Clause) -> bool:
    """As in "inflicts blindness" or "Stat: Luck"."""
    if token.text.lower().startswith("inflict"):
        return is_a(clause.after(token, "filler"), "word")
    return token.kind == "word" and is_a(clause.tokens[0], "label", "stat", "element") and len(clause.tokens) == 2


def is_game_word(token: Token, clause: Clause) -> bool:
    """ "Her guard" is story, where "ignores Guard" and "cannot be dodged" are not."""
    is_meant = clause.is_name(token) or token.text.lower().endswith("ed")
    return token.kind in GROUPS or (token.kind in ("condition", "action") and is_meant)


def is_summons(token: Token) -> bool:
    return token.text.lower().startswith("summon")


def is_strange_element(token: Token, clause: Clause) -> bool:
    return token.kind == "word" and is_a(clause.before(token), "sum") and is_a(clause.after(token), "damage")


def is_misaimed(clause: Clause, claims: Sequence[Claim]) -> bool:
    """Harm for one's own side, or a boon for the enemy: no property does either."""
    own = [each for each in claims if each.clause is clause]
    abouts = {"healing" if each.value == "cleanse" else each.about for each in own}
    sides = {token.value.rstrip("?") for token in clause.find(*GROUPS)}
    helps = not abouts.isdisjoint(("empowering", "healing"))
    if helps and sides == {"enemy"} and abouts.isdisjoint(("damaging", "hindering", "essential")):
        return True
    if abouts.isdisjoint(("damaging", "hindering")) or "enemy" in sides or "" in sides:
        return False
    harms = [each.tokens[0] for each in own if each.about == "hindering"]
    for token in clause.find(*GROUPS):
        # As in "Stuns me" and "I am Stunned".
        is_beside = clause.before(token) in harms or clause.after(token, "filler", "give") in harms
        if is_beside and token.value == "self" and not token.text.lower().startswith(("user", "caster")):
            return True
        words = [each.text.lower() for each in (clause.before(token, "filler"), clause.after(token)) if each]
        earlier = [each.text.lower() for each in clause.tokens if each.start < token.start][-2:]
        if {"to", "on"} & {*earlier} or any(word.startswith(("take", "suffer", "is", "become")) for word in words):
            return True
    return False
