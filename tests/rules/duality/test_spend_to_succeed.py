"""“Spend 3 to succeed” spends 3 and succeeds, whatever is answered beneath it."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.common.menu import fill_in
from rules.problems import Refusal
from tests.rules.common.playing import Table
from tests.rules.duality.conftest import DUALITY, LOCKSMITH

FEW = st.integers(0, 3)


def tippers_held(seat):
    return seat.rewards + sum(seat.interests.values())


def can_succeed(table, situational):
    """Found by spending all that can be spent, with each Interest in turn."""
    scene, ash = table.scene, table.ash
    interests = [{}, *({"interest": name, "uses": left} for name, left in ash.interests.items() if left)]
    most = {"situational": situational, "rewards": ash.rewards}
    outcomes = []
    for interest in interests:
        outcomes.append(ash.by_gm.tip(**most, **interest)["success"])
        table.scene = scene
    return any(outcomes)


@given(
    die=st.sampled_from([8, 12]),
    world=st.sampled_from(["waking", "dreaming"]),
    face=st.integers(1, 8),
    terms=st.fixed_dictionaries({"margin": st.integers(-1, 3), "against": FEW, "situational": FEW}),
    allowed=st.sets(st.sampled_from(["locks", "maps"])),
    uses=st.fixed_dictionaries({"locks": FEW, "maps": FEW}),
    rewards=st.integers(0, 5),
)
def test_the_button_does_what_it_says_for_every_answer(die, world, face, terms, allowed, uses, rewards):
    table = Table(DUALITY, LOCKSMITH, die=die)
    ash = table.join("Ash", die=die, interests=uses)
    table.gm.travel(ash, world=world)
    table.gm.adjust(ash, pool="rewards", value=rewards, reason="Banked")
    table.gm.ask(ash, focus="body", interests=sorted(allowed), **terms)
    fallen = ash.roll(dice=[face])
    if fallen["success"]:
        return
    said, option, scene, held = ash.reads(), ash.options()[0], table.scene, tippers_held(ash)
    assert (not option.reason) == ("may tip the die" in said) == can_succeed(table, terms["situational"])
    if option.reason:
        return
    needed = int(option.label.split()[1])
    for way, most in product(option.fields[0].choices, (None, 0, 1, 2, 9)):
        table.scene = scene
        try:
            outcome = table.play(fill_in(option.intent, [("interest", way.value), ("uses", most)]), ash.viewer)
        except Refusal:
            assert way.value and most in (0, 1, 2), "Only holding uses back can leave too few."
            continue
        if outcome["open"]:
            assert tippers_held(ash) == held
            outcome = table.gm.allow(ash)
        assert outcome["success"]
        assert outcome["die"] == (6 + terms["margin"] if world == "dreaming" else 4 - terms["margin"])
        assert abs(outcome["die"] - fallen["die"]) == needed
        assert held - tippers_held(ash) == max(needed - terms["situational"], 0)
        assert most is not None or f"with {way.label}." in ash.reads()


@pytest.mark.parametrize(("interest", "left"), [("", (0, 2)), ("locks", (2, 0))])
def test_changing_the_interest_changes_the_rewards_to_match(table, interest, left):
    table.gm.reward(table.ash, tippers=3)
    table.gm.ask(table.ash, focus="ego", interests=["locks"])
    table.ash.roll(dice=[5])
    intent = fill_in(table.ash.option("Spend 3 to succeed").intent, [("interest", interest), ("uses", 2)])
    assert table.play(intent, table.ash.viewer)["success"]
    assert (table.ash.rewards, table.ash.interests["locks"]) == left


def test_nothing_is_spent_where_no_face_succeeds(table):
    table.gm.reward(table.ash, tippers=3)
    table.ash.by_gm.roll(focus="ego", margin=2, dice=[1])
    assert "no face of the die can succeed" in table.bea.reads()
    with table.refuses("No face"):
        table.ash.tip(to_succeed=True)


def test_a_price_that_has_changed_is_refused_with_the_new_one(table):
    table.gm.reward(table.ash, tippers=3)
    table.gm.reward(table.ash, tippers=2)
    table.ash.roll(focus="ego", dice=[3])
    drawn = table.ash.option("Spend 1 to succeed").intent
    table.gm.hinder(table.ash, against=3)
    with table.refuses("now takes 4 Tippers to succeed, not 1"):
        table.play(drawn, table.ash.viewer)
    assert table.ash.rewards == 5
    assert table.play(table.ash.option("Spend 4 to succeed").intent, table.ash.viewer)["success"]
    assert table.ash.rewards == 1
