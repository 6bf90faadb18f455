import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from combat.models import Encounter


def state(table):
    return Encounter.objects.get(id=table.id).state


def test_undo_walks_back_through_the_log_and_keeps_the_rolls_in_view(table):
    before = state(table)
    table.ash.step("strike", table.orc, dice=[7, 3])
    table.ash.step("guard", dice=[5, 1])
    table.ash.step("post", text="Oops", talk=True)
    table.gm.step("undo")
    table.gm.step("undo")
    assert state(table) == before
    assert [step["do"] for step in table.bea.log() if step["undone"]] == ["strike", "guard"]
    assert "<s>" in table.bea.page()


def test_undo_names_its_step_so_that_a_newer_one_is_not_lost(table):
    seen = table.ash.step("guard", dice=[5, 1])["seq"]
    table.bea.step("guard", dice=[5, 1])
    assert "not the latest" in table.gm.refused("undo", seq=seen)


def test_everything_can_be_undone_and_then_nothing(table):
    for _ in range(5):
        table.gm.step("undo")
    assert table.ash.sees()["combatants"] == []
    assert "nothing to take back" in table.gm.refused("undo")
    assert "no character here" in table.ash.page()


def test_a_whole_post_is_undone_from_the_page(table):
    before = state(table)
    table.ash.step("strike", table.orc, dice=[7, 3])
    last = table.ash.step("end_turn", text="Wrong thread")
    table.gm.browser.post(table.url + "mend/", {"do": "post", "seq": last["seq"]})
    assert state(table) == before


def test_a_whole_post_is_not_undone_over_someone_elses_step(table):
    table.ash.step("strike", table.orc, dice=[7, 3])
    table.bea.step("guard", dice=[5, 1])
    table.ash.step("end_turn")
    assert "Someone else" in table.gm.refused("undo", post=True)


def test_a_turn_that_is_reopened_goes_on_in_its_post(table):
    first = table.ash.step("strike", table.orc, dice=[7, 3])
    table.ash.step("end_turn")
    table.gm.step("undo")
    assert table.ash.step("guard", dice=[1, 1])["post"] == first["post"]


def test_same_dice_other_target(table):
    slip = table.ash.step("strike", table.orc)
    table.ash.step("end_turn", text="At the imp!")
    amount = table.gm.combatant(table.orc)["incoming"][0]["amount"]
    assert "Same dice, other target" in table.gm.page("mend/")
    table.gm.ok("post", "retarget/", {"seq": slip["seq"], "targets": [table.imp]})
    assert table.gm.combatant(table.orc)["incoming"] == []
    assert table.gm.combatant(table.imp)["incoming"][0]["amount"] == amount
    assert [(step["text"], step["source"]) for step in table.bea.log()[-2:]] == [("", "rolled"), ("At the imp!", None)]


def test_a_request_for_an_undo_waits_on_the_gm_until_it_is_answered(table):
    table.ash.step("guard", dice=[1, 1])
    table.ash.browser.post(table.url + "mend/", {"do": "ask", "text": "I meant Strike"})
    assert "alder asks for an undo" in table.gm.page()
    assert "request for an undo" in table.gm.browser.get("/").text
    assert table.ash.send("delete", "undo-request/").status_code == 403
    table.gm.ok("delete", "undo-request/")
    assert "alder asks for an undo" not in table.gm.page()


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(picks=st.lists(st.integers(0, 999), min_size=3, max_size=10))
def test_undo_restores_exactly_after_any_legal_play(table, picks):
    states = []
    for pick in picks:
        waiting = table.gm.sees()["waiting_on"]
        offers = table.gm.ok("get", f"options/?actor={waiting[pick % len(waiting)]}")["results"]
        steps = [offer["step"] for offer in offers if not offer["reason"] and offer["step"]["do"] != "post"]
        states.append(state(table))
        table.gm.ok("post", "steps/", steps[pick % len(steps)])
    for earlier in reversed(states):
        table.gm.step("undo")
        assert state(table) == earlier


@pytest.mark.parametrize("ends_the_round", [False, True])
def test_a_turn_that_was_undone_is_not_taken_for_the_last_one(table, ends_the_round):
    table.ash.step("strike", table.orc, dice=[7, 3])
    for person in (table.ash, table.bea):
        person.step("end_turn")
    if ends_the_round:
        table.gm.step("end_turn", actor=table.imp)
    table.gm.step("end_turn", actor=table.orc)
    table.gm.step("undo")
    assert "Since your last turn" not in table.gm.page(f"?as={table.orc}")
