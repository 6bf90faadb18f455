"""Untrained weapons, and the perks that the GM applies."""

import pytest

from rules.aimhack.outline import weapon_effect
from rules.aimhack.perks import CANDLE, GLIMPSE
from rules.storage import plain
from tests.rules.aimhack.conftest import fighting

NIMBLE = {"strength": 2, "dexterity": 5, "intelligence": 3}


@pytest.mark.parametrize(
    ("weapon", "ranged"),
    [
        ({"name": "Throwing knife"}, True),
        ({"name": "Old Crossbow"}, True),
        ({"name": "Rock", "attribute": "dexterity"}, True),
        ({"name": "Javelin", "attribute": "strength"}, False),
        *(({"name": name}, True) for name in ("Greatbow", "Blowdart", "Flintlock", "Blunderbuss", "Railgun", "Kunai")),
        *(
            ({"name": name}, False)
            for name in ("Elbow", "Rainbow blade", "Bow staff", "Shogun's katana", "Warlock rod")
        ),
    ],
)
def test_an_untrained_weapon_adds_dexterity_at_range_and_strength_in_melee(weapon, ranged):
    fight = fighting(ash={"attributes": NIMBLE, "weapons": [weapon]})
    total = fight.ash.attack(fight.orc, weapon=weapon["name"], dice=[15, 1])["total"]
    assert (total, fight.ash.hits) == ((20, 0) if ranged else (17, 1))
    sheet = fight.scene.sheets["ash"]
    assert f"d20+{total - 15}" in weapon_effect(sheet, sheet.weapons[0])


def test_anything_can_be_thrown():
    fight = fighting(ash={"attributes": NIMBLE})
    thrown = fight.ash.option("Other attack").fields[1].choices[-1].value
    assert fight.ash.attack(fight.orc, skill=thrown, against="dexterity", damage=1, dice=[15])["total"] == 20


def test_damage_is_read_as_people_type_it(fight):
    fight.ash.attack(fight.orc, weapon="Sword", damage="２ｄ６ + -1 slashing", dice=[15, 3, 3])
    assert fight.orc.hp == 9


def test_burning_the_candle_is_shown_before_an_attack_and_called_out_on_the_last_stamina():
    fight = fighting(ash={"perks": [plain(CANDLE)]})
    assert CANDLE.text in fight.ash.option("Sword").detail
    fight.ash.attack(fight.orc, weapon="Sword", stamina=9, dice=[10, 1])
    assert CANDLE.name not in fight.bea.reads()
    scene = fight.scene
    fight.ash.check(skill="stealth", stamina=1, dice=[10])
    assert CANDLE.name not in fight.bea.reads()
    fight.scene = scene
    fight.ash.attack(fight.orc, weapon="Sword", stamina=1, dice=[10, 1])
    assert CANDLE.text in fight.bea.reads()


def test_glimpse_of_infinity_is_called_out_on_a_natural_20_but_an_npcs_only_to_the_gm():
    fight = fighting(orc={"perks": [plain(GLIMPSE)]})
    fight.orc.check(skill="stealth", dice=[20])
    assert (GLIMPSE.text in fight.gm.reads(), GLIMPSE.name in fight.ash.reads()) == (True, False)


def test_a_perk_of_the_gms_own_is_shown_before_any_roll():
    fight = fighting(ash={"perks": [{"name": "Lucky", "text": "Reroll once a night."}]})
    for label in ("Sword", "Other attack", "Glow", "Make a check"):
        assert "Lucky: Reroll once a night." in fight.ash.option(label).detail
