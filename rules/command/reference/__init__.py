"""The Command System's reference: one text, which each edition's record fills in."""

from msgspec.structs import replace

from rules.command.books.sheets import CommandBooks
from rules.command.editions import EDITIONS, Edition
from rules.command.reference import actions, books, commands, conditions, facts, fights, provisions, styles
from rules.command.reference.differences import OVERVIEW, differences
from rules.reference.dice import EVERY_GAME
from rules.reference.topics import Chapter, Manual, Topic
from rules.registry import edition_of
from rules.system import Game


def manual_of(edition: Edition) -> Manual:
    return Manual(
        edition.id,
        edition.name,
        "The Command System",
        "JRPG-style fights for forum roleplay: four stat dice, and commands and a style of your own design.",
        "The Command System comes from the GoL roleplay forum.",
        (
            Chapter("Fights", fights.topics(edition)),
            Chapter("Basic actions", actions.topics(edition)),
            Chapter("Conditions", conditions.topics(edition)),
            Chapter("Commands", commands.topics(edition)),
            Chapter("Command Styles", styles.topics(edition)),
            Chapter("Provisions", provisions.topics(edition)),
            Chapter("Command books", books.topics(edition)),
            EVERY_GAME,
        ),
        facts.facts_of(edition),
    )


def house_manual(game: Game) -> Manual:
    """The edition's text with the house's numbers in it, and each house rule noted where it belongs."""
    assert isinstance(game.books, CommandBooks)
    base = next(each for each in EDITIONS if each.id == edition_of(game.id))
    manual, changes = manual_of(game.books.edition), differences(base, game.books.edition)

    def marked(topic: Topic) -> Topic:
        return replace(topic, house=tuple(each.text for each in changes if topic.id in each.topics))

    overview = Topic(
        OVERVIEW,
        "All house rules",
        f"Where these rules differ from {base.name}." if changes else f"These rules are the same as {base.name}.",
        see=tuple(dict.fromkeys(topic for each in changes for topic in each.topics)),
        house=tuple(each.text for each in changes),
    )
    chapters = (Chapter(each.title, tuple(map(marked, each.topics))) for each in manual.chapters)
    return Manual(
        game.id,
        game.name,
        manual.game,
        f"{base.name}, with house rules.",
        manual.credit,
        (Chapter("House rules", (overview,)), *chapters),
        manual.facts,
        base.id,
    )


MANUALS = tuple(map(manual_of, EDITIONS))
