"""Rehearsals play clocks and triggers."""

import msgspec

from rules.command.fighter import Stats
from rules.command.set_ups import SERAPH
from rules.common.state import Settings
from rules.rehearsal.findings import findings_of
from rules.rehearsal.run import Progress, Run
from rules.rehearsal.stage import Entrant, line_up, set_stage, with_enemy_hp
from rules.tactics import tactics_of
from tests.rules.command.fight.repertoire import HARM, command
from tests.rules.command.fight.table import PLAYER
from tests.rules.triggers.staging import CHERUB, add, seat, seraph, step, tag

ALLIES = {"ash": {"npc": True}, "bea": {"npc": True}}
WALL = {"hp": 900, "stats": Stats(4, 4, 4, 4), "actions": 1, "reacts": False}


def rehearse(game, scene, fights=20, pauses=False):
    stage, progress = set_stage(game, scene), Progress(1, fights)
    while (run := Run(game, stage, progress)).play_next(lambda: pauses):
        progress = msgspec.json.decode(msgspec.json.encode(progress), type=Progress)
    return findings_of(run, 1)


def race(stage, hp):
    fight = stage(**ALLIES, orc=WALL, imp={"hp": hp, "actions": 0})
    fight.step("clock", name="Ritual", size=3, per_round=1, objective="Stop it", when_full="failed")
    add(fight, "falls", step("objective", objective="stop it", status="done"), who="imp", name="Broken")
    return rehearse(fight.game, fight.scene, 40)


def test_the_party_goes_for_the_thing_and_the_clock_decides_the_rest(stage):
    easy, close, hopeless = (race(stage, hp) for hp in (5, 64, 500))
    assert (easy.wins, hopeless.losses, hopeless.length.rounds.usual) == (40, 40, 3)
    assert 0 < close.wins < 40
    assert [(each.name, each.share) for each in (*close.clocks, *close.triggers)] == [
        ("Ritual", close.losses / 40),
        ("Broken", close.wins / 40),
    ]


def test_a_trigger_can_end_the_fight_and_its_checks_are_rolled(stage):
    fight = stage(**ALLIES, orc=WALL, imp=WALL)
    fight.step("clock", name="Escape", size=2)
    add(fight, "round", step("ask", "heroes", stat="agl", difficulty=1, success="Escape"), number=3)
    add(fight, "clock", step("end_fight", result="won"), clock="Escape")
    found = rehearse(fight.game, fight.scene, 5)
    assert (found.wins, found.length.rounds.long) == (5, 3)


def test_a_cleared_field_is_no_win_while_a_wave_is_to_come(stage):
    fight = stage(**ALLIES, orc=CHERUB, imp=CHERUB)
    add(fight, "round", step("summon", sheet=CHERUB), tag("Wave"), number=5)
    assert rehearse(fight.game, fight.scene, 5).length.rounds.short >= 5


def test_a_boss_from_the_bestiary_plays_the_same_whether_or_not_it_is_paused(fight):
    party = [Entrant(book, npc=False) for book in fight.game.books.examples()[:3]]
    scene = line_up(fight.game, fight.state.settings, party, [Entrant(seraph(), npc=True)])
    found = rehearse(fight.game, scene, 2)
    assert {each.name: each.share for each in found.triggers}["Ascend"] == 1
    assert rehearse(fight.game, scene, 2, pauses=True) == found


def test_the_shipped_boss_can_beat_three_novices_but_mostly_does_not(fight):
    names = ("Tamsin Tallow", "Vesper Quill", "Old Marrow")
    party = [Entrant(book, npc=False) for book in fight.game.books.examples() if book.name in names]
    scene = line_up(fight.game, Settings(), party, [Entrant(SERAPH, npc=True)])
    assert 0.5 < rehearse(fight.game, scene, 30).party.chance < 0.95


def test_tuning_her_hp_is_the_same_as_the_gms_raising_her_maximum(fight):
    seat(fight, seraph())
    tuned = with_enemy_hp(fight.game, fight.scene, "heroes", 200).state.combatants["boss"]
    fight.step("adjust", fight.boss, maximum=80)
    assert tuned == fight.state.combatants["boss"]


def test_orders_guard_against_a_wind_up_only_if_it_is_shown_and_avoid_a_known_immunity(stage):
    flare = command("Flare", "mag", HARM, HARM, HARM, element="fire")
    fight = stage(ash={"commands": (flare,)}, orc={"absorb": ("fire",)}, imp={"hp": 99})
    tactics = tactics_of(fight.game)

    def first():
        return tactics.next_step(fight.scene, "ash", tactics.sensible_orders(fight.scene, "ash"), PLAYER).do

    add(fight, "turn", tag("A"), who="orc")
    assert first() == "command"
    fight.step("reveal_affinity", fight.orc, name="fire")
    assert first() == "strike"
    add(fight, "turn", tag("A"), who="orc", name="Nova", shown=True)
    assert first() == "guard"
