"""Seeded random triggers: they always end, and no player can tell that one is waiting."""

import random

import pytest

from rules import engine, limits
from rules.common import events as e
from rules.common.options import gm_options
from rules.common.state import GM, SPECTATOR
from rules.dice import EnteredDice, SeededDice
from rules.problems import Refusal
from rules.storage import codec_of, dump
from rules.tactics import tactics_of
from rules.triggers.wording import listed
from tests.rules.command.fight.table import PLAYER, CommandTable
from tests.rules.triggers.staging import CHERUB, step, trigger

SECRET = "Zyzzyva"
CAST = ("ash", "bea", "orc", "imp")
# Its fall rings the bell, and it stands up again.
HYDRA = {
    **CHERUB,
    "triggers": [trigger("falls", step("clock", name="Bell", by=1), step("adjust", "me", hp=1), who="me")],
}


def any_step(chance, depth):
    whom = chance.choice((*CAST, "heroes", "one_hero", "foes", "summons"))
    steps = [
        step("adjust", whom, by=chance.choice((-99, -9, 5, 99))),
        step("adjust", whom, pool="ip", by=-9),
        step("adjust", whom, condition=chance.choice(("mine", "dot", "phoenix-down"))),
        step("adjust", whom, maximum=chance.randint(1, 50)),
        step("improvise", whom, name=SECRET, amount="2d12", source=chance.choice(("", "orc"))),
        step("clock", name=chance.choice(("Bell", SECRET)), by=chance.choice((-9, 9))),
        step("summon", sheet=chance.choice((CHERUB, HYDRA)), hidden=chance.random() < 0.2),
        step("transform", whom, sheet={"name": SECRET, "actions": chance.randint(0, 2)}, healed=chance.random() < 0.5),
        step("ask", whom, stat="agl", difficulty=5, failure=SECRET),
        step(chance.choice(("reveal", "hide", "dismiss")), chance.choice(("imp", "summons"))),
        step(chance.choice(("end_fight", "start_fight", "start_fight"))),
    ]
    return {"do": "trigger", **any_trigger(chance, 1)} if not depth and chance.random() < 0.2 else chance.choice(steps)


def any_trigger(chance, depth=0):
    who = chance.choice((*CAST, "foes", "summons"))
    kind, when = chance.choice(
        [
            ("hp", {"who": who, "percent": chance.choice((50, 100))}),
            ("falls", {"who": who}),
            ("turn", {"who": who, "every": chance.choice((None, 1))}),
            ("round", {"every": 1}),
            ("clock", {"clock": chance.choice(("Bell", SECRET))}),
            ("start", {}),
        ]
    )
    return trigger(kind, *(any_step(chance, depth) for _ in range(chance.randint(1, 4))), name=SECRET, **when)


def table_of(chance):
    sheets = {id: {"hp": chance.randint(8, 30), "reacts": chance.random() < 0.5} for id in CAST}
    fight = CommandTable(order=chance.choice(("sides", "fixed", "free")), **sheets)
    fight.step("clock", name="Bell", size=2, per_round=1)
    return fight


def set_secrets(fight, chance, count):
    fight.step("clock", name=SECRET, size=2, secret=True, per_round=1)
    for _ in range(count):
        fight.step("trigger", **any_trigger(chance), dice=SeededDice(chance.randrange(2**30)))
        assert fight.log(PLAYER) == ""


def any_move(fight, chance):
    waiting = fight.game.fights.waiting_on(fight.state)
    if not waiting:
        return None
    options = engine.options(fight.game, fight.scene, chance.choice(waiting).id, GM)
    return chance.choice([each for each in options if not each.reason and each.weight != "rare"]).as_offered()


@pytest.mark.parametrize("seed", range(20))
def test_triggers_always_end_and_leave_a_state_that_plays_on(seed):
    chance, dice = random.Random(seed), SeededDice(seed)
    fight = table_of(chance)
    set_secrets(fight, chance, 12)
    codec, fired = codec_of(fight.game.fights), 0
    for _ in range(40):
        if (intent := any_move(fight, chance)) is None:
            break
        before, stored = fight.scene, dump(fight.state)
        fight.play(intent, GM, dice)
        count = sum(isinstance(event, e.TriggerFired) for event in fight.last.events)
        assert count <= limits.TRIGGERS + limits.FIRED_STEPS
        fired += count
        # An undo brings back the earlier state, which the step must not have touched.
        assert dump(before.state) == stored
        assert codec.states.decode(dump(fight.state)) == fight.state
        assert codec.events.decode(dump(fight.last.events)) == fight.last.events
        assert all(line.text for line in fight.lines())
    assert fired
    assert gm_options(fight.game.fights, fight.scene)
    assert len(listed(fight.game, fight.scene)) == len(fight.state.triggers)


def as_players_see(fight):
    tactics, scene = tactics_of(fight.game), fight.scene
    planned = [] if fight.ash.down else tactics.suggest(scene, "ash", tactics.sensible_orders(scene, "ash"), PLAYER)
    ahead = tactics.options_ahead(scene, "ash", planned, PLAYER)
    boards = [engine.show(fight.game, scene, viewer) for viewer in (PLAYER, SPECTATOR)]
    return dump([boards, engine.options(fight.game, scene, "ash", PLAYER), planned, ahead])


def refusal_of(fight, intent, faces):
    try:
        engine.apply(fight.game, fight.scene, intent, EnteredDice(faces), PLAYER)
    except Refusal as refusal:
        return str(refusal)
    return ""


@pytest.mark.parametrize("seed", range(12))
def test_a_fight_with_secrets_looks_like_its_twin_without_until_one_fires(seed):
    plain, staged, chance = table_of(random.Random(seed)), table_of(random.Random(seed)), random.Random(seed)
    set_secrets(staged, chance, 3)
    for fight, clock in (plain, ""), (staged, SECRET):
        fight.step("ask", fight.ash, stat="str", difficulty=9, success=clock, failure=clock)
    for number in range(25):
        assert as_players_see(plain) == as_players_see(staged)
        for option in plain.ash.options(PLAYER)[:4]:
            for faces in (), (4, 4), (4, 4, 4, 4):
                intent = option.as_offered()
                assert refusal_of(plain, intent, faces) == refusal_of(staged, intent, faces)
        intent = any_move(plain, chance)
        for fight in plain, staged:
            fight.play(intent, GM, SeededDice(number))
        if any(isinstance(event, e.TriggerFired) for event in staged.last.events):
            assert "trigger" not in staged.log(PLAYER)
            return
        assert (plain.log(PLAYER), plain.last.outcome) == (staged.log(PLAYER), staged.last.outcome)


def test_a_shown_trigger_keeps_its_steps_its_secret_clock_and_its_hidden_owner_to_itself(stage):
    fight = stage(imp={"hidden": True})
    fight.step("clock", name=SECRET, size=2, secret=True)
    boom = step("improvise", "ash", name=SECRET, amount=1)
    fight.step("trigger", **trigger("clock", boom, clock=SECRET, name="Something stirs", shown=True))
    assert fight.log(PLAYER) == "Coming: Something stirs."
    fight.step("trigger", **trigger("turn", boom, who="imp", name=SECRET, shown=True))
    assert fight.log(PLAYER) == ""
    assert fight.seat_of(PLAYER).board().warnings == ("Something stirs",)
