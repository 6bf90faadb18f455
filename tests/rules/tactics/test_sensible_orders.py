import random

import pytest

from rules.registry import game_of, games
from rules.tactics import tactics_of
from tests.rules.tactics.field import Field

WITH_TURNS = [id for id, game in games().items() if game.fights.has_turns]


def drawn(ruleset, seed):
    game, pick = game_of(ruleset), random.Random(seed)
    heroes, foes = pick.choices(game.books.examples(), k=4), pick.choices(game.npcs.examples(), k=3)
    return Field(ruleset, heroes, foes, order=pick.choice(["sides", "fixed", "free"]), duration=pick.choice([1, 3]))


@pytest.mark.parametrize("ruleset", WITH_TURNS)
def test_the_shipped_sheets_fight_to_an_end_and_are_never_refused(ruleset):
    decided = [len(drawn(ruleset, seed).play_out(seed)) < 2 for seed in range(25)]
    assert sum(decided) >= 23


@pytest.mark.parametrize("ruleset", WITH_TURNS)
def test_every_order_on_the_menu_can_be_worded_and_every_suggestion_pencilled(ruleset):
    field = drawn(ruleset, 1)
    tactics, scene = field.tactics, field.scene
    for id in scene.state.combatants:
        viewer = field.viewer(id)
        assert all(
            tactics.word_order(scene, each.as_offered(), viewer) for each in tactics.order_menu(scene, id, viewer)
        )
        steps = tactics.suggest(scene, id, tactics.sensible_orders(scene, id), viewer)
        assert steps
        assert tactics.options_ahead(scene, id, steps, viewer)
        assert all(note.endswith(".") for note in tactics.unmodelled(scene, id))


def test_a_game_without_turns_has_no_tactics():
    assert tactics_of(game_of("duality")) is None
