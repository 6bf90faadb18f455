"""Ready-made styles that keep time, watch the party or remember what has happened."""

from rules.command.commands import Command, Damaging, Empowering, Hindering, Lingering, Overcharged, Stylish
from rules.command.style_language import (
    ConditionIs,
    CountIs,
    Earlier,
    Elemental,
    ElementIs,
    HasCondition,
    OutcomeIs,
    Resource,
    Rule,
    StatIs,
    Style,
)
from rules.command.styles.examples.parts import COMMAND, HURT, STYLISH, Example, feature, pool, using

OVERDRIVE = Example(
    "Build Drive by dealing damage, spend it on three turns in your Form, and go out with a flash.",
    Style(
        "Overdrive",
        "Every blow that lands winds the spring a little tighter. Then I let go of the key.",
        (
            pool(
                Resource("Drive", maximum=4),
                Rule(when="hit", ifs=(HURT,), do="gain", amount=1),
                Rule("Enter Form", "button", pay="resource", cost=4, do="enter", condition="Form", turns=3),
            ),
            feature(
                "property",
                "Full Tilt",
                Rule(ifs=(COMMAND, StatIs(), HasCondition(condition="Form")), do="add_property", property="damaging"),
            ),
            feature(
                "damage",
                "Burnout",
                Rule(
                    when="loses",
                    ifs=(ConditionIs(condition="Form"),),
                    do="damage",
                    element_from="named",
                    element="light",
                    to="enemies",
                ),
            ),
        ),
    ),
)

CHORUS_LINE = Example(
    "Echo an ally's element, steady the whole party's Cleanse, and catch those who get back up.",
    Style(
        "Chorus Line",
        "I was never the lead. I am the second voice, which is the one that makes it a song.",
        (
            feature(
                "support",
                "Harmony",
                Rule(ifs=(COMMAND, Earlier(did="acted", actions=("command",), alike="element")), roll="any"),
            ),
            feature("positive", "Encore", Rule(when="aura", roll="cleanse", to="other_allies")),
            feature("support", "Curtain Call", Rule(when="revived", whom="other_ally", do="shield", to="other")),
        ),
    ),
    (Command(name="From the Top", properties=(Empowering("Encore"), Empowering("regen"), Lingering())),),
)

HOURGLASS = Example(
    "Save up bad cooldown rolls, set a Countdown on an enemy, and make Slow drag on.",
    Style(
        "Hourglass",
        "No moment is wasted. I sweep up the spare ones, and spend them on other people.",
        (
            feature(
                "support",
                "Saved Seconds",
                Rule(
                    when="cooldown",
                    ifs=(CountIs(count="readied", compare="exactly", number=0),),
                    roll="cooldown",
                    once=True,
                ),
            ),
            feature("negative", "Countdown", Rule(when="runs_out", do="damage", amount=4)),
            feature(
                "hinder",
                "Long Afternoon",
                Rule(
                    when="hit",
                    ifs=(COMMAND, ElementIs(elements=("time",)), OutcomeIs(outcome="dodged", negated=True)),
                    do="extend",
                    condition="slow",
                    to="other",
                    amount=1,
                ),
            ),
        ),
    ),
    (
        Command(name="Last Grains", stat="mag", properties=(Hindering("Countdown"), Damaging(), Overcharged())),
        Command(
            name="Drag the Hour", stat="mag", element="time", properties=(Damaging(), Damaging(), Hindering("slow"))
        ),
    ),
)

FIELD_NOTES = Example(
    "Learn the elements that hurt you and throw them back, and never fall for one trick twice.",
    Style(
        "Field Notes",
        "It only hurts the first time. After that it is a finding, with a page number.",
        (
            feature(
                "support",
                "Specimen",
                Rule(when="attacked", ifs=(Elemental(), HURT), do="learn"),
                Rule(ifs=(STYLISH,), pay="element", offered=True, do="add_element", element_from="remembered"),
            ),
            feature(
                "support",
                "Read Ahead",
                Rule(
                    when="incoming",
                    ifs=(COMMAND, Earlier(who="enemy", did="hit", whom="me", alike="name", span="fight")),
                    do="penalty",
                    roll="taken",
                ),
            ),
            feature(
                "heal",
                "Home Remedy",
                Rule(when="acted", ifs=(using("cleanse"),), do="heal", amount=1, scale="ended", cap=4),
            ),
        ),
    ),
    (Command(name="Peer Review", stat="mag", properties=(Damaging(), Damaging(), Damaging(), Stylish())),),
)

PETTY_CASH = Example(
    "Spend IP to nudge any roll, earn it back from the fallen, and tip those you Cover.",
    Style(
        "Petty Cash",
        "There is no problem so large that a small coin in the right place will not make it slightly smaller.",
        (
            feature("support", "Grease a Palm", Rule(pay="ip", limit="turn", offered=True, roll="any")),
            feature("support", "Loose Change", Rule(when="falls", whom="enemy", do="gain_ip", amount=1)),
            feature(
                "support",
                "On the House",
                Rule(when="acted", ifs=(using("cover"),), roll="dodge", once=True, to="covered_ally"),
            ),
        ),
    ),
)
