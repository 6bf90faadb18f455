"""Each game is played from start to end by signed interactions alone, with its channel on loopback."""

import random

import pytest

from rules.registry import game_of, games
from rules.storage import plain
from tests.accounts.notices.discord_limits import controls
from tests.combat.discord.players import Player
from tests.combat.tables import foe, hero


@pytest.fixture
def seat_two(bot, set_table):
    """A player and the GM, in a bound channel."""

    def seat(ruleset, character=None, enemy=None):
        table = set_table(ruleset)
        table.player = table.person("alder")
        table.player.join(character)
        table.enemy = table.add(enemy or plain(game_of(ruleset).npcs.examples()[0]))
        return table, Player(table.player.user), Player(table.gm.user).command("bind")

    return seat


def fight_to_the_end(table, gm, take_turn, catch_up):
    gm.command("turn").press("Start the fight")
    for _ in range(200):
        if "End the fight" in [part.get("label") for part in controls(gm.command("turn").message)]:
            gm.press("End the fight")
            return catch_up()
        if table.player.id in table.gm.sees()["waiting_on"]:
            take_turn()
        else:
            gm.press("Suggested turns", "Accept")
    raise AssertionError("The fight never ended.")


def test_the_command_system(seat_two, channel, catch_up):
    table, player, gm = seat_two(
        "command-1.4", hero("Ash"), foe("Orc", hp=14, stats=dict.fromkeys(["str", "mag", "def", "agl"], 4))
    )

    def take_turn():
        if player.command("turn").find("Settle"):
            player.press("Settle")
        if player.find("Strike"):
            player.press("Strike", "Orc", "Guard", "End turn").write("Steel rings.")

    fight_to_the_end(table, gm, take_turn, catch_up)
    assert table.gm.log()[-1]["do"] == "end_fight" and "> Steel rings." in channel.text and "Strike" in channel.text
    assert 0 in [one["pools"]["hp"] for one in table.gm.sees()["combatants"]]


def test_aimhack(seat_two, channel, catch_up):
    table, player, gm = seat_two("aimhack", plain(game_of("aimhack").books.examples()[0]))
    enemy = table.gm.combatant(table.enemy)["name"]

    def take_turn():
        player.command("turn").press("Other attack", enemy, "Martial", "Strength").write("2d6+20")
        player.press("End turn").write("The hook swings.")

    fight_to_the_end(table, gm, take_turn, catch_up)
    assert table.gm.log()[-1]["do"] == "end_fight" and "> The hook swings." in channel.text and "d20" in channel.text
    assert 0 in [one["pools"]["hp"] for one in table.gm.sees()["combatants"]]


def test_duality_which_has_rolls_in_place_of_turns(seat_two, channel, catch_up):
    table, player, gm = seat_two("duality")
    name = table.gm.combatant(table.player.id)["name"]
    for _ in range(3):
        gm.command("check").press("Ask", name, "Ask")
        if gm.dialog:
            gm.write()
        assert table.gm.sees()["waiting_on"] == [table.player.id], gm.text
        if player.command("check").find("Let it stand"):
            player.press("Let it stand")
        player.command("post", text="The dream turns.")
    catch_up()
    assert [step["do"] for step in table.gm.log()].count("roll") == 3 and not table.gm.sees()["waiting_on"]
    assert channel.text.count("> The dream turns.") == 3


@pytest.mark.parametrize("ruleset", games())
def test_whatever_is_pressed_gets_an_answer_that_discord_would_take(seat_two, catch_up, ruleset):
    """Now and then the last press is sent again."""
    table, *people = seat_two(ruleset)
    table.gm.step("start_fight")
    chance, before = random.Random(ruleset), len(table.gm.log())
    for _ in range(80):
        person = chance.choice(people)
        if person.dialog:
            person.write(*(chance.choice(["", "2", "Words"]) for _ in person.dialog["components"]))
        elif presses := [data for _, data in person.presses()]:
            pressed = person.interaction(3, chance.choice(presses))
            person.send(pressed if chance.random() < 0.9 else person.sent)
        else:
            person.command("turn")
    catch_up()
    assert len(table.gm.log()) > before
