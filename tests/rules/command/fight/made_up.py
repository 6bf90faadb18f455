"""Sheets, style rules and answers drawn at random."""

from typing import get_args

from rules.command import style_language
from rules.command.commands import Empowering, Essential, Hindering, Stylish
from rules.command.fighter import Stats
from rules.command.style_language import Feature, Resource, Rule, Style
from rules.command.styles import grammar
from rules.command.styles.examples import EXAMPLES
from rules.common.menu import fill_in
from tests.rules.command.fight.repertoire import EVERYTHING, HARM, HEAL, command

CONDITIONS = ("slow", "regen", "zombie", "mine", "cleave", "combo", "Hexed", "Blessed", "any-negative")


def any_rule(chance):
    def one_of(words):
        return chance.choice(get_args(words))

    return Rule(
        name=chance.choice(("", "Trick", "Knack")),
        when=chance.choice((*get_args(style_language.Moment), "roll", "roll")),
        ifs=tuple(one_of(style_language.AnyIf)(negated=chance.random() < 0.5) for _ in range(chance.choice((0, 0, 1)))),
        pay=chance.choice(("nothing", "nothing", "resource", "hp", "condition")),
        cost_up_to=chance.choice((None, 3)),
        limit=chance.choice(("none", "turn", "fight")),
        offered=chance.random() < 0.3,
        do=one_of(style_language.Effect),
        roll=chance.choice(("damage", "healing", "dodge", "cooldown", "inflict", "any", "taken")),
        property=one_of(style_language.AddedProperty),
        condition=chance.choice(CONDITIONS),
        to=one_of(style_language.Recipient),
        scale=chance.choice((*grammar.SCALES, *["fixed"] * 20)),
        whom=one_of(style_language.Whom),
        turns=chance.choice((None, 2)),
        once=chance.random() < 0.3,
        element_from=chance.choice(("none", "named", "action", "remembered")),
        mine=chance.random() < 0.2,
    )


def any_sheet(chance, edition):
    def rules(count):
        return tuple(any_rule(chance) for _ in range(count))

    features = (
        Feature("resource", "Mana", rules(8), Resource("Mana", start=2)),
        Feature("negative", "Hexed", rules(3)),
        Feature("positive", "Blessed", rules(3)),
    )
    flourish = command("Flourish", "agl", HARM, Hindering("Hexed"), Empowering("Blessed"), Stylish(rules(2)))
    example = chance.choice(EXAMPLES)
    style, commands = chance.choice(
        ((None, ()), (example.style, example.commands), (Style("Odd", features=features), (flourish,)))
    )
    essential = Essential(chance.choice(list(edition.actions)))
    return {
        "hp": chance.randint(8, 40),
        "stats": Stats(*chance.choices((4, 6, 8, 10, 12), k=4)),
        "weak": ("fire", "stun"),
        "resist": ("earth", "slow"),
        "actions": chance.choice((1, 2, 2, 3)),
        "reacts": chance.random() < 0.8,
        "commands": (*chance.sample(EVERYTHING, 4), *commands),
        "provisions": (command("Gadget", None, essential, chance.choice((HARM, HEAL))),),
        "style": style,
    }


def any_answers(chance, option):
    """The option with its choices made at random, which the rules may well refuse."""
    answers = []
    for field in option.fields:
        values = [choice.value for choice in field.choices]
        if field.kind == "many":
            answers.append((field.name, tuple(value for value in values if chance.random() < 0.5)))
        else:
            answers.append((field.name, chance.choice(values) if values else field.value))
    return fill_in(option.intent, answers)
