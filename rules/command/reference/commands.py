"""Commands and their properties."""

from msgspec.structs import replace

from rules.command.editions import Edition
from rules.command.prices import BASE_CP, MASTERED_CP, MASTERED_ONLY, STYLE_CP
from rules.reference.topics import Row, Table, Topic, only

REPEATS = ("Each one after the first adds 2.",)
ONE_EFFECT = "Each one is a single condition, or {} of 2 to one kind of roll that lasts as a condition would."

PROPERTIES = (
    Topic("damaging", "Damaging", "Deals damage.", REPEATS, ("Repeats use the same die.",), see=("attacks",)),
    Topic(
        "healing",
        "Healing",
        "Restores an ally's HP.",
        REPEATS,
        ("Repeats use the same die.", "You count as your own ally, and get the healing if you name nobody."),
        see=("zombie", "knock-out"),
    ),
    Topic(
        "overcharged",
        "Overcharged",
        "Reaches several enemies, or several allies.",
        rulings=(
            "An ordinary command can name one enemy and one ally. Each Overcharged opens up one of those groups.",
            "Nothing is split: each target gets the whole result.",
        ),
    ),
    Topic("lingering", "Lingering", "Makes the command's timed effects last two turns longer.", see=("conditions",)),
    Topic(
        "empowering",
        "Empowering",
        "Strengthens an ally.",
        rulings=(ONE_EFFECT.format("a bonus"), "It uses no die, and takes effect before the rest of the command."),
        see=("conditions",),
    ),
    Topic(
        "hindering",
        "Hindering",
        "Hampers an enemy, on a roll of 4 or more.",
        rulings=(ONE_EFFECT.format("a penalty"),),
        see=("conditions", "affinities"),
    ),
    Topic("resonant", "Resonant", f"Ties the command to your style, for {STYLE_CP} more CP to spend.", see=("styles",)),
    Topic(
        "stylish",
        "Stylish",
        f"Draws an extra effect from your style, and allows {STYLE_CP} more CP.",
        (
            "Extra damage or healing is normally 2. Precedent allows 3 when it depends on something, as much as 4 when "
            "it varies, and as much as 6 when a resource pays for it.",
        ),
        (
            "The effect is a style rule, kept on the command or in the style.",
            "An amount past its precedent is left to the moderator, and one past 6 is refused.",
        ),
        see=("styles", "resonant"),
    ),
    Topic(
        "versatile",
        "Versatile",
        "Lets the command work in two ways.",
        rulings=(
            "It has two lists of properties, and you pick one each time you use it.",
            "Pay for the dearer list, plus 1. The two share a cooldown.",
        ),
    ),
    Topic(
        "quickening",
        "Quickening",
        "Makes you Quick: a third action each turn.",
        ("Two of them give no more than one.",),
        (
            "It lasts as a condition would. The extra action is a basic one, on a stat that you have not used.",
            "In a command it is for you alone. A provision with it can be handed to an ally.",
        ),
        see=("turns", "lingering"),
    ),
    Topic(
        "commanding",
        "Commanding",
        "Lends you a temporary command while it lasts.",
        ("You design the temporary command together with this one.",),
        ("It lasts as a condition would. The lent command needs no slot, arrives ready, and has a normal cooldown.",),
        see=("deck", "lingering"),
    ),
)

MASTERED = Topic(
    "mastered",
    "Mastered commands",
    f"A larger command, with {MASTERED_CP} more CP to spend, that fills two deck slots.",
    (f"Only these can be {', '.join(sorted(map(str.title, MASTERED_ONLY)))}.",),
    ("Each needs its own Mastered advancement, which cannot be spent on an ordinary command.",),
    see=("versatile", "quickening", "commanding", "advancements", "deck"),
)


def essential(edition: Edition) -> Topic:
    return Topic(
        "essential",
        "Essential",
        "Performs a basic action as part of the command.",
        (
            "If that action deals damage, each Damaging beside it adds 2.",
            *only(
                edition.essential_varies, "It may trade its High Roll for the Low, and its damage may have an element."
            ),
        ),
        (
            "It can be rolled on any stat, and counts as that basic action, even in a provision.",
            "An action that runs on the Low Roll, such as Raid or Cover, keeps it when listed first. "
            "The High Roll then goes unused.",
            "An Essential Charge, Cleanse or Guard works for the ally you name. The exception is a Guard beside "
            "Healing or Empowering, without Overcharged: the ally gets the help and you keep the Guard.",
        ),
        see=("actions",),
    )


def overview(edition: Edition, properties: list[Topic]) -> Topic:
    rows = tuple(
        Row(
            (
                each.title,
                str(edition.prices.of[each.id]),
                str(edition.prices.most.get(each.id, "any")),
                summary_of(each, edition),
            ),
            each.id,
        )
        for each in properties
    )
    cap = edition.prices.command_cp
    spend = BASE_CP if cap == BASE_CP else f"from {BASE_CP} to {cap}"
    twice = "both deal damage, or both heal" if edition.rolls_may_repeat_effect else "do the same kind of thing"
    return Topic(
        "commands",
        "Building a command",
        "A command is a move of your own, bought with Command Points (CP) from a list of properties.",
        (
            f"Spend {spend} CP. Resonant or Stylish lets you spend {STYLE_CP} more, and Mastered {MASTERED_CP} more.",
            "A command that damages, heals or hinders rolls one pair of dice, on a stat fixed when you create it. "
            "Its primary property gets the High Roll and the others get the Low Roll.",
            f"The two rolls may not {twice}.",
            "Once used, a command goes on cooldown.",
        ),
        (
            "The primary property is the first in the list that has a use for a die.",
            "A command that deals damage can have one element at no cost.",
            *only(not edition.essential_varies, "The damage of an Essential action is the exception, and has none."),
            "Having both Resonant and Stylish raises the cap only once.",
            *only(
                not edition.rolls_may_repeat_effect,
                "If both rolls do something alike other than damage or healing, the moderator decides.",
            ),
        ),
        (Table("Properties", ("Property", "CP", "Most", "What it does"), rows),),
        ("mastered", "cooldown", "deck", "provisions"),
    )


def summary_of(topic: Topic, edition: Edition) -> str:
    return topic.summary + " Mastered only." * (topic.id in edition.prices.mastered_only)


def topics(edition: Edition) -> tuple[Topic, ...]:
    homebrew = (Topic(kind, each.name, each.text) for kind, each in edition.homebrew.items())
    properties = [
        replace(
            each,
            tags=(
                "Property",
                f"{edition.prices.of[each.id]} CP",
                *only(each.id in edition.prices.mastered_only, "Mastered only"),
            ),
            see=("mastered" if each.id in edition.prices.mastered_only else "commands", *each.see),
        )
        for each in (essential(edition), *PROPERTIES, *homebrew)
    ]
    return (overview(edition, properties), MASTERED, *properties)
