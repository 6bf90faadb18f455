"""Healing spells, First Aid, and how 0 HP reads."""

import pytest

from rules.parsing import parse
from tests.rules.aimhack.conftest import AIMHACK, SPELLSWORD, fighting

HEALER = {"spells": [{"name": "Mend", "healing": "1d6+1"}, {"name": "Glow"}]}


@pytest.fixture
def hurt():
    table = fighting(ash=HEALER)
    table.gm.adjust(table.bea, table.orc, hp=10, reason="Arrows")
    return table


def test_a_healing_spell_heals_its_target_and_logs_what_was_gained(hurt):
    assert [choice.label for choice in hurt.ash.option("Mend").fields[0].choices] == ["Ash", "Bea", "Orc"]
    hurt.ash.check(hurt.bea, spell="Mend", dice=[10, 6])
    assert hurt.bea.hp == 14
    assert "Ash casts Mend on Bea" in hurt.bea.reads()
    assert "Bea recovers 4 HP from Ash's Mend." in hurt.bea.reads()


@pytest.mark.parametrize(("die", "fields"), [(1, {}), (10, {"difficulty": 15})])
def test_a_failed_casting_heals_nothing(hurt, die, fields):
    hurt.ash.check(hurt.bea, spell="Mend", dice=[die], **fields)
    assert hurt.bea.hp == 10


def test_any_spell_names_its_target_and_can_be_given_its_healing(hurt):
    hurt.ash.check(hurt.bea, spell="Glow", dice=[10])
    assert ("casts Glow on Bea" in hurt.bea.reads(), hurt.bea.hp) == (True, 10)
    hurt.ash.check(hurt.bea, spell="Glow", healing=2, dice=[10])
    assert hurt.bea.hp == 12


def test_healing_an_npc_does_not_show_how_much_it_lacked(hurt):
    hurt.ash.check(hurt.orc, spell="Mend", dice=[10, 6])
    assert "Orc recovers up to 7 HP" in hurt.ash.reads()


def test_a_hidden_target_is_not_named(hurt):
    ghost = hurt.join("Ghost", "foes", hidden=True)
    hurt.orc.check(ghost, spell="Glow", healing="2", dice=[10])
    assert hurt.ash.reads() == "Orc casts Glow with Magic (Evocation)."


def test_the_dead_are_not_healed(hurt):
    hurt.gm.adjust(hurt.bea, hp=0, stamina=0, reason="The octopus")
    with hurt.refuses("dead"):
        hurt.ash.check(hurt.bea, spell="Mend", dice=[10, 6])


@pytest.mark.parametrize("spell", [{"healing": "lots"}, {"healing": "1d6", "damage": "1d6"}])
def test_a_spells_healing_is_checked(spell):
    sheet = parse({**SPELLSWORD, "name": "Ash", "spells": [{"name": "Mend", **spell}]}, AIMHACK.books.type)
    assert [problem.path for problem in AIMHACK.books.check(sheet).errors] == ["spells.0.healing"]


def test_a_rest_logs_what_was_gained(camp):
    camp.gm.adjust(camp.ash, hp=12, reason="A fall")
    camp.gm.rest(camp.ash, camp.bea, hp=10)
    assert "Ash recovers 2 HP" in camp.ash.reads()
    assert "Bea is at full HP already" in camp.ash.reads()


def test_the_gm_sees_first_aid_before_choosing_the_hp(camp):
    def help():
        return next(field.help for field in camp.gm.option("Rest").fields if field.name == "hp")

    assert "healer" not in [field.name for field in camp.gm.option("Rest").fields]
    camp.gm.take("Roll First Aid", dice=[12])
    camp.bea.check(skill="first-aid", dice=[4])
    assert help() == "First Aid: Ash rolled 15 and Bea rolled 7."
    camp.gm.rest(camp.ash, hp=3)
    assert help().startswith("Nobody has rolled")


def test_an_enemy_at_0_hp_is_down_only_once_it_cannot_act(fight):
    fight.gm.adjust(fight.orc, hp=0, reason="A sword")
    assert fight.ash.card_of(fight.orc).pools[0].band == "Dying"
    fight.gm.adjust(fight.orc, stamina=0, reason="Time")
    assert fight.ash.card_of(fight.orc).pools[0].band == "Down"
