"""The log says what was applied, and a button says whom it reaches."""

import pytest

from rules.command.style_language import Rule
from rules.storage import codec_of
from tests.rules.command.fight.repertoire import ruled
from tests.rules.command.fight.table import PLAYER

SALVE = Rule("Salve", "button", limit="turn", do="heal", to="chosen_ally", amount=6)


@pytest.mark.parametrize(
    ("hp", "line"),
    [
        (20, "Bea recovers 6 HP from Ash's Salve. Now at 26 HP."),
        (25, "Bea recovers 5 HP from Ash's Salve. Now at 30 HP. 6 − 1 over full HP = 5"),
    ],
)
def test_healing_is_logged_as_it_was_applied(stage, hp, line):
    fight = stage(ash=ruled(SALVE))
    fight.bea.set(hp=hp)
    fight.ash.press("Salve", ally="bea")
    assert fight.log(PLAYER) == line


def test_a_potion_at_full_hp_restores_nothing(stage):
    fight = stage()
    fight.ash.use("potion", fight.ash, dice=(4, 2))
    assert "Ash is at full HP already, and gains nothing from Potion." in fight.log(PLAYER)


def test_healing_reads_the_same_whatever_an_npcs_secret_hp(stage):
    told = {}
    for hp in (20, 28, 30):
        fight = stage(ash=ruled(SALVE), bea={"npc": True})
        fight.bea.set(hp=hp)
        fight.ash.press("Salve", ally="bea")
        told[fight.log(PLAYER)] = fight.log()
    assert told == {
        "Bea recovers up to 6 HP from Ash's Salve.": "Bea is at full HP already, and gains nothing from Ash's Salve."
    }


def test_healing_that_was_stored_without_its_gain_claims_none(stage):
    fight = stage()
    fight.last.events = codec_of(fight.game.fights).events.decode(
        '[{"event":"healed","subject":"ash","amount":6,"hp":30}]'
    )
    assert fight.log() == "Ash recovers up to 6 HP. Now at 30 HP."


def test_a_lesser_breach_does_not_claim_to_replace_a_greater(stage):
    fight = stage()
    fight.ash.breach(dice=(9, 9))
    fight.ash.end_turn()
    fight.ash.breach(dice=(2, 2))
    assert "Ash keeps a Breach of 9, which is more than this 2." in fight.log()


def test_a_shorter_condition_does_not_claim_to_replace_a_longer(stage):
    fight = stage(ash=ruled(Rule("Hex", "button", limit="turn", do="apply", condition="slow", to="chosen_enemy")))
    fight.orc.give("slow", turns=3)
    fight.ash.press("Hex")
    assert fight.log() == "Orc has Slow for 3 turns already, and it lasts no longer (Hex)."


def test_a_change_of_settings_says_what_changed(stage):
    fight = stage()
    fight.step("configure", settings={"order": "free", "duration": 2, "revival": False})
    assert fight.log(PLAYER) == (
        "The GM changes the settings: “Conditions last 1 turn” to “Conditions last 2 turns” "
        "and “Healing revives” to “No revival”."
    )


@pytest.mark.parametrize("label", ["Potion", "Salve"])
def test_an_option_names_the_ally_that_it_then_reaches(stage, label):
    fight = stage(ash=ruled(SALVE, hp=10))
    fight.bea.set(hp=20)
    option = fight.ash.option(label, PLAYER)
    fight.play(option.as_offered(), PLAYER, (1, 1) if label == "Potion" else ())
    assert (option.aim, fight.bea.hp > 20) == ("Bea", True)


def test_the_ally_named_does_not_betray_an_npcs_hp(stage):
    fight = stage(ash=ruled(SALVE), bea={"npc": True})
    fight.ash.set(hp=29)
    fight.bea.set(hp=28)
    assert fight.ash.option("Salve", PLAYER).aim == "Ash"
