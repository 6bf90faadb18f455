"""The Command System's reference: one text, which each edition's record fills in."""

from rules.command.editions import EDITIONS, Edition
from rules.command.reference import actions, books, commands, conditions, facts, fights, provisions, styles
from rules.reference.dice import EVERY_GAME
from rules.reference.topics import Chapter, Manual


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


MANUALS = tuple(map(manual_of, EDITIONS))
