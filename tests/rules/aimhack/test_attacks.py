import pytest

from rules.common.lines import percent
from tests.rules.aimhack.conftest import fighting

SWORD = {"skill": "martial", "speciality": "sword", "against": "dexterity", "damage": "1d6+1"}


def test_an_attack_that_ties_the_defence_misses(fight):
    assert fight.orc.attack(fight.ash, spell="Spark", dice=[8]) == {"total": 13, "success": False}
    assert fight.ash.hp == 14


def test_a_hit_lands_at_once(fight):
    fight.ash.attack(fight.bea, **SWORD, dice=[11, 2])
    assert [line.text for line in fight.bea.lines()] == [
        "Ash attacks Bea with Martial (Sword): 18 against Dexterity defence 13, a hit.",
        "Bea takes 3 damage from Ash's Martial (Sword). Now at 11 HP.",
    ]


def test_the_attacker_names_the_attribute_that_defends(fight):
    assert not fight.orc.attack(fight.ash, weapon="sword", against="Strength", dice=[7])["success"]
    with fight.refuses("attribute that defends"):
        fight.orc.attack(fight.ash, weapon="sword", against="charm", dice=[7])


def test_a_ranged_style_adds_dexterity():
    fight = fighting(ash={"skills": [{"name": "martial", "speciality": "bow", "attribute": "dexterity", "rank": 2}]})
    assert fight.ash.attack(fight.orc, **SWORD | {"speciality": "bow"}, dice=[5])["total"] == 10


@pytest.mark.parametrize(("damage", "faces", "hp"), [(4, [], 10), ("2D4", [1, 2], 11), ("1d4-3", [1], 14), (99, [], 0)])
def test_damage_is_a_number_or_dice_and_hp_stops_at_zero(fight, damage, faces, hp):
    fight.orc.attack(fight.ash, weapon="Sword", damage=damage, dice=[15, *faces])
    assert fight.ash.hp == hp


def test_naturals_hit_and_miss_anything():
    fight = fighting(orc={"attributes": {"strength": 50, "dexterity": 50}})
    assert fight.ash.attack(fight.orc, weapon="Sword", dice=[20, 1])["success"]
    assert not fight.orc.attack(fight.ash, weapon="Sword", dice=[1])["success"]


def test_weapons_and_spells_are_one_tap(fight):
    fight.ash.take("Sword", dice=[15, 3])
    fight.ash.take("Spark", dice=[15, 2])
    assert fight.orc.hp == 14 - 4 - 2


def test_casting_takes_a_prepared_spell_and_a_trained_school(fight):
    with fight.refuses(fight.ash.option("Frost").reason):
        fight.ash.check(spell="frost", dice=[10])
    with fight.refuses(r"must train in Magic \(Divination\)"):
        fight.ash.attack(fight.orc, **SWORD | {"skill": "magic", "speciality": "divination"}, dice=[10, 1])
    assert fight.ash.take("Glow", dice=[10])["total"] == 15


def test_an_attack_waits_for_its_turn_and_for_a_fight(camp):
    with camp.refuses("No fight is on"):
        camp.ash.attack(camp.orc, **SWORD, dice=[2])
    fight = fighting(order="sides")
    with fight.refuses(fight.orc.option("Sword").reason):
        fight.orc.attack(fight.ash, **SWORD, dice=[2])


def test_an_attack_has_one_target_other_than_the_attacker(fight):
    with fight.refuses("one target"):
        fight.orc.attack(fight.ash, fight.bea, **SWORD, dice=[2])
    with fight.refuses("other than the attacker"):
        fight.orc.attack(fight.orc, **SWORD, dice=[2])


@pytest.mark.parametrize("faces", [[15], [15, 3, 3], [15, 7]])
def test_a_hit_on_a_known_defence_needs_exactly_its_damage_faces(fight, faces):
    with fight.refuses("Too few|Too many|has no 7"):
        fight.orc.attack(fight.ash, **SWORD, dice=faces)


def test_a_miss_ignores_its_damage_faces(fight):
    fight.orc.attack(fight.ash, **SWORD, dice=[2, 6])
    assert [face.value for face in fight.last.dice.faces] == [2]


def test_against_a_secret_defence_missing_faces_are_rolled(fight):
    fight.ash.attack(fight.orc, **SWORD, dice=[15])
    assert [face.source for face in fight.last.dice.faces] == ["entered", "rolled"]


def test_an_npcs_numbers_change_nothing_that_a_player_sees():
    def seen(score, hp):
        attributes = dict.fromkeys(("strength", "dexterity", "intelligence"), score)
        fight = fighting(orc={"attributes": attributes, "hp": hp, "stamina": hp})
        views = [fight.ash.options(), fight.ash.attack(fight.orc, **SWORD, dice=[15, 3]), fight.ash.lines()]
        fight.orc.attack(fight.ash, **SWORD, stamina=1, dice=[15, 3])
        views.append(fight.ash.lines())
        fight.orc.check(skill="stealth", dice=[9])
        return [*views, fight.ash.lines(), fight.ash.board()]

    assert seen(2, 40) == seen(6, 55)


def test_an_attack_from_hiding_is_felt_but_not_traced(fight):
    imp = fight.join("Imp", "foes", hidden=True)
    imp.attack(fight.ash, weapon="Sword", dice=[15, 3])
    assert "Ash takes 4 damage from Someone unseen" in fight.ash.reads()
    assert "Imp" not in fight.ash.reads()
    assert "Sword" not in fight.ash.reads()


def test_the_odds_match_playing_every_face(fight):
    odds, scene, hits = fight.orc.option("Sword").odds, fight.scene, 0
    for face in range(1, 21):
        fight.scene = scene
        hits += fight.orc.attack(fight.ash, weapon="Sword", damage=1, dice=[face])["success"]
    assert odds == f"{percent(hits / 20)} to hit Ash · 2–7 damage, 4.5 on average"


def test_a_typed_in_attack_shows_its_odds_against_the_defences_that_are_known(fight):
    target, skill, *_ = fight.orc.option("Other attack").fields
    assert target.choices[0].hint == "Strength 65%, Dexterity 70%, Intelligence 70%"
    assert skill.choices[0].hint == "d20+7, 60% to beat 15"
    assert fight.ash.option("Other attack").fields[0].choices[0].hint == ""


def test_an_npc_may_be_good_with_any_weapon_or_school():
    fight = fighting(orc={"skills": [{"name": "martial", "rank": 3}, {"name": "magic", "rank": 1}]})
    assert fight.orc.attack(fight.ash, weapon="Sword", damage=1, dice=[10])["total"] == 17
    assert fight.orc.attack(fight.ash, spell="Spark", damage=1, dice=[10])["total"] == 14
