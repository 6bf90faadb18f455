"""What must hold all through seeded, random play, in every edition and with made-up styles."""

import random
from typing import get_args

import pytest

from rules import engine
from rules.command.commands import Empowering, Essential, Hindering, Stylish
from rules.command.editions import EDITIONS
from rules.command.fight.events import Unscathed
from rules.command.fighter import Stats
from rules.command.styles import language
from rules.command.styles.examples import EXAMPLES
from rules.command.styles.language import Feature, Resource, Rule, Style
from rules.dice import SeededDice
from rules.problems import Refusal
from rules.storage import codec_of, dump
from rules.table.menu import fill_in
from rules.table.state import GM, SPECTATOR
from tests.rules.command.fight.repertoire import EVERYTHING, HARM, HEAL, command
from tests.rules.command.fight.table import CAST, PLAYER, Table

STEPS = 80
CONDITIONS = ("slow", "regen", "zombie", "mine", "cleave", "combo", "Hexed", "Blessed", "any-negative")


def any_rule(chance):
    def one_of(words):
        return chance.choice(get_args(words))

    return Rule(
        name=chance.choice(("", "Trick", "Knack")),
        when=chance.choice((*get_args(language.Moment), "roll", "roll")),
        ifs=tuple(one_of(language.AnyIf)(negated=chance.random() < 0.5) for _ in range(chance.choice((0, 0, 1)))),
        pay=chance.choice(("nothing", "nothing", "resource", "hp", "condition")),
        cost_up_to=chance.choice((None, 3)),
        limit=chance.choice(("none", "turn", "fight")),
        offered=chance.random() < 0.3,
        do=one_of(language.Effect),
        roll=chance.choice(("damage", "healing", "dodge", "cooldown", "inflict", "any", "taken")),
        property=one_of(language.AddedProperty),
        condition=chance.choice(CONDITIONS),
        to=one_of(language.Recipient),
        scale=chance.choice((*get_args(language.Scale), *["fixed"] * 7)),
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


def try_out(table, intent, dice, must_pass):
    """A refused step must roll nothing."""
    before = dice.random.getstate()
    try:
        table.apply(intent, dice)
    except Refusal:
        assert not must_pass, intent
        assert dice.random.getstate() == before


def check(table):
    codec, state = codec_of(table.game.fights), table.scene.state
    assert codec.states.decode(dump(state)) == state
    assert codec.events.decode(dump(table.events)) == table.events
    assert len(table.lines()) == len([each for each in table.events if not isinstance(each, Unscathed)])
    for viewer in (PLAYER, SPECTATOR):
        seen = table.log(viewer) + repr(engine.show(table.game, table.scene, viewer))
        assert not (state.combatants["imp"].hidden and "Imp" in seen)
    for one in state.present():
        sheet = table.scene.sheets[one.sheet]
        assert 0 <= one.hp <= sheet.hp and 0 <= one.ip <= sheet.ip
        assert min(one.guard, one.shell, one.shield, one.resource) >= 0
        assert one.down == (one.hp == 0) and one.acting == (one.turn is not None)
        assert not (one.down and (one.conditions or one.incoming or one.acting))
        assert len(set(one.cooling)) == len(one.cooling)


def play_at_random(edition, seed):
    chance, dice = random.Random(f"{edition.id} {seed}"), SeededDice(seed)
    sheets = {id: any_sheet(chance, edition) for id in CAST}
    sheets["imp"]["hidden"] = chance.random() < 0.3
    order, revival = chance.choice(("sides", "fixed", "free")), chance.random() < 0.8
    table = Table(edition.id.removeprefix("command-"), order=order, revival=revival, **sheets)
    for _ in range(STEPS):
        if chance.random() < 0.03:
            table.step("end_fight" if table.scene.state.fighting else "start_fight", dice=dice)
        before = dump(table.scene.state)
        actor = chance.choice(table.waiting_on or list(CAST))
        offered = engine.options(table.game, table.scene, actor, GM)
        if chance.random() < 0.05:
            offered = table.game.fights.gm_options(table.scene)
        assert dump(table.scene.state) == before
        if not offered:
            continue
        option = chance.choice([each for each in offered if not each.reason] * 5 + offered)
        if option.reason or chance.random() < 0.4:
            try_out(table, any_answers(chance, option), dice, must_pass=False)
        else:
            try_out(table, option.as_offered(), dice, must_pass=True)
        check(table)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("edition", EDITIONS, ids=lambda edition: edition.id)
def test_random_play(edition, seed):
    play_at_random(edition, seed)
