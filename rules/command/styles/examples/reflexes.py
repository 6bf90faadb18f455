"""Ready-made styles that answer the dice or the enemy."""

from rules.command.style_language import DieIs, Doubles, OutcomeIs, Resource, Rule, Style
from rules.command.styles.examples.parts import COMMAND, Example, feature, pool, using

HOUSE_EDGE = Example(
    "Profit from doubles, and turn bad rolls into rerolls.",
    Style(
        "House Edge",
        "Luck keeps accounts like anybody else. I lose small, smile, pocket the favour, "
        "and call it in when the stakes are worth it.",
        (
            feature("damage", "Matched Pair", Rule(ifs=(Doubles(),))),
            feature("support", "Fresh Deck", Rule(roll="cooldown")),
            pool(
                Resource("Chips", "Chip", maximum=3),
                Rule(when="acted", ifs=(DieIs(compare="at_most", number=3),), do="gain", amount=1),
                Rule("Cash a Chip", pay="resource", offered=True, do="reroll"),
            ),
        ),
    ),
)

MIRROR_FENCING = Example(
    "Punish every attack that you dodge or Guard.",
    Style(
        "Mirror Fencing",
        "I learned before a looking glass, against someone exactly as quick as I was. "
        "Since then, every lunge has looked like an opening.",
        (
            feature(
                "damage", "Riposte", Rule(when="attacked", ifs=(OutcomeIs(outcome="dodged"),), do="damage", to="other")
            ),
            feature(
                "hinder",
                "Bind the Blade",
                Rule(when="attacked", ifs=(OutcomeIs(outcome="guarded"),), do="apply", condition="weaken", to="other"),
            ),
            feature("support", "Recover", Rule(when="acted", ifs=(using("raid"),), do="shield")),
        ),
    ),
)

MAGPIE = Example(
    "Shrug off commands and steal them, with reminders for the parts that no menu covers.",
    Style(
        "Magpie",
        "I have never had an idea of my own, nor needed one. If it glitters and you throw it at me, it is mine.",
        (
            feature("support", "Seen It Before", Rule(when="incoming", ifs=(COMMAND,), do="penalty", roll="taken")),
            feature(
                "damage",
                "Mimic",
                Rule(
                    when="button",
                    limit="turn",
                    do="remind",
                    text="Use a copy of the command that most recently hit me.",
                ),
            ),
            feature(
                "hinder",
                "Pilfer",
                Rule(when="button", limit="turn", do="remind", text="Take one positive condition from an enemy."),
            ),
        ),
    ),
)
