import msgspec
import pytest

from rules.aimhack.examples import PERKS
from tests.rules.aimhack.conftest import fighting


def with_perk(name):
    return fighting(ash={"perks": [msgspec.to_builtins(PERKS[name])]})


def test_reckless_abandon_needs_less_than_half_hp():
    fight = with_perk("Reckless Abandon")
    for hp, total in (7, 10), (6, 11):
        fight.gm.adjust(fight.ash, hp=hp, reason="A fall")
        assert fight.ash.check(skill="perception", dice=[10])["total"] == total


def test_calm_under_pressure_helps_in_a_fight_but_not_martial_or_magic():
    fight = with_perk("Calm Under Pressure")
    assert [fight.ash.check(skill=name, dice=[10])["total"] for name in ("perception", "martial", "magic")] == [
        12,
        17,
        15,
    ]
    fight.gm.end_fight()
    assert fight.ash.check(skill="perception", dice=[10])["total"] == 10


def test_seize_the_advantage_is_ticked_for_one_attack():
    fight = with_perk("Seize the Advantage")
    ticks = [choice.value for choice in fight.ash.option("Sword").fields[-1].choices]
    assert fight.ash.attack(fight.orc, weapon="Sword", perks=ticks, dice=[2])["total"] == 13
    assert fight.ash.attack(fight.orc, weapon="Sword", dice=[2])["total"] == 9
    with fight.refuses("to tick for this roll"):
        fight.ash.check(skill="stealth", perks=ticks, dice=[2])


@pytest.mark.parametrize(
    ("skill", "facing", "total"),
    [("intimidate", "humanoid", 12), ("diplomacy", "humanoid", 8), ("intimidate", "non-humanoid", 8)],
)
def test_happy_misanthrope_cuts_both_ways(skill, facing, total):
    ash = with_perk("Happy Misanthrope").ash
    assert ash.check(skill=skill, perks=[f"Happy Misanthrope: facing a {facing}"], dice=[10])["total"] == total


def test_momentum_counts_two_melee_hits_until_the_next_turn():
    fight = with_perk("Momentum")
    for weapon, defence in ("Spark", 13), ("Sword", 14), ("Sword", 15), ("Sword", 15):
        fight.ash.take(weapon, dice=[15, 1])
        assert f"Dex {defence}" in fight.ash.card_of(fight.ash).facts[0]
    fight.ash.end_turn()
    assert not fight.orc.attack(fight.ash, weapon="Sword", dice=[8])["success"]
    fight.ash.end_turn()
    assert fight.orc.attack(fight.ash, weapon="Sword", dice=[8, 1])["success"]


@pytest.mark.parametrize("name", ["Burning the Candle at Both Ends", "Glimpse of Infinity"])
def test_a_perk_with_no_bonus_is_a_reminder_on_the_card(name):
    ash = with_perk(name).ash
    assert f"Perks: {name}" in ash.card_of(ash).facts


def test_a_bonus_can_be_tied_to_one_weapon():
    fight = fighting(ash={"perks": [{"name": "Heirloom", "bonuses": [{"on": "skill", "skill": "Martial (Sword)"}]}]})
    assert fight.ash.take("Sword", dice=[2])["total"] == 10
    assert fight.ash.take("Spark", dice=[2])["total"] == 7
