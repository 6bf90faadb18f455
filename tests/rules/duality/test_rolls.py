import pytest

from rules.common.lines import percent
from rules.problems import Forbidden
from tests.rules.common.playing import Table
from tests.rules.duality.conftest import DUALITY, LOCKSMITH


@pytest.mark.parametrize(
    ("world", "margin", "winners"),
    [
        ("waking", 0, [1, 2, 3, 4]),
        ("waking", 2, [1, 2]),
        ("dreaming", 0, [6, 7, 8]),
        ("dreaming", 2, [8]),
        ("dreaming", -1, [5, 6, 7, 8]),
        ("dreaming", 3, []),
    ],
)
def test_a_base_of_five_in_each_world(table, world, margin, winners):
    table.gm.travel(table.ash, world=world)
    scene = table.scene
    for face in range(1, 9):
        table.scene = scene
        assert table.ash.by_gm.roll(focus="Body", margin=margin, dice=[face])["success"] == (face in winners)


def test_everyone_starts_awake_and_travels_alone(table):
    table.gm.travel(table.ash, world="Dreaming")
    assert [place.card.look for place in table.bea.board().places] == ["dreaming", "waking"]


def test_a_success_closes_itself(table):
    assert table.ash.roll(focus="ego", dice=[2]) == {"die": 2, "success": True, "open": False}
    assert (table.waiting, table.ash.acting) == ([], False)
    with table.refuses("no open roll"):
        table.ash.tip()


def test_a_failure_stays_open_until_it_is_tipped_if_only_by_nothing(table):
    table.ash.roll(focus="ego", dice=[3])
    assert (table.waiting, table.ash.acting) == (["Ash"], True)
    with table.refuses(table.ash.option("Roll body").reason):
        table.ash.roll(focus="body", dice=[1])
    assert table.ash.take("Let it stand") == {"die": 3, "success": False, "open": False}


def test_the_keymaster_asks_with_all_the_terms_in_one_post(table):
    table.gm.ask(table.ash, focus="wits", margin=1, against=2, situational=1)
    assert table.waiting == ["Ash"]
    assert table.ash.take("Roll wits", dice=[4])["die"] == 6
    assert table.ash.take("Spend 1 to succeed")["success"]


def test_a_request_is_answered_with_its_own_focus_or_withdrawn(table):
    table.gm.ask(table.ash, focus="ego")
    with table.refuses("asked Ash to roll ego"):
        table.ash.roll(focus="wits", dice=[4])
    table.gm.withdraw(table.ash)
    assert table.waiting == []


def test_a_player_cannot_wave_away_the_keymasters_terms(table):
    table.gm.ask(table.ash, focus="wits", against=3)
    assert table.ash.roll(against=0, dice=[4])["die"] == 7


@pytest.mark.parametrize("field", ["margin", "against", "situational"])
def test_only_the_keymaster_sets_the_terms(table, field):
    with pytest.raises(Forbidden):
        table.ash.roll(focus="ego", dice=[4], **{field: 1})


def test_a_focus_must_be_on_the_sheet(table):
    with table.refuses("ego, body or wits"):
        table.ash.roll(focus="luck", dice=[4])


def test_travelling_does_not_turn_an_open_roll_around(table):
    table.ash.roll(focus="ego", dice=[6])
    table.gm.travel(table.ash, world="dreaming")
    assert not table.ash.tip()["success"]


def test_the_sheet_and_the_encounter_must_agree_on_the_die():
    table = Table(DUALITY, LOCKSMITH, die=12)
    with table.refuses("must agree"):
        table.join("Ash")
    assert table.join("Bea", die=12).roll(focus="ego", dice=[12])["die"] == 12


def test_ending_a_turn_is_a_plain_post_that_is_not_offered(table):
    table.ash.roll(focus="ego", dice=[6])
    table.ash.end_turn()
    assert table.waiting == ["Ash"]
    assert "end_turn" not in [option.intent.do for option in table.ash.options()]


def test_an_npcs_bases_and_interests_are_secret():
    def seen(base, uses):
        table = Table(DUALITY, LOCKSMITH)
        ash = table.join("Ash")
        moth = table.join("Moth", "foes", focuses={"ego": base, "body": 5, "wits": 5}, interests={"lamps": uses})
        moth.roll(focus="ego", dice=[8])
        views = [ash.lines(), ash.board()]
        moth.tip(interest="lamps")
        return [*views, ash.lines(), ash.board()]

    assert seen(2, 1) == seen(6, 4)


@pytest.mark.parametrize("world", ["waking", "dreaming"])
def test_the_odds_match_playing_every_face(table, world):
    table.gm.travel(table.ash, world=world)
    table.gm.ask(table.ash, focus="body", margin=1, against=2, situational=3)
    odds, scene, bare, tipped = table.ash.option("Roll body").odds, table.scene, 0, 0
    for face in range(1, 9):
        table.scene = scene
        bare += (success := table.ash.roll(dice=[face])["success"])
        tipped += success or table.ash.tip(situational=3)["success"]
    assert odds == f"{percent(bare / 8)} to succeed, {percent(tipped / 8)} with the situational Tippers"
