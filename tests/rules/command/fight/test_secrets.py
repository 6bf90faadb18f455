"""What the players may know of an NPC."""

import pytest

from rules.common.state import GM
from tests.rules.command.fight.repertoire import DAZE, FAMILIAR, SCORCH, TAUNT, knowing
from tests.rules.command.fight.table import PLAYER


def test_an_npcs_card_gives_no_numbers_and_no_unused_commands(stage):
    fight = stage(orc=knowing(SCORCH, FAMILIAR, hp=777, ip=555, weak=("gravity",)))
    fight.orc.cast(FAMILIAR)
    seen = repr(fight.orc.card(PLAYER)) + fight.log(PLAYER)
    assert "Familiar" in seen
    assert not [secret for secret in ("777", "555", "Gravity", "Scorch", "Bite", "d10") if secret in seen]


def test_an_affinity_counts_for_players_only_once_it_has_shown(stage):
    fight = stage(ash=knowing(SCORCH), bea=knowing(SCORCH), orc={"weak": ("fire",)})
    fight.ash.cast(SCORCH, fight.orc, dice=(3, 3))
    assert [fight.orc.card(viewer).incoming[0].amount for viewer in (PLAYER, GM)] == [5, 9]
    assert fight.bea.option("Scorch", PLAYER).odds.startswith("Damage 3–12")
    fight.orc.settle()
    assert fight.orc.card(PLAYER).facts == ("Weak to Fire",)
    assert fight.bea.option("Scorch", PLAYER).odds.startswith("Damage 7–16")


def test_a_dodge_does_not_give_an_affinity_away(stage):
    fight = stage(ash=knowing(SCORCH), orc={"weak": ("fire",)})
    fight.orc.dodge(fight.ash.cast(SCORCH, fight.orc, dice=(3, 3)), dice=(10, 1))
    assert "against 9" in fight.log() and "9" not in fight.log(PLAYER)


@pytest.mark.parametrize(("face", "facts"), [(3, ()), (5, ("Resists Stun",)), (8, ())])
def test_a_resistance_to_a_condition_shows_when_it_makes_the_difference(stage, face, facts):
    fight = stage(ash=knowing(DAZE), orc={"resist": ("stun",)})
    fight.ash.cast(DAZE, fight.orc, dice=(face, 1))
    fight.orc.settle()
    assert fight.orc.card(PLAYER).facts == facts


def test_the_gm_can_reveal_an_affinity(stage):
    fight = stage(orc={"resist": ("ice",)})
    fight.step("reveal_affinity", fight.orc, name="Ice")
    assert (fight.log(PLAYER), fight.orc.card(PLAYER).facts) == ("Orc resists Ice.", ("Resists Ice",))


def test_an_attack_from_hiding_reaches_its_target_without_a_name(stage):
    fight = stage(imp=knowing(TAUNT, hidden=True))
    fight.imp.cast(TAUNT, fight.ash, dice=(5, 5))
    seen = fight.log(PLAYER) + repr(fight.ash.options(PLAYER)) + repr(fight.ash.card(PLAYER))
    fight.ash.end_turn()
    seen += fight.log(PLAYER) + repr(fight.ash.options(PLAYER)) + repr(fight.ash.card(PLAYER))
    assert "Someone unseen's Taunt" in seen
    assert "Imp" not in seen and "'imp'" not in seen


def test_helping_a_hidden_ally_does_not_show_it(stage):
    fight = stage(imp={"hidden": True})
    fight.orc.use("mega-potion", fight.orc, fight.imp, dice=(1, 1))
    assert "unseen" not in fight.log(PLAYER)


def test_a_count_of_dice_does_not_betray_an_npcs_hp(stage):
    fight = stage(imp={"hp": 3, "reacts": False})
    fight.imp.use("phoenix-down")
    fight.ash.strike(fight.imp, dice=(5, 1), by=PLAYER)
    assert "Phoenix Down fires" in fight.log(PLAYER)
