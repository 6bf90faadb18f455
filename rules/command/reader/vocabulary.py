"""The words and phrases that players describe commands with, and a text as a row of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from rules.command.editions import Edition
from rules.command.terms import STAT_NAMES, STATS

Kind = Literal[
    # The line of figures.
    "cost",
    "stat",
    "tag",
    "label",
    # The rulebook's nouns.
    "property",
    "action",
    "condition",
    "element",
    "damage",
    "hp",
    # "HR + 2", "4 or more", "for 3 turns", "−2 to Dodge", "+2 damage", and any other digits.
    "sum",
    "threshold",
    "duration",
    "modifier",
    "extra",
    "number",
    # Whom it reaches.
    "one",
    "many",
    # Verbs. "deed" spells out what a basic action or a property does, without naming it.
    "deal",
    "heal",
    "give",
    "deed",
    # "if" and "cannot", which change what the words after them mean.
    "hedge",
    "bar",
    # Words that no property accounts for: "term" is always about the rules, and "rule" may be.
    "term",
    "rule",
    # What holds a text together, and everything else.
    "stop",
    "break",
    "or",
    "filler",
    "word",
]

# Each swap keeps the length, so that a token's place is its place in what was typed.
PLAIN = str.maketrans("−–—‑’‘×＋［］（）：\u00a0\t\r•·_", "----''x+[]():   || ")
NUMBERS = {word: value for value, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)}
N = rf"(?:\d{{1,4}}|{'|'.join(NUMBERS)})"
WHOSE = r"(?:the|your|her|his|their|its|my|our)"
DIE = r"(?:hr|lr|(?:high|low)(?:er|est)?[ -]?(?:roll|die|dice|result|number)(?: rolled)?(?: ?\([hl]r\))?)"
SUM = rf"(?:(?:{DIE}|\({DIE}\)|\[{DIE}\])(?: *(?:\+|plus|-) *{N}(?!\w| ?[ci]p\b))?|\d{{1,2}} *\+ *{DIE})"
MORE = r"(?:more|extra|additional|further|bonus)"
TURNS = r"(?:turn|round)s?"
ROLLS = {
    "damage": r"damage|dmg|attacks?",
    "healing": r"healing|heals",
    "dodge": r"dodg(?:es?|ing)",
    "guard": r"guard(?:s|ing)?",
    "cover": r"cover(?:s|ing)?",
    "inflict": r"inflict(?:ing|ion)?(?: conditions)?",
    "cooldown": r"cooldowns?",
    "charge": r"charg(?:es?|ing)",
    "cleanse": r"cleans(?:es?|ing)",
}
FOE, FOES = r"(?:enemy|foe|opponent)", r"(?:enemies|foes|opponents)"
FRIEND, FRIENDS = r"(?:ally|friend|teammate|party member)", r"(?:allies|friends|teammates|party members)"
ALL = r"(?:all|both|multiple|several|many|any number of|a group of|nearby|adjacent|surrounding"
ALL += r"|(?:up to )?(?:[2-9]|two|three|four|five))(?: of)?"
ALL += rf"(?: {WHOSE})?(?: nearby| other)?"
EVERY = r"(?:every|each)(?: nearby| other)?"
ONE = rf"(?:(?:an?|one|1)(?: single)?|single)(?: of {WHOSE})?"
SELF = r"(?:me|(?:my|your|her|him|it|them)?self|themselves)"
CONDITIONS = r"(?:negative |bad )?(?:conditions?|status(?:es| effects?| ailments?)?|ailments?|debuffs?)"
STAT_WORDS = {stat: f"{stat}|{STAT_NAMES[stat]}" for stat in STATS} | {
    "def": "def|defen[sc]e",
    "agl": "agl|agi|agility",
}
# Other names for the rulebook's elements. They count only right before "damage", after a sum, or by themselves.
ELEMENT_WORDS = {
    "thunder": "lightning|electric",
    "light": "holy",
    "dark": "darkness|shadow",
    "ice": "frost|cold",
    "fire": "flame",
    "wind": "air",
}
CONDITION_WORDS = {"dot": r"d\.o\.t\.?|(?:damage|dmg)[ -]over[ -]time", "regen": "regeneration", "zombie": "zombified"}


def term_in(word: str, edition: Edition) -> str:
    """As `Edition.term_id`, and it knows the other names too. A house's own term comes first."""
    term = edition.term_id(word)
    others = (id for id, words in (ELEMENT_WORDS | CONDITION_WORDS).items() if re.fullmatch(words, term.lower()))
    return term if term in edition.conditions.term_names else next(others, term)


def inflected(verbs: str) -> str:
    """A pattern for each of these words with the endings of a verb."""
    forms = (
        rf"{re.escape(verb[:-1])}(?:e|es|ed|ing)"
        if verb.endswith("e")
        else rf"{re.escape(verb)}(?:e?s|{re.escape(verb[-1])}?(?:ed|ing))?"
        for verb in verbs.split()
    )
    return f"(?:{'|'.join(forms)})"


def modifiers() -> Iterator[tuple[Kind, str, str]]:
    for roll, words in ROLLS.items():
        what = rf"(?:all |{WHOSE} )?(?:(?:target|enemy|ally)'s )?(?:next )?(?:{words})(?: rolls?| actions?)?"
        yield "modifier", roll, rf"[+-] ?\d{{1,2}}(?: bonus| penalty)? (?:to|on) {what}"
        yield "modifier", roll, rf"(?:bonus|penalty) of [+-]?{N} (?:to|on) {what}"
        yield "modifier", roll, rf"(?:{words})(?: rolls?)? by {N}"
        yield "extra" if roll in ("damage", "healing") else "modifier", roll, rf"\+ ?\d{{1,2}} (?:{MORE} )?{what}"
        yield "modifier", roll, rf"-\d{{1,2}} {what}"
    yield "extra", "damage", r"(?:(?<=damage )|(?<=dmg ))(?:\(\+ ?\d\)|\+ ?\d(?! ?[ci]p\b))"
    yield "extra", "damage", rf"(?:{N} {MORE}|{MORE} {N}) (?:damage|dmg)"
    yield "extra", "healing", rf"(?:{N} {MORE}|{MORE} {N}) (?:healing|hp)|\+ ?\d{{1,2}} hp"


def phrases() -> Iterator[tuple[Kind, str, str]]:
    """Each with its kind and its meaning. Where two match at one place, the earlier counts."""
    yield "stop", "", r"[.!?]+(?=[\s)\]\"”]|$)|\n|\||//"
    yield (
        "filler",
        "",
        (
            r"non[ -]?elemental|no (?:element|roll|stat|one)|(?:does not|doesn't) stack|while (?:it lasts|active)"
            r"|(?:if|when) (?:it (?:hits|lands|succeeds)|successful|used|cast)|as if|n/a"
            r"|(?:stat|element) ?[:=] ?(?:none|here|n ?/ ?a|-+|(?=\s*(?:\||$)))|[ci]p ?: ?(?:here|n ?/ ?a|-+)"
        ),
    )
    # The dice and the slots, which follow from the stat and the rank.
    yield (
        "filler",
        "",
        (
            r"(?:(?<=roll )|(?<=rolls )|(?<=\()|(?<=, )|(?<=str )|(?<=mag )|(?<=def )|(?<=agl ))2?d\d{1,2}"
            rf"(?! ?(?:\+|(?:\w+ )?(?:damage|dmg|hp|healing)))|{N} (?:deck )?slots?|slots? ?: ?\d"
        ),
    )
    # The price in "Hindering (Slow) [+1]".
    yield "filler", "", r"(?<=\) )\[\+\d\]"
    for pool in ("cp", "ip"):
        yield "cost", pool, rf"(?:total )?{pool}(?: cost| total| used| spent)? *[:=-]? *\d{{1,2}}(?: ?/ ?\d{{1,2}})?"
        yield "cost", pool, rf"(?:costs? *:? *)?\d{{1,2}}(?: ?/ ?\d{{1,2}})?[ -]?{pool}"
    yield "cost", "cp", r"(?:cost|command points) *[:=] *\d{1,2}(?: ?/ ?\d{1,2})?|\d{1,2} command points"
    yield "label", "stat", r"stats?(?: used)? *[:=-]"
    yield "label", "element", r"element(?:al)? *[:=]|element(?:al)?|aspected|typed?|attribute"
    yield "label", "", r"(?:propert(?:y|ies)|effects?|description|targets?|duration|(?:mode|option|form) [1a]) *:"
    yield "label", "", r"(?:(?<=[.:;] )|(?<=\n)|^)(?:1|a)\)|\(a\)"
    yield "tag", "mastered", r"mastered(?: command| provision)?|master command|(?<=[(\[])master(?=[)\]])"
    yield "tag", "", r"mirage|signature(?: command)?|key item|in deck|equipped|temporary(?: command)?"
    yield (
        "property",
        "resonant",
        rf"(?:(?:resonat|interact)\w+ with|draws on|references) {WHOSE}(?: [\w']+){{0,4}} style",
    )
    yield "property", "lingering", r"lingers"
    yield "deed", "either", r"(?:it )?may reach any number of enemies or any number of allies, but not both"
    yield (
        "deed",
        "quickening",
        (rf"(?:an? |one |1 )?(?:third|3rd|{MORE})(?: basic)? action(?: (?:each|every|per|a) {TURNS})?"),
    )
    some = rf"(?:(?:up to )?(?:2|two|an?) (?:of )?)?(?:{WHOSE} )?"
    yield "deed", "cleanse", rf"{inflected('end remove cure clear')} {some}{CONDITIONS}"
    yield (
        "deed",
        "charge",
        (
            rf"{inflected('end')} (?:the )?cooldown (?:on|of) (?:an?|one)(?: of {WHOSE})? commands?"
            rf"|{inflected('bring take')} (?:an?|one) command (?:back )?(?:off(?: of)?|out of|from) cooldown"
        ),
    )
    yield "deed", "cover", rf"{inflected('intercept')} (?:an?|one|the)(?: incoming)? (?:attack|hit)"
    yield (
        "deed",
        "guard",
        (
            rf"{inflected('negate block absorb prevent')}(?= (?:up to )?(?:{WHOSE} )?{SUM})"
            rf"|{inflected('negate block absorb prevent reduce')} (?:{WHOSE} |any |incoming )*(?:damage|dmg)(?: taken)?"
            rf"(?= (?:by|up to|equal to) (?:{WHOSE} )?{SUM})"
        ),
    )
    yield (
        "threshold",
        "",
        (
            rf"\d{{1,2}}\+(?! ?(?:\d|{DIE}))|{N} (?:or|and) (?:more|higher|greater|better|above|over|up)"
            rf"|(?:at least|(?:greater|higher) than or equal to|equal to or (?:greater|higher) than"
            rf"|>=|≥|=>|(?:meets|equals) or (?:beats|exceeds)) *(?:an? )?{N}"
        ),
    )
    yield "threshold", "above", rf"(?:>|(?:more|higher|greater) than|above|beats|exceeds) *(?:an? )?{N}"
    yield "sum", "", rf"\( *{SUM} *\)|\[ *{SUM} *\]|{SUM}"
    yield "duration", "more", rf"(?:{N} {MORE}|{MORE} {N}|\+ ?\d) {TURNS}|{N} {TURNS} longer"
    yield "duration", "", rf"{N}[ -]{TURNS}"
    yield "filler", "", rf"(?:for|until)(?: the end of)?(?: {WHOSE})? (?:next|this|a) turn"
    yield from modifiers()
    yield "many", "ally", rf"(?:both|all) of us|{SELF} and {ONE} {FRIEND}|{ONE} {FRIEND} and {SELF}"
    yield "many", "enemy", rf"(?:target|{FOE}) and (?:another|one other|a second) (?:target|{FOE})"
    yield "many", "", rf"{ALL} (?:players|heroes|pcs)|{EVERY} (?:player|hero|pc)"
    yield "one", "enemy", rf"{ONE} {FOE}|(?:one|1) of {WHOSE} {FOES}|{FOE}(?:'s)?|attacker"
    yield "one", "ally", rf"{ONE} {FRIEND}|(?:one|1) of {WHOSE} {FRIENDS}|{FRIEND}(?:'s)?"
    yield "many", "enemy", rf"{ALL} {FOES}|{EVERY} {FOE}|the (?:whole |entire )?enemy (?:party|team|side)"
    yield "many", "ally", rf"{ALL} {FRIENDS}|{EVERY} {FRIEND}|(?:whole |entire )?(?:party|team)(?:[ -]wide)?"
    yield (
        "many",
        "",
        (rf"{ALL} (?:targets|characters)|{EVERY} target|every(?:one|body)|aoe|area[ -]of[ -]effect|multi[ -]?target"),
    )
    yield "many", "enemy?", FOES
    yield "many", "ally?", FRIENDS
    yield "one", "self", rf"{SELF}|user(?:'s)?|caster|i(?= (?:am|become|suffer|get)\b)"
    yield "one", "", rf"(?:{ONE}[ -])?target(?:'s|s)?|them"
    for stat, words in STAT_WORDS.items():
        yield "stat", stat, rf"(?:{words})(?! (?:damage|dmg))"
    for element, words in ELEMENT_WORDS.items():
        yield "element", element, rf"(?:{words})(?= (?:damage|dmg))"
        yield (
            "element",
            element,
            rf"(?:^|(?<=[(\n])|(?<=[:,|] )|(?<=[hl]r )|(?<=\+\d ))(?:{words})(?= *(?:[.,;|)\n]|$))",
        )
    yield "damage", "", r"(?:points of )?(?:damage[sd]?|dmg)"
    yield "hp", "", r"hp|health|hit points"
    yield "action", "counterattack", r"counter[ -]?attack(?:s|ing)?"
    for action in ("strike", "breach", "charge", "cleanse", "guard", "cover", "dodge", "raid"):
        yield "action", action, inflected(action)
    yield "heal", "", inflected("heal")
    yield "heal", "hp", inflected("restore recover regain mend cure")
    yield "deal", "", inflected("deal hit attack take counter") + "|dealt|does|do|doing"
    yield "give", "negative", inflected("inflict afflict cause suffer hinder impose") + r"|appl(?:y|ies|ied|ying)"
    yield "give", "positive", inflected("grant gain bestow empower buff")
    yield "give", "", inflected("give get receive become leave put make turn cast add provide") + "|goes|go"
    yield "hedge", "", r"if|unless|when(?:ever)?|as long as|for (?:each|every)|once per|only"
    yield (
        "bar",
        "",
        (
            rf"no|not|cannot|attackers|whoever attacks|\w+n't|never|without|immun(?:e|ity)"
            rf"|{inflected('remove end ignore prevent resist bypass')}"
        ),
    )
    yield (
        "term",
        "",
        (
            rf"(?:next|each|per|this|every|last) {TURNS}|per|cooldowns?|[ci]p|\d*d\d{{1,3}}|(?:dice|die) sizes?"
            rf"|{inflected('reroll')}|crit(?:ical)?s?|ko(?:'?d)?|un(?:block|dodge)able|usable only|same amount"
            r"|(?:rest|end) of (?:the )?(?:fight|battle|combat|encounter)"
        ),
    )
    yield (
        "rule",
        "",
        (
            inflected(
                "steal reflect revive swap switch push pull knock double triple halve skip negate reduce increase"
            )
            + "|"
            + inflected(
                "decrease lower raise boost spend consume sacrifice lose absorb redirect transfer summon extend"
            )
            + r"|cop(?:y|ies)|half|twice|thrice|instead|automatically|always|random(?:ly)?|permanent(?:ly)?"
        ),
    )
    yield "number", "", r"\d+%?"
    yield "break", "and", r"and|then|but|while|plus|as well as|[&+]"
    yield "break", "", r"[,;:()\[\]{}/=]|-+>?(?!\w)|(?<!\w)-"
    yield "or", "", r"or"


FILLER = frozenset(
    """a an the this that these those it its it's she he they i you we her his him their your my our me who which both
    am is are be been being was has have having will can may must also too additionally just simply each all any one
    to of on in at by for from with as into onto upon up against using use uses used via equal worth amount total value
    roll rolls rolled rolling result die dice shows lands land succeeds success successful successfully
    attempt attempts attempting try tries perform performs performing replicates basic generic action command provision
    effect effects condition conditions status positive negative last lasts lasting based primary secondary
    single chosen choice choose same other another incoming next affects affecting targeting reaches range
    physical magic magical slashing piercing blunt bludgeoning normal neutral imbued infused either requires needs
    style stat cost costs points back""".split()  # noqa: SIM905
)
WORD = re.compile(r"\w+(?:'\w+)?")
COUNTED = (
    r"(?: ?[x*] ?\d{1,2}| \([x*] ?\d\)| ?\(\+?\d(?: ?cp)?\)| ?\+ ?\d(?: ?cp)?| \d(?! ?(?:[ci]p|turn|/|\+))| twice)"
)


@dataclass(eq=False)
class Token:
    kind: Kind
    value: str
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def number(self) -> int:
        """The first that it holds, or 0."""
        found = re.search(rf"\d+|\b{N}\b", self.text.lower())
        return (NUMBERS.get(found[0]) or int(found[0][:6])) if found else 0


class Lexicon:
    def __init__(self, entries: list[tuple[Kind, str, str]]) -> None:
        self.entries = entries
        either = "|".join(f"({pattern})" for _, _, pattern in entries)
        # A match may not end in the middle of a word.
        self.pattern = re.compile(rf"(?:{either})(?:(?<!\w)|(?!\w))", re.IGNORECASE)

    def at(self, text: str, place: int) -> Token | None:
        found = self.pattern.match(text, place)
        if not found or not found.lastindex:
            return None
        kind, value, _ = self.entries[found.lastindex - 1]
        return Token(kind, value, found[0], place)


@cache
def common_words() -> Lexicon:
    return Lexicon(list(phrases()))


def spelt(name: str) -> str:
    """A pattern for a name, however its words are parted, and with or without a sign at its end."""
    words = WORD.findall(name.translate(PLAIN))
    if len(words) == 1 and name == words[0]:
        return inflected(name.lower())
    return "[ -]?".join(map(re.escape, words)) + r"(?: ?\+(?! ?\d))?" * name.endswith("+") or re.escape(name)


@lru_cache(maxsize=32)
def own_words(edition: Edition, custom: tuple[str, ...]) -> Lexicon:
    """What this ruleset calls things, and a style its own conditions. A longer name goes before a shorter one."""
    names: list[tuple[Kind, str, str]] = [("condition", name, name) for name in custom]
    names += (("condition", id, each.name) for id, each in edition.conditions.items())
    names += (("element", element, edition.term_name(element)) for element in edition.elements)
    names.sort(key=lambda each: -len(each[2]))
    entries: list[tuple[Kind, str, str]] = [(kind, value, spelt(name)) for kind, value, name in names]
    for id in edition.conditions:
        entries.append(("condition", id, "|".join(filter(None, (CONDITION_WORDS.get(id), spelt(id))))))
    for kind in edition.prices.of:
        name = re.escape(edition.homebrew[kind].name if kind in edition.homebrew else kind)
        # A price may stand before the name, but "+2 healing" is an amount.
        price = edition.prices.of[kind]
        entries.append(("property", kind, rf"\[\+\d\] ?{name}{COUNTED}{{0,2}}"))
        entries.append(("property", kind, rf"(?:\d ?x ?|\+{price} )?{name}{COUNTED}{{0,2}}(?: ?\[\+\d\])?"))
    return Lexicon(entries)


def tokens_of(text: str, edition: Edition, custom: tuple[str, ...] = ()) -> Iterator[Token]:
    """`text` has been through PLAIN."""
    lexicons, place = (own_words(edition, custom), common_words()), 0
    while place < len(text):
        if text[place] == " ":
            place += 1
            continue
        word = WORD.match(text, place)
        known = [token for each in lexicons if (token := each.at(text, place))]
        if known:
            yield (token := max(known, key=lambda each: each.end))
            place = token.end
        elif word:
            yield Token("filler" if word[0].lower() in FILLER else "word", "", word[0], place)
            place = word.end()
        else:
            place += 1
