"""The reference's words for the words that people search with."""

import re

ENDING = re.compile(r"(?<=\w{3})(?:ing|ies|ied|ed|es|(?<![su])s|e|y)$")
DOUBLED = re.compile(r"([^lsf])\1$")
# The rulebooks are American and these pages British.
SPELLINGS = (("ens", "enc"), ("enc", "ens"), ("or", "our"), ("our", "or"), ("iz", "is"), ("yz", "ys"))

# What someone may type, and how the reference's own words for it start.
MEANINGS = {
    "dm dms gm gms mod referee gamemaster dungeonmaster storyteller narrator keymaster": "gm keymaster",
    "status statuses ailment affliction": "condition",
    "buff": "empowering condition",
    "debuff": "hindering condition",
    "dying die died dies dead death kill unconscious faint ko down downed": "knock bleeding",
    "resurrect resurrection rez res raise revive": "revival",
    "defense defence def ac armor armour": "defenc defens guard",
    "block parry negate negation": "guard",
    "evade evasion": "dodge",
    "intercept tank": "cover",
    "taunt": "berserk",
    "flee retreat escape panicked": "panic",
    "poison burn": "dot",
    "monster boss mob opponent foe": "enem npc",
    "initiative": "turns",
    "xp exp experience": "advancement level",
    "item consumable inventory": "provision",
    "aoe multiple": "overcharged",
    "summon": "quickening conjuration",
    "ability": "command attribute",
    "elemental": "element",
    "mastery masteries": "mark",
    "modifier": "bonus",
    "crit critical fumble nat": "natural",
    "dc": "difficulty",
    "health": "hp",
    "dmg": "damage",
    "cd": "cooldown",
    "counterattack riposte retaliate counter": "counter react",
}
# Two words for what the reference, or the table above, says in one.
PHRASES = {
    "game master": "gm",
    "dungeon master": "gm",
    "key master": "keymaster",
    "counter attack": "counterattack",
    "cool down": "cooldown",
    "hit point": "hp",
    "health point": "hp",
    "armor class": "defence",
    "armour class": "defence",
    "run away": "flee",
}
PHRASE = re.compile(rf"\b({'|'.join(PHRASES)})(?:s|ed|ing)?\b")


def stem_of(word: str) -> str:
    """What its forms start with: "stunned" gives "stun"."""
    stem = ENDING.sub("", word)
    return DOUBLED.sub(r"\1", stem) if word.endswith(("ed", "ing")) and len(stem) > 3 else stem


SYNONYMS = {stem_of(word): tuple(ours.split()) for typed, ours in MEANINGS.items() for word in typed.split()}


def join_phrases(words: str) -> str:
    return PHRASE.sub(lambda found: PHRASES[found[1]], words)


def spellings_of(word: str) -> tuple[str, ...]:
    stem = stem_of(word)
    others = (stem.removesuffix(old) + new for old, new in SPELLINGS if stem.endswith(old) and len(stem) > 4)
    return (stem, *others)


def synonyms_of(word: str) -> tuple[str, ...]:
    return SYNONYMS.get(stem_of(word), ())
