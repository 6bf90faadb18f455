import pytest

from rules.problems import Refusal
from tests.rules.common.conftest import started


def test_a_hidden_combatant_is_off_the_board_and_out_of_the_log_until_revealed(table):
    before = table.ash.board()
    ghost = table.join("Ghost", "foes", hidden=True)
    assert (table.ash.lines(), table.ash.board()) == ([], before)
    table.gm.reveal(ghost)
    assert table.ash.reads() == "Ghost appears."


def test_naming_a_hidden_combatant_is_refused_like_naming_nobody(table):
    table.join("Ghost", "foes", hidden=True)
    refusals = []
    for id in "ghost", "nobody":
        with pytest.raises(Refusal) as caught:
            table.ash.post(to=[id])
        refusals.append(caught.value.problems)
    assert refusals[0] == refusals[1]


def test_everyone_sees_a_combatant_slip_away(table):
    table.gm.hide(table.orc)
    assert table.ash.reads() == "Orc slips out of sight."
    assert "Orc" not in [place.name for place in table.ash.board().places]


def test_a_whisper_is_for_its_speaker_its_listeners_and_the_gm(table):
    cy = table.join("Cy")
    table.ash.post(to=["bea"])
    assert [seat.reads() for seat in (table.ash, table.bea, table.gm, cy)] == ["Whispered to Bea."] * 3 + [""]


def test_the_gms_secret_roll_is_for_the_gm_alone(table):
    assert table.gm.free_roll(notation="d20 + 2", secret=True, dice=[7]) == {"total": 9}
    assert table.ash.lines() == []


@pytest.mark.parametrize(("enemy_hp", "shown"), [("exact", [(7, "")]), ("band", [(None, "Bloodied")]), ("none", [])])
def test_enemy_hp_is_exact_a_band_or_nothing(enemy_hp, shown):
    table = started(enemy_hp=enemy_hp)
    table.gm.adjust(table.orc, hp=7, reason="A rockfall")
    assert [(pool.value, pool.band) for pool in table.ash.card_of(table.orc).pools] == shown
    assert ("7" in table.ash.reads()) == (enemy_hp == "exact")
