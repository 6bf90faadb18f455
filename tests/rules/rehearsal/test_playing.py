import random
from itertools import cycle

import msgspec
import pytest

from rules import engine
from rules.command.editions import EDITIONS
from rules.common.play import Play
from rules.common.state import GM
from rules.dice import EnteredDice, SeededDice
from rules.problems import Refusal
from rules.registry import game_of, games
from rules.rehearsal.findings import findings_of
from rules.rehearsal.hp_search import Search
from rules.rehearsal.run import Progress, Run
from rules.rehearsal.stage import set_stage, tactics_for
from rules.storage import dump
from tests.rules.command.fight.made_up import any_sheet
from tests.rules.command.fight.table import CAST, CommandTable
from tests.rules.rehearsal.stages import AIMHACK, COMMAND, brawler, examples, lined_up, rehearse


def take(scene, do, dice=(), **fields):
    engine.carry_out(COMMAND, Play(scene, EnteredDice(dice), GM), engine.read_intent(COMMAND, {"do": do, **fields}))


@pytest.mark.parametrize("order", ["sides", "fixed", "free"])
@pytest.mark.parametrize("game", [game for game in games().values() if game.fights.has_turns], ids=lambda game: game.id)
def test_every_game_with_turns_plays_to_a_result(game, order):
    found = rehearse(game, examples(game, order=order), fights=5)
    assert found.wins + found.losses == 5
    assert not [note for note in found.unmodelled if "refused" in note]


def test_a_seed_repeats_and_another_does_not():
    first, again, other = (rehearse(COMMAND, examples(COMMAND), fights=8, seed=seed) for seed in (7, 7, 8))
    assert first == again != other


def test_stopping_and_going_on_changes_nothing():
    scene = lined_up(COMMAND, [brawler("Ash", 10)], [brawler("Orc", 10)])
    stage, run = set_stage(COMMAND, scene), None
    saved = dump(Progress(1, 50, Search(0.5)))
    while run is None or all(run.play_next() for _ in range(37)):
        saved = dump(run.progress) if run else saved
        run = Run(COMMAND, stage, msgspec.json.decode(saved, type=Progress))
    assert findings_of(run, 2) == rehearse(COMMAND, scene, fights=50, chance=0.5)


def test_a_fight_is_taken_up_in_mid_turn_and_left_as_it_was():
    scene = lined_up(COMMAND, [brawler("Ash", 1)], [brawler("Orc", 6) | {"reacts": True}])
    take(scene, "start_fight")
    take(scene, "strike", actor="c0", targets=["c1"], dice=(6, 6))
    before = dump(scene.state)
    found = rehearse(COMMAND, scene, fights=30)
    assert (found.wins, found.length.rounds.long, found.length.days.long) == (30, 1, 2)
    assert dump(scene.state) == before


def test_an_endless_fight_is_a_stalemate():
    found = rehearse(COMMAND, lined_up(COMMAND, [brawler("Ash", 9_000)], [brawler("Orc", 9_000)]), fights=3)
    assert (found.stalemates, found.party.chance, found.length) == (3, 0, None)
    assert "stalemate after 60 rounds" in found.unmodelled[-1]


def test_a_hidden_enemy_fights_in_the_open_and_that_is_said():
    scene = lined_up(COMMAND, [brawler("Ash", 50)], [brawler("Orc", 1)])
    take(scene, "hide", targets=["c1"])
    found = rehearse(COMMAND, scene, fights=3)
    assert found.wins == 3
    assert "Orc: It fights in the open, not hidden." in found.unmodelled


def test_it_counts_what_each_game_spends():
    command, aimhack = (rehearse(game, examples(game), fights=20).characters for game in (COMMAND, AIMHACK))
    assert (command[0].pool, aimhack[0].pool) == ("IP", "Stamina")
    assert all(any(0 < fate.spent <= fate.had for fate in fates) for fates in (command, aimhack))


def test_a_fight_needs_two_sides_and_turns():
    with pytest.raises(Refusal, match="at least one enemy"):
        set_stage(COMMAND, lined_up(COMMAND, [brawler("Ash", 5)], []))
    with pytest.raises(Refusal, match="at least one character"):
        set_stage(COMMAND, lined_up(COMMAND, [], [brawler("Orc", 5)]))
    with pytest.raises(Refusal, match="has no turns"):
        set_stage(game_of("duality"), examples(game_of("duality")))


@pytest.mark.parametrize("game", [COMMAND, AIMHACK])
def test_pausing_in_the_middle_of_fights_changes_nothing(game):
    scene = examples(game)
    stage, saved, pauses = set_stage(game, scene), dump(Progress(1, 2)), cycle([False] * 6 + [True])
    while (run := Run(game, stage, msgspec.json.decode(saved, type=Progress))).play_next(pauses.__next__):
        saved = dump(run.progress)
    assert findings_of(run, 2) == rehearse(game, scene, fights=2)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("edition", EDITIONS, ids=lambda edition: edition.id)
def test_a_fight_that_is_not_logged_goes_as_one_that_is(edition, seed):
    chance = random.Random(f"{edition.id} {seed}")
    sheets = {id: any_sheet(chance, edition) for id in CAST}
    table = CommandTable(edition.id.removeprefix("command-"), order="sides", **sheets)
    game, tactics = table.game, tactics_for(table.game)
    logged, unlogged = (Play(tactics.copy(table.scene), SeededDice(seed), GM, is_logged) for is_logged in (True, False))
    orders = {id: tactics.sensible_orders(logged.scene, id) for id in logged.state.combatants}
    deciders = {id: tactics.decider(unlogged, id, orders[id], GM) for id in orders}
    for _ in range(60):
        for one in game.fights.waiting_on(logged.state)[:1]:
            intent = tactics.next_step(logged.scene, one.id, orders[one.id], GM)
            assert deciders[one.id]() == intent
            for play in (logged, unlogged):
                engine.carry_out(game, play, intent)
            assert unlogged.state == logged.state
    assert len(unlogged.events) < len(logged.events)


@pytest.mark.parametrize("arrival", [{"do": "summon"}, {"do": "transform", "targets": ["c1"]}])
def test_a_style_that_arrives_in_mid_fight_answers_what_happens_next(arrival):
    rule = {"when": "hurt", "whom": "anyone", "do": "damage", "amount": 2, "to": "me"}
    watcher = brawler("Echo", 20) | {"style": {"features": [{"name": "Sympathy", "rules": [rule]}]}}
    scene = lined_up(COMMAND, [brawler("Ash", 50)], [brawler("Orc", 20), brawler("Imp", 50)], order="free")
    play, strike = Play(scene, SeededDice(1), GM), {"do": "strike", "actor": "c0", "targets": ["c2"]}
    for step in ({"do": "start_fight"}, {"do": "end_turn", "actor": "c2"}, arrival | {"sheet": watcher}, strike):
        engine.carry_out(COMMAND, play, engine.read_intent(COMMAND, step))
    assert any(getattr(event, "cause", "") == "Sympathy" for event in play.events)
