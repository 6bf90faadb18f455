import pytest

from rules.common.lines import percent
from rules.problems import Forbidden
from tests.rules.aimhack.conftest import fighting, seated


def test_a_check_adds_rank_and_attribute_and_a_tie_fails(camp):
    assert camp.ash.check(skill="stealth", difficulty=12, dice=[7]) == {"total": 12, "success": False}
    assert camp.ash.check(skill="stealth", difficulty=12, dice=[8]) == {"total": 13, "success": True}
    assert camp.bea.reads() == "Ash rolls Stealth against difficulty 12: 13, a success. 8 + 2 rank + 3 Dexterity = 13"


@pytest.mark.parametrize(
    ("skill", "total"),
    [("perception", 10), ("First Aid", 13), ("FIRST_AID", 13), ("bluff", 10), ("strength", 14), ("martial/axe", 14)],
)
def test_an_untrained_roll_adds_only_its_attribute(camp, skill, total):
    assert camp.ash.check(skill=skill, dice=[10]) == {"total": total, "success": None}


@pytest.mark.parametrize("named", [{"skill": "Martial (Sword)"}, {"skill": "martial", "speciality": "SWORD"}])
def test_a_speciality_is_found_however_it_is_written(camp, named):
    assert camp.ash.check(**named, dice=[10])["total"] == 17


def test_with_two_weapons_the_roll_must_say_which():
    camp = seated(ash={"skills": [{"name": "martial", "speciality": style} for style in ("bow", "axe")]})
    with camp.refuses(r"Martial \(Bow\) or Martial \(Axe\)"):
        camp.ash.check(skill="martial", dice=[10])


def test_a_misspelt_skill_is_refused(camp):
    with camp.refuses("“stelth” is not on Ash's sheet"):
        camp.ash.check(skill="stelth", dice=[10])


def test_naturals_decide_whatever_the_total_and_are_called_out(camp):
    assert not camp.ash.check(skill="stealth", difficulty=0, dice=[1])["success"]
    assert "natural 1" in camp.gm.reads()
    assert camp.ash.check(skill="stealth", difficulty=99, dice=[20])["success"]
    assert "natural 20" in camp.gm.reads()


def test_a_check_can_be_made_out_of_turn_without_starting_one():
    fight = fighting(order="fixed")
    fight.bea.check(skill="perception", dice=[10])
    assert not fight.bea.acting
    assert fight.waiting == ["Ash"]


def test_each_point_of_stamina_buys_two(camp):
    assert camp.ash.check(skill="perception", stamina=3, dice=[10])["total"] == 16
    assert camp.ash.stamina == 7
    with camp.refuses("only 7 Stamina"):
        camp.ash.check(skill="perception", stamina=8, dice=[10])


def test_the_gm_names_another_bonus_for_one_roll(camp):
    camp.gm.grant(camp.ash, bonus=1, stamina_bonus=5)
    assert camp.ash.check(skill="perception", stamina=1, dice=[10])["total"] == 16
    assert camp.ash.check(skill="perception", stamina=1, dice=[10])["total"] == 12
    assert camp.ash.by_gm.check(skill="perception", stamina=1, stamina_bonus=4, dice=[10])["total"] == 14


@pytest.mark.parametrize("field", ["bonus", "stamina_bonus"])
def test_a_player_cannot_name_a_bonus(camp, field):
    with pytest.raises(Forbidden):
        camp.ash.check(skill="perception", dice=[10], **{field: 9})


def test_the_page_waits_on_whoever_is_asked_until_they_roll(camp):
    camp.gm.ask(camp.ash, camp.bea, skill="stealth", difficulty=15)
    assert camp.waiting == ["Ash", "Bea"]
    assert camp.ash.take("Roll Stealth", dice=[11])["success"]
    camp.gm.withdraw(camp.bea)
    assert camp.waiting == []


def test_another_check_does_not_answer_the_gm(camp):
    camp.gm.ask(camp.ash, skill="stealth", difficulty=15)
    camp.ash.check(skill="perception", dice=[11])
    assert camp.waiting == ["Ash"]


def test_a_player_cannot_lower_the_difficulty_asked(camp):
    camp.gm.ask(camp.ash, skill="stealth", difficulty=15)
    with camp.refuses("sets its difficulty"):
        camp.ash.check(skill="stealth", difficulty=2, dice=[5])


def test_the_gm_may_ask_for_a_skill_that_the_sheet_lacks(camp):
    camp.gm.ask(camp.ash, skill="sailing", difficulty=10)
    assert camp.ash.take("Roll Sailing", dice=[11]) == {"total": 11, "success": True}


def test_a_secret_difficulty_changes_nothing_that_the_player_sees():
    def seen(difficulty):
        camp = seated()
        camp.gm.ask(camp.ash, skill="stealth", difficulty=difficulty, secret_difficulty=True)
        asked = camp.ash.lines(), camp.ash.options(), camp.ash.board()
        outcome = camp.ash.check(dice=[5])
        assert str(difficulty) in camp.gm.reads()
        return asked, outcome, camp.ash.lines()

    assert seen(17) == seen(31)


def test_a_secret_roll_is_for_its_player_and_the_gm(camp):
    camp.ash.check(skill="perception", secret=True, dice=[12])
    assert "12" in camp.ash.reads()
    assert "12" in camp.gm.reads()
    assert camp.bea.lines() == []


@pytest.mark.parametrize("difficulty", [0, 12, 19, 40])
@pytest.mark.parametrize("stamina", [0, 2])
def test_the_odds_match_playing_every_face(camp, difficulty, stamina):
    camp.gm.ask(camp.ash, skill="stealth", difficulty=difficulty)
    hint, scene, passes = camp.ash.option("Roll Stealth").fields[0].choices[stamina].hint, camp.scene, 0
    for face in range(1, 21):
        camp.scene = scene
        passes += camp.ash.check(stamina=stamina, dice=[face])["success"]
    assert hint == f"{percent(passes / 20)} to pass"


def test_a_check_with_no_difficulty_shows_its_odds_against_round_numbers(camp):
    assert camp.ash.option("Glow").odds == "75% to beat 10, 50% to beat 15, 25% to beat 20"
