"""The effect of a Stylish property, where it is one of the usual kinds: more damage or healing, at a price or an if."""

import re

from msgspec.structs import replace

from rules.command.editions import Edition
from rules.command.reader.vocabulary import FILLER, MORE, NUMBERS, PLAIN, WORD, N
from rules.command.style_language import ANY_NEGATIVE, HasCondition, Rule, Style
from rules.command.styles.starters import STYLISH_RULES
from rules.command.styles.wording import word_rule
from rules.names import fold

BONUS = re.compile(rf"\+? ?({N})(?: {MORE})?(?: to)? (damage|dmg|healing|hp)\b")
SPEND = re.compile(rf"\b(?:spend|consume|pay)\w* (?:(up to |{N} ?(?:to|-) ?)?({N})|(all))(?: of)?(?: \w+)??(?: (\w+))")
EACH = re.compile(r"\b(?:each|apiece|per \w+|for each \w+)(?: paid| spent| consumed)?\b")
AFFLICTED = re.compile(
    r"\b(?:if|when|against)(?: the| an?)? (?:target|enemy|foe)s? (?:has|have|is|are|with|suffers from) "
    r"(?:already )?(?:(an?y? (?:negative )?(?:condition|status))|([\w+]+))"
)
LINKS = FILLER | {"deal", "deals", "get", "gets", "gain", "gains", "add", "adds", "heal", "heals", "and", "when", "so"}


def number(text: str) -> int:
    return NUMBERS.get(text) or int(text)


def read_rule(words: str, style: Style, edition: Edition) -> Rule | None:
    """None unless every word of it is accounted for."""
    for rule in STYLISH_RULES.values():
        if fold(word_rule(rule, style, edition, "stylish")) == fold(words):
            return rule
    text = words.translate(PLAIN).lower()
    bonus = BONUS.search(text)
    if not bonus:
        return None
    text = text.replace(bonus[0], " ; ", 1)
    rule = Rule(roll="damage" if bonus[2] in ("damage", "dmg") else "healing", amount=number(bonus[1]))
    if spend := SPEND.search(text):
        most = number(spend[2]) if spend[2] else style.resource.top if style.resource else 1
        start = re.match(N, spend[1] or "")
        least = number(start[0]) if start else 1 if spend[1] or spend[3] else most
        text, each = EACH.subn(" ", text.replace(spend[0], " ", 1))
        rule = replace(
            rule,
            pay="hp" if spend[4] == "hp" else "resource",
            cost=least,
            cost_up_to=most if most > least else None,
            offered=not spend[3],
            scale="spent" if each else "fixed",
        )
    if afflicted := AFFLICTED.search(text):
        names = {fold(each.name): id for id, each in edition.conditions.items()}
        names |= {fold(name): name for name in style.conditions}
        typed = fold(afflicted[2] or "")
        named = next((id for name, id in names.items() if name and typed.startswith(name)), None)
        if not (afflicted[1] or named):
            return None
        rule = replace(rule, ifs=(HasCondition(who="other", condition=named or ANY_NEGATIVE),))
        text = text.replace(afflicted[0], " ", 1)
    own = WORD.findall(f"{style.resource.name} {style.resource.singular}".lower()) if style.resource else []
    return rule if set(WORD.findall(text)) <= LINKS.union(own) - {"each"} else None
