import random
from collections import Counter

import pytest

from combat.analysis.fairness import judge


def counts(sample):
    return {fall["faces"]: fall["count"] for fall in sample["falls"] if fall["count"]}


def test_entered_dice_are_kept_apart(table):
    table.ash.step("strike", table.orc, dice=[7, 7])
    table.bea.step("free_roll", notation="3d6")
    luck = table.gm.ok("get", "recap/dice/")
    assert [(each["name"], counts(each)) for each in luck["entered"]["by_size"]] == [("d10", {"7": 2})]
    assert [(each["name"], each["count"]) for each in luck["rolled"]["by_person"]] == [("birch", 3)]
    assert "too few dice" in luck["rolled"]["verdict"]


def test_a_secret_roll_counts_for_its_roller_and_the_gm(table):
    table.ash.step("free_roll", notation="4d6", secret=True)
    seen = [person.ok("get", "recap/dice/")["rolled"]["count"] for person in (table.ash, table.gm, table.bea)]
    assert seen == [4, 4, 0]


def test_undone_dice_do_not_count(table):
    table.ash.step("strike", table.orc)
    table.gm.step("undo")
    assert "No dice have fallen" in table.ash.page("recap/dice/")


def test_a_large_die_is_charted_in_runs(table):
    table.ash.step("free_roll", notation="2d1000+1d1", dice=[1, 1000, 1])
    assert [counts(each) for each in table.ash.ok("get", "recap/dice/")["entered"]["by_size"]] == [
        {"1–50": 1, "951–1000": 1}
    ]


def test_loaded_dice_are_called_out():
    fairness = judge({"alder": {6: {6: 30, 5: 10}}, "birch": {8: dict.fromkeys(range(1, 9), 6)}})
    assert "hard to put down to luck" in fairness.verdict
    assert [each.verdict.split(":")[0] for each in fairness.by_person] == ["Running high", "As fair dice fall."]


def test_a_die_with_a_fair_average_can_still_be_uneven():
    assert judge({"alder": {6: {1: 30, 6: 30}}}).by_size[0].verdict.startswith("Uneven")


def test_unevenness_agrees_with_the_chi_squared_table():
    # Chi-squared is 11.2 on 5 degrees of freedom, whose tail is 0.0476; it is doubled as the worse of two tests.
    sample = judge({"alder": {6: {1: 28, 2: 16, 3: 12, 4: 20, 5: 16, 6: 28}}}).by_size[0]
    assert sample.chance == pytest.approx(2 * 0.0476, abs=0.003)


def test_fair_dice_are_seldom_called_unusual():
    dice = random.Random(1)

    def pile():
        return {sides: Counter(dice.randint(1, sides) for _ in range(30)) for sides in (6, 8, 10)}

    verdicts = [judge({name: pile() for name in "abcd"}).verdict for _ in range(300)]
    assert 3 <= sum("Fair dice do as much" in verdict for verdict in verdicts) <= 22
