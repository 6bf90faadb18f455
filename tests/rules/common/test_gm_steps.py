import pytest

from rules.problems import Forbidden


def test_an_adjustment_is_logged_with_its_reason(table):
    table.gm.adjust(table.ash, hp=3, reason="A trap")
    assert table.ash.hp == 3
    assert table.bea.reads() == "The GM sets Ash's HP to 3: A trap"


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"hp": -1}, "below 0"),
        ({"hp": 15}, "at most 14"),
        ({"hp": 3, "stamina": 11}, "at most 10"),
        ({"ip": 1}, "has no ip"),
        ({"condition": "slow"}, "no condition"),
        ({}, "Say what to change"),
    ],
)
def test_a_bad_adjustment_changes_nothing(table, fields, words):
    with table.refuses(words):
        table.gm.adjust(table.ash, **{"reason": "A trap", **fields})


def test_a_player_neither_adjusts_nor_acts_for_another(table):
    with pytest.raises(Forbidden):
        table.ash.adjust(table.ash, hp=14, reason="I feel fine")
    with pytest.raises(Forbidden):
        table.ash.end_turn(actor="bea")


def test_a_fight_starts_and_ends_once(table):
    with table.refuses("already on"):
        table.gm.start_fight()
    table.gm.end_fight()
    assert (table.state.round, table.waiting) == (0, [])
    with table.refuses("No fight"):
        table.gm.end_fight()


def test_a_newer_sheet_waits_for_the_fight_to_end(table):
    with table.refuses("between fights"):
        table.ash.refit(levels=[{}])


def test_objectives_are_set_met_and_dropped(table):
    table.gm.objective(objective="Hold the bridge")
    table.gm.objective(objective="Hold the bridge", status="done")
    assert table.ash.board().objectives == (("Hold the bridge", True),)
    table.gm.objective(objective="Hold the bridge", status="removed")
    assert table.ash.board().objectives == ()
