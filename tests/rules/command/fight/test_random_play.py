"""What must hold all through seeded, random play, in every edition and with made-up styles."""

import random

import pytest

from rules import engine
from rules.command.editions import EDITIONS
from rules.command.fight.events import Unscathed
from rules.common.state import GM, SPECTATOR
from rules.dice import SeededDice
from rules.problems import Refusal
from rules.storage import codec_of, dump
from tests.rules.command.fight.made_up import any_answers, any_sheet
from tests.rules.command.fight.table import CAST, PLAYER, CommandTable

STEPS = 80


def try_out(table, intent, dice, must_pass):
    """A refused step must roll nothing."""
    before = dice.random.getstate()
    try:
        table.play(intent, GM, dice)
    except Refusal:
        assert not must_pass, intent
        assert dice.random.getstate() == before


def check(table):
    codec, state = codec_of(table.game.fights), table.scene.state
    assert codec.states.decode(dump(state)) == state
    assert codec.events.decode(dump(table.last.events)) == table.last.events
    assert len(table.lines()) == len([each for each in table.last.events if not isinstance(each, Unscathed)])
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
    table = CommandTable(edition.id.removeprefix("command-"), order=order, revival=revival, **sheets)
    for _ in range(STEPS):
        if chance.random() < 0.03:
            table.step("end_fight" if table.scene.state.fighting else "start_fight", dice=dice)
        before = dump(table.scene.state)
        actor = chance.choice([name.lower() for name in table.waiting] or list(CAST))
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
