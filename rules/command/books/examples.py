"""Ready-made characters, one for each part in a party. They are starting points, and the demo's cast."""

from msgspec.structs import replace

from rules.command.books.book import Advancement, Affinity, Bio, Book
from rules.command.books.starters import HEAL, HURT, LONG, MANY, made
from rules.command.commands import Command, Commanding, Empowering, Essential, Hindering, Quickening, Resonant, Stylish
from rules.command.fighter import Stats
from rules.command.styles.examples import conditions, reflexes, resources

HP, IP, SLOT = Advancement("hp"), Advancement("ip"), Advancement("deck")
COMMAND, PROVISION = Advancement("command"), Advancement("provision")

CHARACTERS = (
    Book(
        name="Tamsin Tallow",
        bio=Bio("The Short Fuse", "Candle mage", "Damage", origin="A lighthouse that was never near the sea"),
        stats=Stats(4, 12, 8, 10),
        free_affinity=Affinity("water", "fire"),
        advancements=(HP, HP, IP, SLOT, COMMAND),
        marks=("light",),
        mark_notes={"light": "She kept one flame alive through a night that lasted a month."},
        style=resources.WICK_AND_WAX.style,
        commands=(
            made("Kindle", "mag", HURT, HURT, Hindering("dot"), element="fire", flavour="A spark that clings."),
            made("Burn Both Ends", "mag", HURT, HURT, HURT, Stylish(), element="fire", flavour="Every Ember at once."),
            made("Dripping Wax", "agl", Hindering("slow"), MANY, LONG, flavour="The floor sets around their boots."),
        ),
        deck=("Kindle", "Burn Both Ends", "Dripping Wax"),
    ),
    Book(
        name="Brother Anvil",
        bio=Bio("The Patient", "Temple guard", "Defender", origin="A monastery built inside a forge"),
        stats=Stats(10, 6, 10, 8),
        free_affinity=Affinity("thunder", "earth"),
        advancements=(HP, HP, HP, HP, Advancement("stat", stat="def")),
        marks=("followers",),
        style=resources.SUN_AND_MOON_KATA.style,
        commands=(
            made("Stand Fast", "def", Essential("guard"), Empowering("recoil"), flavour="Hitting him hurts."),
            made("Ringing Rebuke", "str", Hindering("berserk"), HURT, LONG, flavour="Nobody can ignore it."),
        ),
        deck=("Stand Fast", "Ringing Rebuke"),
    ),
    Book(
        name="Juniper Dew",
        bio=Bio("Of the Travelling Teapot", "Herbalist", "Healer", origin="Wherever the cart last stopped"),
        stats=Stats(6, 10, 10, 8),
        advancements=(HP, IP, SLOT, COMMAND, PROVISION),
        marks=("connections",),
        commands=(
            made("Second Cup", "mag", HEAL, HEAL, HEAL, flavour="It is always exactly the right temperature."),
            made("Tea for Everyone", "mag", HEAL, Empowering("regen"), MANY, flavour="She has enough cups."),
            made("Nettle Lash", "agl", Hindering("weaken"), HURT, HURT, element="poison", flavour="Not for drinking."),
        ),
        provisions=(made("Ginger Biscuit", None, HEAL, Empowering("haste"), flavour="Baked hard enough to travel."),),
        deck=("Second Cup", "Tea for Everyone", "Nettle Lash"),
    ),
    Book(
        name="Vesper Quill",
        bio=Bio("Never Where You Left Her", "Fencer", "Skirmisher", origin="The other side of a ballroom mirror"),
        stats=Stats(10, 4, 8, 12),
        free_affinity=Affinity("gravity", "wind"),
        advancements=(HP, HP, SLOT, COMMAND, PROVISION),
        marks=("fame",),
        style=reflexes.MIRROR_FENCING.style,
        commands=(
            made("Silver Needle", "agl", Essential("raid"), HURT, HURT, Resonant(), flavour="Too quick to dodge."),
            made("Hall of Mirrors", "str", HURT, HURT, MANY, flavour="Each reflection picks a partner."),
            made(
                "Light Feet", None, Empowering("haste"), Empowering(roll="dodge"), LONG, flavour="The waltz quickens."
            ),
        ),
        provisions=(made("Pocket Glitter", None, Hindering(roll="damage"), flavour="It gets everywhere."),),
        deck=("Silver Needle", "Hall of Mirrors", "Light Feet"),
    ),
    Book(
        name="Old Marrow",
        bio=Bio("And Biscuit, the Dog", "Hunter", "Controller", origin="A forest that moves south for the winter"),
        tier="intermediate",
        stats=Stats(8, 8, 8, 10),
        advancements=(
            *(HP, HP, HP, IP, IP, SLOT, SLOT, SLOT, COMMAND, COMMAND, PROVISION),
            Advancement("stat", stat="str"),
            Advancement("mastered_command"),
            Advancement("affinity", weak="fire", resist="ice"),
            Advancement("affinity", weak="silence", resist="panic"),
        ),
        marks=("travels", "travels", "grudge"),
        mark_notes={"grudge": "A white stag has been one day ahead of him for forty years."},
        style=conditions.HOUND_AND_HORN.style,
        commands=(
            made("Sound the Horn", "agl", Hindering("Quarry"), HURT, LONG, flavour="Biscuit's ears go up."),
            made("Boar Spear", "str", HURT, HURT, HURT, flavour="Older than he is, and as blunt."),
            made("Snare Line", "agl", Hindering("slow"), MANY, LONG, flavour="He laid it yesterday."),
            made("Field Dressing", "def", HEAL, HEAL, Empowering("regen"), flavour="Moss, twine and no sympathy."),
            Command(
                "Slip the Leash",
                "Biscuit has opinions of her own.",
                mastered=True,
                properties=(Quickening(), LONG, Commanding(made("Worry", "str", HURT, HURT, Hindering("sunder")))),
            ),
        ),
        provisions=(made("Bear Trap", None, Hindering("stun"), HURT),),
        deck=("Sound the Horn", "Boar Spear", "Snare Line", "Slip the Leash"),
    ),
    Book(
        name="Captain Odile Gale",
        bio=Bio("Last of the Cloud Fleet", "Sky captain", "Leader", origin="A harbour two miles up"),
        tier="advanced",
        stats=Stats(10, 10, 8, 6),
        advancements=(
            *(HP, HP, HP, HP, IP, IP, SLOT, SLOT, SLOT, SLOT, COMMAND, COMMAND, COMMAND, PROVISION, PROVISION, SLOT),
            Advancement("stat", stat="str"),
            Advancement("mastered_command"),
            Advancement("affinity", weak="earth", resist="wind"),
            Advancement("affinity", weak="slow", resist="panic"),
            Advancement("hp", True),
            Advancement("stat", True, "agl"),
            Advancement("signature", True, name="Eye of the Storm"),
            Advancement("key_item", True, name="Bottled Lightning"),
            Advancement("resistance", True, resist="thunder"),
        ),
        marks=("followers", "followers", "fame", "establishment", "ultimate-weapon"),
        mark_notes={"ultimate-weapon": "An anchor that has never touched the ground."},
        commands=(
            made("Drop Anchor", "str", HURT, HURT, Hindering("stun"), flavour="From a great height."),
            made("Crosswind", "mag", HURT, HURT, MANY, element="wind"),
            made("To Your Stations", None, Empowering("protect"), MANY, LONG),
            made("Batten Down", "def", Essential("guard"), MANY),
            made("Fair Weather", "mag", Essential("cleanse"), HEAL),
            replace(
                made("Eye of the Storm", "mag", HURT, HURT, HURT, MANY, Empowering("haste"), element="thunder"),
                mastered=True,
            ),
        ),
        provisions=(
            made("Bottled Lightning", None, HURT, HURT, MANY, element="thunder"),
            made("Ship's Biscuit", None, HEAL, Empowering("regen")),
        ),
        deck=("Drop Anchor", "Crosswind", "To Your Stations", "Batten Down", "Fair Weather", "Eye of the Storm"),
    ),
)
