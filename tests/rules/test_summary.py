"""One short line for each action, in each game."""

import pytest

from rules.common import events as e
from rules.common.lines import Line
from rules.common.state import GM, SPECTATOR
from rules.common.wording import Reader
from rules.registry import game_of, games
from rules.summary import summarise
from tests.rules.common.playing import Table
from tests.rules.random_play import random_play

D10S = dict.fromkeys(["str", "mag", "def", "agl"], 10)
KINDLE = {
    "name": "Kindle",
    "stat": "mag",
    "element": "fire",
    "properties": [{"type": "damaging"}, {"type": "damaging"}, {"type": "hindering", "condition": "slow"}],
}
BALM = {"name": "Balm", "stat": "def", "properties": [{"type": "healing"}, {"type": "overcharged"}]}


def summary(table, viewer=SPECTATOR, events=None):
    reader = Reader(viewer, table.state.combatants, table.state.settings, table.game.fights.gm_title)
    lines = summarise(table.game, events or table.last.events, reader)
    return [f"{line.by}'s {line.text}" if line.by else line.text for line in lines]


@pytest.fixture
def fight():
    table = Table(game_of("command-1.4"), {"stats": D10S}, order="free")
    for name in ("Ash", "Bea"):
        table.join(name, commands=[KINDLE, BALM], deck=["Kindle", "Balm"])
    table.join("Orc", "foes", hp=10)
    table.join("Door", "foes", hp=5, reacts=False)
    table.gm.start_fight()
    return table


def test_an_attack_is_one_line_when_it_is_made_and_one_when_it_lands(fight):
    fight.ash.command(fight.orc, name="Kindle", dice=[7, 6])
    assert summary(fight) == ["Ash's Kindle → Orc: 9 Fire, Slow"]
    fight.orc.dodge(dice=[1, 1])
    assert summary(fight) == ["Orc's Dodge: fails against Ash's Kindle"]
    fight.orc.settle()
    assert summary(fight) == ["Ash's Kindle → Orc: −9 HP, Slow"]


def test_an_attack_that_lands_at_once_is_one_line_with_its_knock_out(fight):
    fight.ash.strike(fight.door, dice=[7, 6])
    assert summary(fight) == ["Ash's Strike → Door: −7 HP, knocked out"]


def test_targets_that_fare_alike_are_named_together(fight):
    fight.gm.adjust(fight.ash, fight.bea, hp=1)
    fight.ash.command(fight.ash, fight.bea, name="Balm", dice=[4, 4])
    assert summary(fight) == ["Ash's Balm → Ash and Bea: +4 HP"]


def test_healing_does_not_show_how_hurt_an_enemy_was(fight):
    healed = [e.Healed(subject="orc", other="door", amount=6, gained=2, hp=10, cause="Patch")]
    assert summary(fight, events=healed) == ["Door's Patch → Orc: up to +6 HP"]
    assert summary(fight, GM, healed) == ["Door's Patch → Orc: +2 HP"]


def test_what_ends_with_the_turn_is_not_put_down_to_an_attack(fight):
    fight.gm.adjust(fight.ash, condition="weaken", turns=1)
    fight.orc.strike(fight.ash, dice=[3, 1])
    fight.ash.end_turn()
    assert summary(fight) == ["Orc's Strike → Ash: −3 HP", "Ash: Weaken ends"]


def test_an_event_with_no_short_words_keeps_its_line_and_parts_the_action_from_what_follows(fight):
    fight.ash.strike(fight.door, dice=[7, 6])
    *strike, fell = fight.last.events
    events = [*strike, e.Told(line=Line("The roof gives way.")), fell]
    assert summary(fight, events=events) == ["Ash's Strike → Door: −7 HP", "The roof gives way.", "Door: knocked out"]


def seated(ruleset):
    table = Table(game := game_of(ruleset))
    table.seat(game.books.examples()[0], "hero", "heroes", npc=False)
    table.seat(game.npcs.examples()[0], "foe", "foes", npc=True)
    return table


def test_an_aimhack_attack():
    table = seated("aimhack")
    table.gm.start_fight()
    table.hero.take("Boathook", dice=[20, 2])
    (line,) = summary(table)
    assert line.startswith(f"{table.hero.name}'s Boathook → {table.foe.name}: hit, natural 20, −")


def test_a_duality_roll():
    table = Table(game := game_of("duality"))
    table.seat(game.books.examples()[0], "hero", "heroes", npc=False)
    table.hero.roll(focus="ego", dice=[1])
    assert summary(table) == [f"{table.hero.name}'s Ego: rolls 1, success"]


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_in_random_play_a_summary_is_no_longer_than_the_lines_and_names_nobody_hidden(game):
    for table, seats in random_play(game, seed=7):
        player, ghost = seats[0], seats[-1]
        lines = summary(table, player.viewer)
        assert all(lines) and len(lines) <= len(player.lines())
        assert ghost.name not in " ".join(lines)
