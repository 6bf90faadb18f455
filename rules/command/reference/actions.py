"""The basic actions."""

from msgspec.structs import replace

from rules.command.editions import Edition
from rules.command.terms import Action
from rules.reference.topics import Row, Table, Topic, only

STRIKE = Topic("strike", "Strike", "Attack for your High Roll.", see=("attacks", "cleave", "weaken"))
CHARGE = Topic(
    "charge",
    "Charge",
    "Bring one command off cooldown, if your High Roll reaches its CP.",
    ("A command that you used this turn does not qualify.",),
    ("You can use the recovered command straight away.", "With no preference given, the dearest one comes back."),
    see=("cooldown", "shell", "ether"),
)
CLEANSE = Topic(
    "cleanse",
    "Cleanse",
    "Shake off up to two conditions with a High Roll of 4 or more.",
    rulings=(
        "The basic action treats only you. As part of a command or provision it treats the allies you name.",
        "Each condition is tested separately, since an affinity changes the roll that it needs.",
        "With no preference given, the negative conditions you have had longest go first. Name a positive one and it "
        "can go too.",
    ),
    see=("conditions", "affinities", "remedy", "esuna"),
)
DODGE = Topic(
    "dodge",
    "Dodge",
    "Avoid one incoming attack, conditions and all, if your High Roll beats its damage.",
    rulings=(
        "Matching the damage is not enough.",
        "Only an attack that deals damage can be dodged, and only before it settles.",
        "If the attack has other targets, your Dodge does nothing for them.",
    ),
    see=("attacks", "raid", "turns"),
)
COUNTERATTACK = Topic(
    "counterattack",
    "Counterattack",
    "Hit back for your High Roll, if it beats the damage of an attack that just hurt you.",
    rulings=(
        "Pick an attack that took HP from you when this turn settled. A tie fails.",
        "What you deal is an attack like any other, aimed at whoever made the first one.",
    ),
    see=("attacks", "raid"),
)


def breach(edition: Edition) -> Topic:
    if edition.breach == "wears_guard":
        summary = "Attack for your Low Roll, after taking that much off the target's Guard."
        worn = "Whatever the Guard cannot give up is taken off a Shell, and then off a style's shield."
        return Topic("breach", "Breach", summary, rulings=(worn,), see=("guard", "attacks"))
    return Topic(
        "breach",
        "Breach",
        "Add your Low Roll to your next attack.",
        ("That attack keeps its element and conditions even against a Guard.",),
        (
            "The bonus is held until you make an attack that deals damage. Every target takes it, and a Dodge does "
            "not give it back.",
            "Breach twice and you keep only the better bonus.",
            "A Guard still soaks up the damage.",
        ),
        see=("guard", "attacks"),
    )


def guard(edition: Edition) -> Topic:
    return Topic(
        "guard",
        "Guard",
        "Absorb up to your High Roll in damage next turn.",
        only(edition.guard_strips, "An attack that eats into your Guard is stripped of its element and conditions."),
        (
            "The Guard rises as this turn ends and falls as your next one ends. All attacks draw on the same pool.",
            *only(
                edition.guard_strips,
                "One point absorbed is enough to strip an attack. An attack with no damage never touches the Guard, "
                "so its conditions get through.",
            ),
            "You may keep your Guard back from an attack. Left to itself, the site does so only when using the Guard "
            "would lose you more HP.",
            "An attack that your resistance has already brought to 0 takes nothing from the Guard.",
        ),
        see=("attacks", "breach", "recoil", "shell", "caps"),
    )


def cover(edition: Edition) -> Topic:
    which = "Even an attack with no damage" if edition.covers_harmless_attacks else "Only an attack that deals damage"
    return Topic(
        "cover",
        "Cover",
        "Take an attack in an ally's place, with its damage cut by your Low Roll.",
        (f"{which} can be Covered.",),
        (
            "The whole attack moves to you, with its conditions. It lands when you next settle or end your turn.",
            "You cannot Cover while the attacks already coming at you are enough to knock you out.",
            "You can ask your allies for Cover at any time. Asking is no action, and does not open your turn.",
        ),
        see=("attacks", "raid", "guard"),
    )


def raid(edition: Edition) -> Topic:
    evaded = " or ".join(sorted(map(str.title, edition.raid_evades)))
    summary = f"Attack for your Low Roll, with no {evaded} allowed." if evaded else "Attack for your Low Roll."
    return Topic("raid", "Raid", summary, see=("attacks", *sorted(edition.raid_evades)))


def topics(edition: Edition) -> tuple[Topic, ...]:
    every = (
        STRIKE,
        CHARGE,
        CLEANSE,
        DODGE,
        COUNTERATTACK,
        breach(edition),
        guard(edition),
        cover(edition),
        raid(edition),
    )
    by_id = {topic.id: topic for topic in every}
    for action in edition.raid_evades:
        by_id[action] = replace(by_id[action], text=(*by_id[action].text, "It cannot answer a Raid."))
    stats: dict[Action, str] = {action: stat.upper() for action, stat in edition.actions.items()}
    rows = tuple(Row((by_id[action].title, stat, by_id[action].summary), action) for action, stat in stats.items())
    overview = Topic(
        "actions",
        "All basic actions",
        "What anyone can do without a command.",
        tables=(Table("Basic actions", ("Action", "Stat", "What it does"), rows),),
        see=("turns", "essential"),
    )
    return (overview, *(replace(by_id[action], tags=(stat, "Basic action")) for action, stat in stats.items()))
