"""The Duality System's rules reference."""

from rules.duality.goal import WORLDS, Goal
from rules.duality.keymaster import MOST_REWARD
from rules.duality.rolls import MOST_SITUATIONAL
from rules.duality.sheet import LOWEST_BASE
from rules.reference.dice import EVERY_GAME
from rules.reference.topics import Chapter, Manual, Table, Topic, table


def odds(sides: int) -> Table:
    rows = (
        (base, *(f"{Goal(world, sides, base).chance() * sides:.0f} in {sides}" for world in WORLDS))
        for base in range(LOWEST_BASE, sides)
    )
    return table(f"Chances on a d{sides}, with no margin", ("Base", *map(str.title, WORLDS)), rows)


FOCUSES = Topic(
    "focuses",
    "Focuses",
    "A character has three Focuses, each with a Base from 2 to 7.",
    ("A low Base is strong in the Dreaming and a high one in the Waking, so no Focus is good in both.",),
    (
        "Ego is the only Focus that the published text names, so you name your own three.",
        "A game can use a d12 in place of the d8, with Bases from 2 to 11. A character can join only an encounter "
        "that uses the same die.",
    ),
    (odds(8), odds(12)),
    ("worlds", "rolls"),
)

TWO_WORLDS = Topic(
    "worlds",
    "The Waking and the Dreaming",
    "In the Dreaming you want to roll over your Base. In the Waking you want to roll under it.",
    rulings=(
        "A character is in one world or the other, never both. Everyone begins in the Waking, and the Keymaster "
        "moves them.",
        "The published text says nothing of harm or combat, so there is no HP and no turn order.",
    ),
    see=("rolls", "focuses"),
)

ROLLS = Topic(
    "rolls",
    "Rolls",
    "Roll one die against a Focus's Base, in the direction that your world asks for.",
    ("The Keymaster, who runs the game, can make it harder with a difficulty margin.",),
    (
        "The margin moves the target away from you: beat Base + margin in the Dreaming, or stay below Base − margin in "
        "the Waking. Landing on the number fails.",
        "The Keymaster can give negative Tippers while asking for the roll, which spares everyone a post, or can wait "
        "to see the die.",
        "If you succeed after that, the roll is over. If not, it stays open until you tip it or let it stand.",
        "Several requests wait in the order that they were asked.",
        "You can roll without being asked, and need not wait. Until your next roll the Keymaster can still give that "
        "one a margin and Tippers. It then starts again from the die as it fell, and you get back what you spent.",
    ),
    see=("worlds", "tippers"),
)

TIPPERS = Topic(
    "tippers",
    "Tippers",
    "A Tipper nudges the die by 1, up or down.",
    ("The Keymaster's negative Tippers are applied first. You then decide whether to answer with your own.",),
    (
        "No amount of tipping takes a die below 1 or above its highest face.",
        "Tippers that the Keymaster awards are banked, as rewards, until you spend them.",
    ),
    (
        table(
            "Where yours come from",
            ("Kind", "How many", "For"),
            (
                (
                    "Situational",
                    f"1 to {MOST_SITUATIONAL}",
                    "An edge, thorough preparation or a feat. Good for that roll alone.",
                ),
                ("Interest", "As many uses as you spend", "An action that one of your Interests bears on."),
                ("Keymaster", f"1 to {MOST_REWARD} at a time", "Play that makes the story or the game better."),
            ),
        ),
    ),
    ("rolls", "interests"),
)

INTERESTS = Topic(
    "interests",
    "Interests",
    "Things that your character knows or loves. Each use of one is a Tipper.",
    ("The Keymaster has to agree that it is relevant. A roll can draw on one Interest, for any number of uses.",),
    ("Your sheet says how many uses each Interest has.",),
    see=("tippers",),
)

MANUALS = (
    Manual(
        "duality",
        "The Duality System",
        "The Duality System",
        "One die and two worlds: the number that makes you strong in one makes you weak in the other.",
        "The Duality System is by Alexandros Papadakis, and is the system of Dream City Knights.",
        (Chapter("Playing", (FOCUSES, TWO_WORLDS, ROLLS, TIPPERS, INTERESTS)), EVERY_GAME),
    ),
)
