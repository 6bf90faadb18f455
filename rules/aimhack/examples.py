"""Ready-made AIMhack characters and NPCs."""

from rules.aimhack.perks import EXAMPLES
from rules.aimhack.sheet import Attributes, Bonus, Level, Perk, Sheet, Skill, Spell, Weapon

PERKS = {perk.name: perk for perk in EXAMPLES}

CHARACTERS = (
    Sheet(
        "Brunna Kettlehelm",
        "A ferry guard who has never paid a toll or forgiven one.",
        Attributes(5, 3, 2),
        (Skill("martial", "Boathook", "strength", 4), Skill("perception", rank=3), Skill("first-aid", rank=2)),
        (Weapon("Boathook", damage="1d8+1"), Weapon("Shove", "Boathook", "2", "strength")),
    ),
    Sheet(
        "Quill Underbough",
        "A hedge wizard, expelled from three libraries for reading aloud.",
        Attributes(2, 3, 5),
        (Skill("magic", "evocation", rank=4), Skill("magic", "divination", rank=3), Skill("history", rank=2)),
        (Weapon("Walking stick", damage="1d4"),),
        (
            Spell("Cinder Dart", "evocation", "A coal flicked from an empty hand.", "1d6+2"),
            Spell("Thunderclap", "evocation", "Felt in the ribs before it is heard.", "2d4", "strength"),
            Spell("Lost and Found", "divination", "Points to the last thing that someone dropped."),
            Spell("Second Sight", "divination", "Shows what stood here yesterday.", prepared=False),
        ),
    ),
    Sheet(
        "Magpie Nine",
        "A rooftop courier. The other eight retired suddenly.",
        Attributes(3, 5, 2),
        (Skill("martial", "Sling", "dexterity", 4), Skill("stealth", rank=3), Skill("thievery", rank=3)),
        (Weapon("Sling", damage="1d6+1"),),
        perks=(PERKS["Seize the Advantage"],),
        levels=(Level("dexterity", 3),),
    ),
)

NPCS = (
    Sheet(
        "Ditch Newt",
        "Knee-high, and never alone.",
        Attributes(1, 3, 1),
        (Skill("martial", "Bite", "dexterity", 1),),
        (Weapon("Bite", damage="1d4"),),
        hp=5,
        stamina=1,
    ),
    Sheet(
        "Toll Bandit",
        "Charges for a bridge that fell down years ago.",
        Attributes(4, 3, 2),
        (Skill("martial", "Cudgel", "strength", 2), Skill("streetwise", rank=2)),
        (Weapon("Cudgel"),),
        stamina=2,
    ),
    Sheet(
        "Lantern Hag",
        "Her light is always a few steps further into the bog.",
        Attributes(2, 3, 6),
        (Skill("magic", "enchantment", rank=3), Skill("stealth", rank=3)),
        spells=(Spell("False Dawn", "enchantment", "A glare behind the eyes.", "1d8", "intelligence"),),
        hp=20,
        stamina=3,
    ),
    Sheet(
        "Millstone Golem",
        "Still grinding, though the grain ran out.",
        Attributes(8, 1, 1),
        (Skill("martial", "Fists", "strength", 2),),
        (Weapon("Fists", damage="2d6"),),
        perks=(Perk("Granite Hide", "Blades skid off it.", (Bonus(3, "defences"),)),),
        hp=45,
        stamina=2,
        speed=3,
    ),
)
