"""The GM's tools that every game shares: changes by an amount, tags, clocks, the round and whose post is next."""

import pytest
from msgspec.structs import replace

from rules.common.options import aside_options, free_roll_option, gm_options
from rules.common.state import GM, SPECTATOR
from rules.dice import SeededDice
from rules.problems import Forbidden
from rules.registry import game_of
from tests.rules.command.fight.repertoire import HARM, command
from tests.rules.command.fight.table import PLAYER
from tests.rules.common.playing import Table


@pytest.fixture(params=["command-1.4", "aimhack", "duality"])
def scene(request):
    """Ash and Bea, in any game, with no fight on."""
    table = Table(game_of(request.param))
    for name in "Ash", "Bea":
        table.seat(table.game.books.blank(name), name.lower(), "heroes", npc=False)
    return table


@pytest.mark.parametrize(("typed", "hp"), [("-5", 15), ("− 5", 15), ("+3", 23), ("12", 12), ("-99", 0), ("+99", 30)])
def test_a_change_is_read_as_it_is_typed(fight, typed, hp):
    fight.orc.set(hp=20)
    fight.step("adjust", fight.orc, change=typed)
    assert fight.orc.hp == hp


def test_players_hear_the_amount_and_not_where_it_stopped(fight):
    fight.step("adjust", fight.orc, by=9)
    assert (fight.log(PLAYER), fight.log()) == (
        "The GM gives 9 HP to Orc.",
        "The GM gives 9 HP to Orc, who now has 30.",
    )
    fight.step("adjust", fight.orc, maximum=300)
    assert fight.log(PLAYER) == "The GM adjusts Orc."


def test_a_maximum_takes_the_value_with_it_but_neither_fells_nor_revives(fight):
    fight.orc.set(hp=5)
    fight.imp.set(hp=0)
    fight.step("adjust", fight.orc, fight.imp, maximum=10)
    assert (fight.orc.hp, fight.imp.hp) == (1, 0)
    fight.step("adjust", fight.orc, fight.imp, maximum=500)
    assert (fight.orc.hp, fight.imp.hp) == (491, 0)
    with fight.refuses("Only an NPC's"):
        fight.step("adjust", fight.ash, maximum=40)
    with fight.refuses("at least 1"):
        fight.step("adjust", fight.orc, maximum=0)


def test_a_tag_given_in_its_bearers_turn_does_not_count_that_turn(fight):
    fight.orc.guard(dice=(1, 1))
    fight.step("adjust", fight.orc, tag="Charging", turns=1)
    fight.step("adjust", fight.orc, tag="Huge")
    fight.step("adjust", fight.imp, tag="Wet", turns=5)
    fight.orc.end_turn()
    assert fight.seat_of(PLAYER).board().places[2].tags == (("Charging", 1), ("Huge", None))
    fight.orc.end_turn()
    fight.step("end_fight")
    assert (list(fight.orc.tags), fight.imp.tags) == (["Huge"], {})
    fight.step("adjust", fight.orc, tag=" HUGE", turns=0)
    assert not fight.orc.tags


def test_a_half_played_fight_moves_in(stage):
    fight = stage(order="sides", ash={"commands": (command("Jab", "str", HARM), command("Hex", "mag", HARM))})
    fight.step("adjust", fight.ash, cooldown=["jab"])
    fight.step("adjust", fight.ash, cooldown=["Hex"])
    fight.step("round", number=4, first="Foes", done=["ash", "bea", "imp"])
    assert (fight.ash.cooling, fight.state.round, fight.waiting) == (["Hex"], 4, ["Orc"])
    fight.orc.end_turn()
    assert (fight.state.round, fight.waiting) == (5, ["Ash", "Bea"])


def test_a_secret_clock_is_the_gms_until_it_is_shown(scene):
    scene.gm.clock(name="Alarm", size=4, secret=True)
    scene.gm.clock(name=" alarm", by=3)
    assert (scene.ash.reads(), scene.ash.board().clocks) == ("", ())
    scene.gm.clock(name="Alarm", secret=False)
    assert scene.ash.reads() == "The clock “Alarm” stands at 3 of 4."
    scene.gm.clock(name="Alarm", size=2)
    assert [(clock.value, clock.size) for clock in scene.ash.board().clocks] == [(2, 2)]
    scene.gm.clock(name="Alarm", remove=True)
    assert scene.gm.board().clocks == ()


def test_a_clock_fills_as_rounds_end_and_settles_its_objective(stage):
    fight = stage(start=False)
    fight.step("clock", name="Tide", size=2, per_round=1, objective="Get out", when_full="failed")
    fight.step("start_fight")
    for value in 0, 1:
        assert (fight.state.clocks["Tide"].value, fight.gm.board().failed) == (value, ())
        for one in fight.ash, fight.bea, fight.orc, fight.imp:
            one.end_turn()
    assert fight.seat_of(SPECTATOR).board().failed == ("Get out",)


def test_the_limits_on_clocks_and_tags(fight):
    for number in range(20):
        fight.step("clock", name=f"C{number}", size=1)
        fight.step("adjust", fight.ash, tag=f"T{number}")
    for words, do, fields in (
        ("at most 20 clocks", "clock", {"name": "More", "size": 1}),
        ("from 1 to 100 parts", "clock", {"name": "C1", "size": 101}),
        ("at most 20 tags", "adjust", {"tag": "More"}),
    ):
        with fight.refuses(words):
            fight.step(do, fight.ash, **fields)


def test_whose_post_is_next_is_waited_on_until_they_post_in_the_story(scene):
    scene.gm.call(scene.ash)
    scene.ash.post(talk=True)
    scene.ash.post(secret=True)
    assert scene.waiting == ["Ash"]
    scene.ash.post(next=["bea"])
    assert scene.waiting == ["Bea"]
    scene.gm.call(withdraw=True)
    assert scene.waiting == []
    with pytest.raises(Forbidden):
        scene.ash.call(scene.bea)


def test_in_a_fight_the_turn_order_says_who_is_next(stage):
    fight = stage(start=False, order="sides")
    fight.step("call", fight.orc)
    fight.step("start_fight")
    assert fight.waiting == ["Ash", "Bea"]
    with fight.refuses("the turn order"):
        fight.step("call", fight.orc)
    assert not aside_options(fight.state, "ash", PLAYER)[0].fields


def test_a_check_is_waited_on_and_moves_a_clock_in_every_game(scene):
    scene.gm.clock(name="Won", size=2)
    scene.gm.clock(name="Lost", size=2, secret=True)
    asking = next(each for each in gm_options(scene.game.fights, scene.scene) if each.check).as_offered()
    scene.play(replace(asking, targets=("ash",), success="won", failure="lost"), GM)
    assert scene.waiting == ["Ash"]
    while answer := scene.game.fights.answer_for(scene.scene, scene.state.combatants["ash"]):
        scene.play(answer, scene.ash.viewer, SeededDice(3))
        assert "Lost" not in scene.ash.reads()
    assert scene.waiting == []
    assert scene.state.clocks["Won" if scene.last.outcome["success"] else "Lost"].value == 1
    assert sum(clock.value for clock in scene.state.clocks.values()) == 1


def test_a_free_roll_offers_the_characters_own_stats_first(scene):
    option = free_roll_option(scene.game.fights, scene.scene, "ash")
    first = option.fields[0].choices[0]
    scene.play(option.as_offered(), scene.ash.viewer, SeededDice(0))
    assert f"for {first.label}:" in scene.ash.reads()
    scene.ash.free_roll(stat=first.value, notation="1d4", dice=[3])
    assert scene.ash.reads() == "Ash rolls 1d4: 3."
