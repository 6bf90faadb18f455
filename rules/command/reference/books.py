"""Making and advancing a character."""

from rules.command.books import advancements as data
from rules.command.books.totals import STARTING_COMMANDS, STARTING_SLOTS
from rules.command.editions import Edition
from rules.command.names import dice_text, mark_name, stat_label
from rules.command.terms import STATS
from rules.reference.topics import Table, Topic, only, table

DECK = Topic(
    "deck",
    "The Command Deck",
    "The commands that you bring to a fight.",
    (
        f"You begin with {STARTING_COMMANDS} commands and {STARTING_SLOTS} slots, and advancements add more of each. "
        "You can know more commands than will fit, and swap them outside fights.",
        "A command fills one slot and a Mastered command two. Your Signature command fills one fewer.",
    ),
    (
        "A command goes in the deck only once, and slots can be left empty.",
        "An ordinary command made your Signature needs no slot at all.",
        "Changing your deck in downtime needs no new approval.",
    ),
    see=("commands", "mastered", "mirage", "downtime"),
)

REBUILD = Topic(
    "rebuild",
    "Approval and rebuilds",
    "A moderator approves your book, and you may rework it completely one time.",
    ("The reworked book needs approval as well.",),
    (
        "A revision that only adds to the book or changes its wording is not a rebuild.",
        "Any other change reaches the moderator marked as one, with a note of whether your free rebuild is spent.",
        "No two commands or provisions in a book can share a name.",
    ),
    see=("advancements",),
)


def stats(edition: Edition) -> Topic:
    uses = ((stat_label(stat), ", ".join(edition.actions_on(stat))) for stat in STATS)
    schemes = ((name, dice_text(dice)) for name, dice in data.SCHEMES.items())
    return Topic(
        "stats",
        "Stats",
        "Each of your four stats is a die.",
        (
            "Choose a scheme and share its dice among the stats as you like.",
            f"A new character also has {edition.hp} Hit Points (HP) and {edition.ip} Item Points (IP).",
        ),
        (f"Advancements cannot raise a stat past d{data.LARGEST_STAT}.",),
        (table("Schemes", ("Scheme", "Dice"), schemes), table("Stats", ("Stat", "Basic actions"), uses)),
        ("actions", "advancements", "caps"),
    )


def lines(title: str, critical: bool, edition: Edition) -> Table:
    rows = ((" or ".join(line.offered(edition).values()), line.cap) for line in data.LINES if line.critical == critical)
    return table(title, ("Advancement", "Most"), rows)


def advancements(edition: Edition) -> Topic:
    return Topic(
        "advancements",
        "Advancements",
        f"Your origin tier gives you some, and every {edition.posts_per_advancement} forum posts earn another.",
        (f"Once you have {data.BASIC_BEFORE_CRITICAL}, later ones may come from the critical list.",),
        (
            "You enter your own post count, and the moderator can see it.",
            "Alternatives on one line draw on the same cap. The basic and critical lists are counted apart.",
            "You need not spend everything you have earned.",
        ),
        (
            table("Origin tiers", ("Tier", "Advancements"), ((tier.title(), n) for tier, n in data.TIERS.items())),
            lines("Basic advancements", False, edition),
            lines("Critical advancements", True, edition),
        ),
        ("marks", "stats", "deck", "mastered", "rebuild"),
    )


def marks(edition: Edition) -> Topic:
    return Topic(
        "marks",
        "Marks of Mastery",
        f"Story honours, one for every {data.ADVANCEMENTS_PER_MARK} advancements.",
        (
            "They change no numbers. Taking one again widens its reach.",
            *only(
                edition.invokes_marks,
                "You can invoke a Mark to ask for information or to sway the plot. "
                "Whoever leads the thread decides how far it goes.",
            ),
        ),
        (
            "The count goes by advancements earned, whether or not you have spent them.",
            *only(edition.invokes_marks, "Invoking takes no turn. The GM must answer before you invoke another."),
        ),
        (
            table(
                "Marks",
                ("Mark", "Stands for"),
                ((mark_name(mark), edition.mark_meanings[mark]) for mark in edition.marks),
            ),
        ),
        ("advancements",),
    )


def mirage(edition: Edition) -> Topic:
    return Topic(
        "mirage",
        "The Mirage Extra Deck",
        f"{edition.mirage_slots} more slots, for Mirage commands alone.",
        ("Mirage commands are bought, or won in play. They can be Mastered, and fill slots as other commands do.",),
        see=("deck", "commands"),
    )


def topics(edition: Edition) -> tuple[Topic, ...]:
    extra_deck = (mirage(edition),) if edition.mirage_slots else ()
    return (stats(edition), advancements(edition), marks(edition), DECK, *extra_deck, REBUILD)
