"""Requests that queue, and rolls that nobody asked for."""

from rules.storage import codec_of
from tests.rules.duality.conftest import DUALITY


def test_a_second_request_waits_behind_the_first_with_its_own_terms(table):
    table.gm.ask(table.ash, focus="wits", against=1)
    table.gm.ask(table.ash, focus="wits", against=3)
    assert table.ash.take("Roll wits", dice=[1])["die"] == 2
    assert table.waiting == ["Ash"]
    assert table.ash.take("Roll wits", dice=[1])["die"] == 4
    assert table.waiting == []


def test_requests_for_different_focuses_are_answered_in_any_order(table):
    table.gm.ask(table.ash, focus="ego")
    table.gm.ask(table.ash, focus="wits")
    assert table.bea.card_of(table.ash).marks[-1].label == "To roll ego and wits"
    table.ash.take("Roll wits", dice=[1])
    assert [option.label for option in table.ash.options()] == ["Roll ego"]


def test_one_focus_or_every_request_is_withdrawn(table):
    for focus in ("ego", "body", "wits"):
        table.gm.ask(table.ash, focus=focus)
    table.gm.withdraw(table.ash, focus="Ego")
    assert [request.focus for request in table.ash.requests] == ["body", "wits"]
    table.gm.withdraw(table.ash)
    assert table.waiting == []


def test_the_queue_has_an_end(table):
    for _ in range(10):
        table.gm.ask(table.ash, focus="ego")
    with table.refuses("10 rolls to make"):
        table.gm.ask(table.ash, focus="ego")


def test_a_state_stored_with_one_request_still_holds_it():
    stored = (
        '{"settings":{},"combatants":{"a":{"id":"a","name":"Ash","side":"heroes","sheet":"s",'
        '"asked":{"focus":"ego","margin":1}}}}'
    )
    (request,) = codec_of(DUALITY.fights).states.decode(stored).combatants["a"].requests
    assert (request.focus, request.margin) == ("ego", 1)


def test_the_keymaster_can_tip_an_unasked_success_once(table):
    table.ash.roll(focus="ego", dice=[2])
    assert table.gm.option("Tip Ash's die, or pass").detail.startswith("ego fell on 2, and must be under 3.")
    assert table.gm.hinder(table.ash, against=1, situational=1) == {"die": 3, "success": False, "open": True}
    with table.refuses("no die waiting"):
        table.gm.hinder(table.ash, against=1)
    assert table.ash.take("Spend 1 to succeed")["success"]


def test_the_keymaster_can_give_an_unasked_roll_a_margin(table):
    table.ash.roll(focus="body", dice=[4])
    assert not table.gm.hinder(table.ash, margin=1)["success"]
    assert "needing under 4. Margin 1." in table.bea.reads()


def test_tipping_quickly_does_not_get_ahead_of_the_keymaster(table):
    table.gm.reward(table.ash, tippers=1)
    table.ash.roll(focus="ego", dice=[4])
    table.ash.tip(interest="locks", rewards=1)
    assert table.gm.allow(table.ash)["success"]
    assert table.gm.hinder(table.ash, against=1)["die"] == 5
    assert "Ash gets back 1 use of locks and 1 reward." in table.bea.reads()
    assert (table.ash.rewards, table.ash.interests["locks"], table.waiting) == (1, 2, ["Ash"])
    assert table.ash.take("Spend 3 to succeed") == {"die": 2, "success": True, "open": False}


def test_passing_leaves_an_unasked_roll_as_the_player_left_it(table):
    table.gm.reward(table.ash, tippers=1)
    table.ash.roll(focus="ego", dice=[3])
    table.ash.tip(rewards=1)
    assert table.gm.take("Tip Ash's die, or pass") == {"die": 2, "success": True, "open": False}
    assert table.ash.rewards == 0
    assert "hinder" not in [option.intent.do for option in table.gm.options()]


def test_the_say_ends_with_the_next_roll(table):
    table.ash.roll(focus="ego", dice=[1])
    table.gm.ask(table.ash, focus="ego")
    table.ash.roll(dice=[1])
    with table.refuses("no die waiting"):
        table.gm.hinder(table.ash, against=3)
