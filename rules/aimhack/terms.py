"""AIMhack's fixed names and numbers."""

import re
from functools import lru_cache

from msgspec import Struct

from rules.names import capitalised, key

DIE = 20
ATTRIBUTE_POINTS = 10
SKILL_POINTS = 20
BASE_HP = 10
BASE_DEFENCE = 10
STAMINA = 10
SPEED = 5
STAMINA_BONUS = 2
MOMENTUM_HITS = 2

ATTRIBUTES = {"strength": "Strength", "dexterity": "Dexterity", "intelligence": "Intelligence"}
MARTIAL_ATTRIBUTES = {"strength": "Strength (melee)", "dexterity": "Dexterity (ranged)"}

RANGED = re.compile(
    r"""
    \b(?:
        throw\w* | ranged | javelin | shuriken | kunai | chakram | boomerang | bola | atlatl | grenade
        | archery | (?!elbow|rainbow|oxbow)\w*bow(?![ -]staff) | recurve | yumi | arbalest | arrow
        | \w*sling(?:shot)? | \w*dart | blowpipe
        | (?!shogun)\w*gun | \w*cannon | firearm | pistol | revolver | derringer | rifle | carbine | musket | blaster
        | (?:flint|match|wheel)[ -]?lock | h?arquebus | blunderbuss
    )(?:e?s)?\b
    """,
    re.IGNORECASE | re.VERBOSE,
)


class SkillKind(Struct, frozen=True):
    id: str
    label: str
    attribute: str
    covers: str


SKILLS = {
    key(kind.id): kind
    for kind in (
        SkillKind("artifice", "Artifice", "intelligence", "How machines and traps work."),
        SkillKind("composure", "Composure", "", "A straight face in a lie or a bargain."),
        SkillKind("crafting", "Crafting", "intelligence", "Building, forging and brewing."),
        SkillKind("first-aid", "First Aid", "intelligence", "Tending wounds, above all at a rest."),
        SkillKind("history", "History", "intelligence", "The past and its politics."),
        SkillKind("magic", "Magic", "intelligence", "Arcane lore and casting, one school at a time."),
        SkillKind("martial", "Martial", "strength", "Fighting, one weapon or style at a time."),
        SkillKind("nature", "Nature", "intelligence", "Beasts, plants and stones."),
        SkillKind("perception", "Perception", "", "Noticing things."),
        SkillKind("religion", "Religion", "intelligence", "Gods and rites, usually of one pantheon."),
        SkillKind("stealth", "Stealth", "dexterity", "Going unnoticed."),
        SkillKind("streetwise", "Streetwise", "", "Rumours and back streets."),
        SkillKind("thievery", "Thievery", "dexterity", "Light fingers on purses and traps."),
    )
}
# The rulebook uses these without listing them, so anyone may roll them untrained.
MENTIONED_SKILLS = {"bluff": "Bluff", "diplomacy": "Diplomacy", "intimidate": "Intimidate"}

SCHOOLS = {
    "abjuration": "Wards, and undoing other magic.",
    "conjuration": "Calling up creatures and matter, and healing.",
    "divination": "Finding things out.",
    "enchantment": "Swaying and deceiving minds.",
    "evocation": "Shaping raw energy.",
    "vitaemancy": "Power over life and death.",
    "transmutation": "Changing what a thing is.",
}


def cost_of(rank: int) -> int:
    """Each rank costs its own number."""
    return rank * (rank + 1) // 2 if rank > 0 else 0


@lru_cache(maxsize=256)
def usual_attribute(weapon: str) -> str:
    """Going by its name, for an untrained weapon whose sheet does not say."""
    return "dexterity" if RANGED.search(weapon) else "strength"


def skill_label(name: str, speciality: str = "") -> str:
    label = SKILLS[key(name)].label if key(name) in SKILLS else capitalised(name)
    return f"{label} ({capitalised(speciality)})" if speciality.strip() else label
