"""Ready-made styles built round a gauge, ammunition, summons or a stance."""

from rules.command.commands import Command, Damaging, Essential, Hindering, Resonant, Stylish
from rules.command.style_language import Did, ElementIs, HpIs, OutcomeIs, Resource, Rule, SameTarget, StatIs, Style
from rules.command.styles.examples.parts import (
    COMMAND,
    FELLED,
    HURT,
    STYLISH,
    Example,
    exactly,
    feature,
    holding,
    pool,
    using,
)
from rules.command.terms import Element

WICK_AND_WAX = Example(
    "Bank Embers from Fire commands, then burn them for damage.",
    Style(
        "Wick and Wax",
        "Every flame I cast leaves a little of itself behind. I keep those sparks cupped close, "
        "where they scorch a careless hand, until there are enough for a proper blaze.",
        (
            pool(
                Resource("Embers", "Ember", maximum=3),
                Rule(when="acted", ifs=(COMMAND, ElementIs(elements=("fire",))), do="gain", amount=1),
                Rule("Burn Embers", ifs=(STYLISH,), pay="resource", cost_up_to=3, offered=True, scale="spent"),
            ),
            feature("generator", "Trim the Wick", Rule(when="acted", ifs=(using("charge"),), do="gain", amount=1)),
            feature("damage", "Hot Wax", Rule(when="attacked", ifs=(HURT, holding(1)), do="damage", to="other")),
        ),
    ),
    (
        Command("Kindle", stat="mag", element="fire", properties=(Damaging(), Damaging(), Hindering(condition="dot"))),
        Command("Bonfire", stat="mag", element="fire", properties=(Damaging(), Damaging(), Stylish())),
    ),
)

SUN_AND_MOON_KATA = Example(
    "Switch between an attacking stance and a defending one.",
    Style(
        "Sun and Moon Kata",
        "My school teaches two forms and a lifetime of knowing when to change. One rises and presses; "
        "the other sinks and waits.",
        (
            pool(
                Resource("Stance", labels=("Sun", "Moon")), Rule("Change stance", "button", limit="turn", do="choose")
            ),
            feature("damage", "Noon Blow", Rule(ifs=(using("strike"), exactly(0)))),
            feature("support", "Still Water", Rule(ifs=(exactly(1),), roll="guard")),
        ),
    ),
)

BREAKING_POINT = Example(
    "Fill a gauge by trading blows, and empty it in one huge hit.",
    Style(
        "Breaking Point",
        "I am patient for a very long time. Each bruise goes on the tally, and I am hardest to put down "
        "just before it comes due.",
        (
            pool(
                Resource("Strain", maximum=5),
                Rule(when="attacked", ifs=(HURT,), do="gain", amount=1),
                Rule("Snap", ifs=(STYLISH,), pay="resource", cost=5, offered=True, amount=6),
            ),
            feature("generator", "Wind Up", Rule(when="acted", ifs=(using("strike"),), do="gain", amount=1)),
            feature("heal", "Second Wind", Rule(when="turn_end", ifs=(HpIs(),), do="heal")),
        ),
    ),
    (Command("Last Straw", stat="str", properties=(Damaging(), Damaging(), Stylish())),),
)

THREE_BEAT_WALTZ = Example(
    "Keep hitting to keep the rhythm, and finish on the third beat.",
    Style(
        "Three-Beat Waltz",
        "A duel is a dance whose partner has not been told the steps. So long as I never stop moving, "
        "the music builds toward its flourish.",
        (
            pool(
                Resource("Beats", "Beat", maximum=3),
                Rule(when="hit", ifs=(HURT,), do="gain", amount=1),
                Rule("Lost the rhythm", "turn_end", (Did(negated=True), holding(1)), do="set", amount=0),
                Rule("Finale", ifs=(STYLISH,), pay="resource", cost=3, offered=True, amount=6),
            ),
            feature("damage", "Same Partner", Rule(ifs=(SameTarget(),))),
            feature(
                "property",
                "Dip",
                Rule(
                    ifs=(COMMAND, StatIs(stats=("str",)), holding(2)),
                    limit="turn",
                    do="add_property",
                    property="hindering",
                    condition="stun",
                ),
            ),
        ),
    ),
    (Command("Grand Turn", stat="str", properties=(Damaging(), Damaging(), Stylish())),),
)

HUES: tuple[Element, ...] = ("fire", "ice", "thunder")
PRISM = Example(
    "Attune to one of three elements, to wield it and withstand it.",
    Style(
        "Prism",
        "A shard of old glass sits where my heart should. Turn it a little and I burn; a little more and I freeze "
        "or crackle. Finding the colour that a foe fears makes it sing.",
        (
            pool(
                Resource("Attunement", labels=tuple(hue.title() for hue in HUES)),
                Rule("Attune", "button", limit="turn", do="choose"),
                *(
                    Rule(ifs=(using("strike"), exactly(at)), do="add_element", element=hue)
                    for at, hue in enumerate(HUES)
                ),
            ),
            feature(
                "support",
                "Like Meets Like",
                *(
                    Rule(when="incoming", ifs=(ElementIs(elements=(hue,)), exactly(at)), do="penalty", roll="taken")
                    for at, hue in enumerate(HUES)
                ),
            ),
            feature("heal", "True Colour", Rule(when="hit", ifs=(OutcomeIs(outcome="weakness"),), do="heal")),
        ),
    ),
)

LAST_ROUND = Example(
    "Six bullets for your Raids, and something special in the last chamber.",
    Style(
        "Last Round",
        "I count every shot, mine and theirs. Five are ordinary lead. The sixth I cast myself, "
        "and it has never settled for one target.",
        (
            pool(
                Resource("Bullets", "Bullet", start=6, maximum=6),
                Rule("Fire a bullet", ifs=(using("raid"),), pay="resource", offered=True),
            ),
            feature("generator", "Reload", Rule(when="acted", ifs=(using("charge"),), do="set", amount=6)),
            feature(
                "property",
                "The Sixth",
                Rule(
                    ifs=(COMMAND, StatIs(stats=("agl",)), exactly(1)),
                    pay="resource",
                    limit="turn",
                    offered=True,
                    do="add_property",
                    property="overcharged",
                ),
            ),
        ),
    ),
    (Command("Trick Shot", stat="agl", properties=(Essential(action="raid"), Damaging(), Resonant())),),
)

BONE_CHOIR = Example(
    "Raise skeletons that chip at foes and crumble to protect you.",
    Style(
        "Bone Choir",
        "The dead have nothing to do and lovely voices. I hum, they get up, and they are touchingly keen "
        "to stand between me and anything sharp.",
        (
            pool(
                Resource("Skeletons", "Skeleton", maximum=3),
                Rule(when="acted", ifs=(COMMAND, StatIs(stats=("mag",))), do="gain", amount=1),
                Rule("Crumble", "incoming", pay="resource", do="penalty", roll="taken"),
            ),
            feature("generator", "New Voice", Rule(when="hit", ifs=(FELLED,), do="gain", amount=1)),
            feature("damage", "Chorus", Rule(when="turn_end", do="damage", to="chosen_enemy", amount=1, scale="held")),
        ),
    ),
    (Command("Dirge", stat="mag", element="dark", properties=(Damaging(), Damaging(), Damaging(), Resonant())),),
)
