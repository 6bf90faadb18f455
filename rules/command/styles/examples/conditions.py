"""Ready-made styles that bring a condition of their own."""

from rules.command.commands import Command, Damaging, Empowering, Healing, Hindering, Lingering, Quickening, Stylish
from rules.command.style_language import (
    ANY_NEGATIVE,
    QUICK,
    ActionsTaken,
    Did,
    HasCondition,
    HpIs,
    OtherIs,
    PropertyIs,
    Resource,
    Rule,
    StatIs,
    Style,
)
from rules.command.styles.examples.parts import COMMAND, FELLED, HURT, STYLISH, Example, feature, holding, pool, using

EMPOWERING = PropertyIs(property="empowering")

THE_BELL_ANSWERS = Example(
    "Draw enemies onto yourself and take the blows meant for others.",
    Style(
        "The Bell Answers",
        "I carry a temple bell for a shield. Whoever hears it rung at them can think of little else, "
        "and whatever strikes it is struck in reply.",
        (
            feature("negative", "Tolled", Rule(ifs=(OtherIs(negated=True, party="owner"),), do="penalty")),
            feature("support", "Bronze Wall", Rule(roll="cover")),
            feature(
                "property",
                "Reverberation",
                Rule(
                    ifs=(COMMAND, StatIs(stats=("str",)), Did(actions=("cover",), span="this_or_last_turn")),
                    limit="turn",
                    do="add_property",
                    property="hindering",
                    condition="weaken",
                ),
            ),
        ),
    ),
    (Command("Toll", stat="str", properties=(Damaging(), Hindering(condition="Tolled"), Lingering())),),
)

RED_LEDGER = Example(
    "Mark a debtor, pay in blood, and collect with interest.",
    Style(
        "Red Ledger",
        "All power is borrowed. I write my loans in my own blood and my foes' names beneath them, "
        "and the book always balances in the end.",
        (
            feature("negative", "Indebted", Rule(when="incoming", ifs=(OtherIs(party="owner"),), roll="taken")),
            feature("damage", "Blood Price", Rule(pay="hp", cost=2, limit="turn", offered=True)),
            feature(
                "heal",
                "Collect",
                Rule(when="hit", ifs=(HURT, HasCondition(who="other", condition="Indebted")), limit="turn", do="heal"),
            ),
            feature("support", "In the Red", Rule(ifs=(HpIs(),), roll="dodge")),
        ),
    ),
    (Command("Serve Notice", stat="str", properties=(Damaging(), Hindering(condition="Indebted"), Lingering())),),
)

PAPER_THEATRE = Example(
    "Put allies in the spotlight and live on the Applause.",
    Style(
        "Paper Theatre",
        "Out of my satchel unfolds a stage, a cast and an audience, all cut from paper. I never play the lead. "
        "I make sure that my friends do, and the house goes wild.",
        (
            pool(
                Resource("Applause", maximum=6),
                Rule(when="acted", ifs=(EMPOWERING, OtherIs(party="ally")), do="gain", amount=1),
                Rule("Ovation", ifs=(STYLISH,), pay="resource", cost_up_to=6, offered=True, amount=1, scale="spent"),
            ),
            feature(
                "generator",
                "Encore",
                Rule(when="acted", ifs=(ActionsTaken(number=3),), limit="turn", do="gain", amount=1),
            ),
            feature("positive", "Spotlit", Rule()),
            feature(
                "heal",
                "Interval",
                Rule(when="turn_end", ifs=(HasCondition(condition=QUICK),), do="heal", to="weakest_ally"),
            ),
            feature(
                "property",
                "Full Cast",
                Rule(ifs=(COMMAND, EMPOWERING, holding(3)), limit="turn", offered=True, do="add_property"),
            ),
        ),
    ),
    (
        Command("Take the Stage", stat="mag", properties=(Healing(), Empowering(condition="Spotlit"), Lingering())),
        Command("Curtain Call", stat="mag", properties=(Damaging(), Damaging(), Stylish())),
        Command("Understudy", mastered=True, properties=(Quickening(), Lingering())),
    ),
)

HOUND_AND_HORN = Example(
    "Name your Quarry, and let the whole party run it down.",
    Style(
        "Hound and Horn",
        "One note on the horn tells my old dog, and everyone else, whom we are after. "
        "We rest when it is caught, and not for long.",
        (
            feature("negative", "Quarry", Rule(when="incoming", roll="taken")),
            feature("damage", "The Hound", Rule(when="turn_end", do="damage", to="enemies", having="Quarry")),
            feature(
                "support",
                "Fresh Scent",
                Rule(when="hit", ifs=(FELLED, HasCondition(who="other", condition="Quarry")), do="ready", amount=3),
            ),
        ),
    ),
    (Command("Sound the Horn", stat="agl", properties=(Damaging(), Hindering(condition="Quarry"), Lingering())),),
)

BEDSIDE_MANNER = Example(
    "Spread a Blight, and hit hardest where the sickness is worst.",
    Style(
        "Bedside Manner",
        "I have studied every ailment there is and kept samples of most. Do hold still. "
        "This is catching, and I should like to see how it develops.",
        (
            feature("negative", "Blight", Rule(when="turn_end", do="damage", to="allies")),
            feature("hinder", "Steady Hands", Rule(roll="inflict")),
            feature("damage", "Complications", Rule(amount=1, scale="conditions", cap=4)),
        ),
    ),
    (
        Command(
            "House Call",
            stat="mag",
            element="poison",
            properties=(Damaging(), Hindering(condition="Blight"), Lingering()),
        ),
    ),
)

MARTYRS_HYMN = Example(
    "Give your own HP to shield, cleanse and inspire the party.",
    Style(
        "Martyr's Hymn",
        "The song takes something from the singer and hands it to whoever is listening. "
        "I have never thought that a bad bargain.",
        (
            feature(
                "support",
                "Offering",
                Rule(when="acted", ifs=(using("charge"),), pay="hp", cost=2, offered=True, do="shield", to="allies"),
            ),
            feature(
                "support",
                "Absolution",
                Rule(when="acted", ifs=(using("cleanse"),), do="end", condition=ANY_NEGATIVE, to="chosen_ally"),
            ),
            feature("positive", "Inspired", Rule(pay="condition", roll="any")),
        ),
    ),
    (Command("Descant", stat="mag", properties=(Healing(), Empowering(condition="Inspired"), Lingering())),),
)
