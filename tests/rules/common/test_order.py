from tests.rules.common.conftest import fell, revive, started


def end_turns(*seats):
    for seat in seats:
        seat.end_turn()


def test_sides_alternate_and_post_in_any_order(table):
    end_turns(table.bea, table.ash)
    assert table.waiting == ["Orc", "Imp"]
    end_turns(table.imp, table.orc)
    assert (table.state.round, table.waiting) == (2, ["Ash", "Bea"])


def test_nobody_goes_early_or_twice(table):
    table.ash.end_turn()
    with table.refuses("has had a turn"):
        table.ash.end_turn()
    with table.refuses("not Orc's turn"):
        table.orc.end_turn()


def test_the_gm_may_send_another_side_first(table):
    table.gm.end_fight()
    table.gm.start_fight(first="Foes")
    assert table.waiting == ["Orc", "Imp"]


def test_fixed_order_is_joining_order_until_the_gm_rearranges_it():
    table = started(order="fixed")
    table.ash.end_turn()
    assert table.waiting == ["Orc"]
    table.gm.rearrange(table.imp)
    end_turns(table.imp, table.orc, table.bea)
    assert (table.state.round, table.waiting) == (2, ["Imp"])


def test_free_order_holds_nobody_back_and_still_counts_rounds():
    table = started(order="free")
    end_turns(table.imp, table.imp, table.ash, table.orc)
    assert (table.state.round, table.waiting) == (1, ["Bea"])
    table.bea.end_turn()
    assert table.state.round == 2


def test_a_third_side_goes_last(table):
    table.join("Wolf", "beasts")
    end_turns(table.ash, table.bea, table.orc, table.imp)
    assert (table.state.round, table.waiting) == (1, ["Wolf"])


def test_a_late_joiner_acts_this_round_unless_its_side_is_done(table):
    end_turns(table.ash, table.bea)
    table.join("Cy")
    table.join("Rat", "FOES")
    assert table.waiting == ["Orc", "Imp", "Rat"]
    end_turns(table.orc, table.imp, table.rat)
    assert table.waiting == ["Ash", "Bea", "Cy"]


def test_the_turn_passes_when_the_last_one_awaited_falls_or_leaves(table):
    table.ash.end_turn()
    fell(table, table.bea)
    table.orc.end_turn()
    table.imp.leave()
    assert (table.state.round, table.waiting) == (2, ["Ash"])


def test_one_revived_before_its_side_is_done_gets_its_turn(table):
    fell(table, table.ash)
    revive(table, table.ash)
    assert table.waiting == ["Ash", "Bea"]


def test_one_revived_after_its_turn_gets_no_other(table):
    table.ash.end_turn()
    fell(table, table.ash)
    revive(table, table.ash)
    assert table.waiting == ["Bea"]


def test_one_revived_after_its_side_is_done_waits_for_the_next_round(table):
    fell(table, table.ash)
    table.bea.end_turn()
    revive(table, table.ash)
    end_turns(table.orc, table.imp)
    assert (table.state.round, table.waiting) == (2, ["Ash", "Bea"])


def test_rounds_stop_while_everyone_is_down(table):
    fell(table, table.ash, table.bea, table.orc, table.imp)
    assert (table.state.round, table.waiting) == (1, [])
    revive(table, table.orc)
    assert table.waiting == ["Orc"]


def test_a_turncoat_keeps_the_turn_it_has_had(table):
    table.ash.end_turn()
    table.gm.change_side(table.ash, side="foes")
    table.bea.end_turn()
    assert table.waiting == ["Orc", "Imp"]


def test_the_order_changes_only_between_turns(table):
    table.ash.check(skill="stealth", dice=[5])
    with table.refuses("middle of a turn"):
        table.gm.configure(settings={"order": "free"})
    table.ash.end_turn()
    table.gm.configure(settings={"order": "free"})
    assert table.waiting == ["Orc", "Bea", "Imp"]
