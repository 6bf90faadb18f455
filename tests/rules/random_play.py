"""Random play of any ruleset, for the tests of what every one of them must do."""

import random

from rules import engine
from rules.common.intents import StartFight
from rules.common.menu import END, fill_in
from rules.common.state import GM
from rules.dice import Dice, SeededDice
from rules.problems import Refusal
from rules.reference.library import manuals
from rules.registry import games
from rules.storage import dump
from tests.rules.common.playing import Table

STEPS = 80


def topics_of(family):
    """A link to a topic that one edition lacks leads to those that have it."""
    return {"", *(id for each in games().values() if each.family == family for id in manuals()[each.id].topics)}


def seated(game, chance):
    table = Table(game, order=chance.choice(["sides", "fixed", "free"]))
    seats = [
        table.seat(sheet, f"{side}{place}", side, npc=side == "foes", hidden=(side, place) == ("foes", 2))
        for side, sheets in (("heroes", game.books), ("foes", game.npcs))
        for place, sheet in enumerate(chance.sample(list(sheets.examples()), 3))
    ]
    return table, seats


def any_answer(field, chance):
    if field.kind == "one" and field.choices:
        return chance.choice(field.choices).value
    if field.kind == "many":
        return tuple(choice.value for choice in field.choices if chance.random() < 0.5)
    if field.kind == "flag":
        return chance.random() < 0.5
    return chance.randint(0, 3) if field.kind == "number" else field.value


def is_accepted(table, intent, viewer):
    """Tried on a copy. A refusal must have rolled nothing."""
    dice, before = Dice(), dump(table.state)
    try:
        engine.apply(table.game, table.scene, intent, dice, viewer)
    except Refusal as refusal:
        assert (dice.faces, bool(str(refusal))) == ([], True), intent
        return False
    finally:
        assert dump(table.state) == before
    return True


def random_play(game, seed):
    """Yields the table after each step, and checks every option on the way."""
    chance, dice = random.Random(seed), SeededDice(seed)
    table, seats = seated(game, chance)
    topics = topics_of(game.family)
    for step in range(STEPS):
        if step == 8 and game.fights.has_turns:
            table.play(StartFight(), GM, dice)
        awaited = [seat for seat in seats if seat.id in {one.id for one in game.fights.waiting_on(table.state)}]
        seat = chance.choice(awaited if awaited and chance.random() < 0.7 else [*seats, table.gm, table.gm])
        options = seat.options()
        for option in options:
            if not option.reason:
                assert is_accepted(table, option.as_offered(), seat.viewer), option
            assert option.rule in topics
            assert option.intent.do != "end_turn" or option.group == END
        if offered := [option for option in options if not option.reason]:
            option = chance.choice(offered)
            varied = fill_in(option.intent, ((field.name, any_answer(field, chance)) for field in option.fields))
            table.play(varied if is_accepted(table, varied, seat.viewer) else option.as_offered(), seat.viewer, dice)
            yield table, seats
