"""Rehearsals set against chances that are worked out without the engine."""

from collections import Counter
from functools import cache
from itertools import product
from math import comb

import pytest

from rules.rehearsal.totals import estimate
from tests.rules.rehearsal.stages import AIMHACK, COMMAND, brawler, lined_up, rehearse


def high_roll(sides):
    rolls = Counter(map(max, product(range(1, sides + 1), repeat=2)))
    return {damage: count / sides**2 for damage, count in rolls.items()}


@cache
def duel(hp, die, other_hp, other_die):
    """The chance of the one who Strikes first. A Strike lands before its target can answer it."""
    return sum(
        chance * (1 if damage >= other_hp else 1 - duel(other_hp - damage, other_die, hp, die))
        for damage, chance in high_roll(die).items()
    )


def test_a_command_duel_falls_within_the_margin():
    found = rehearse(COMMAND, lined_up(COMMAND, [brawler("Ash", 20, die=6)], [brawler("Orc", 20, die=8)]))
    exact = duel(20, 6, 20, 8)
    assert 0.2 < exact < 0.8
    assert abs(found.party.chance - exact) <= found.party.margin < 0.035
    assert found.characters[0].knocked_out == found.losses / 1_000


def test_going_second_is_worth_what_it_should_be():
    scene = lined_up(COMMAND, [brawler("Ash", 12)], [brawler("Orc", 12)])
    found = rehearse(COMMAND, scene, enemies_first=True)
    assert abs(found.party.chance - (1 - duel(12, 6, 12, 6))) <= found.party.margin


def test_an_aimhack_duel_to_first_blood_falls_within_the_margin():
    fencer = {"hp": 1, "attributes": {"strength": 3, "dexterity": 3, "intelligence": 4}, "weapons": [{"name": "Foil"}]}
    found = rehearse(AIMHACK, lined_up(AIMHACK, [{"name": "Ash", **fencer}], [{"name": "Orc", **fencer}]))
    # A d20 + 3 must beat a defence of 13.
    hit = 10 / 20
    assert abs(found.party.chance - hit / (1 - (1 - hit) ** 2)) <= found.party.margin
    assert found.length.shares[1] == pytest.approx(1 - (1 - hit) ** 2, abs=0.04)


@pytest.mark.parametrize("chance", [0.02, 0.3, 0.5, 0.97])
def test_the_interval_holds_the_true_chance_19_times_in_20(chance):
    covered = sum(
        comb(400, wins) * chance**wins * (1 - chance) ** (400 - wins)
        for wins in range(401)
        if estimate(wins, 400).low <= chance <= estimate(wins, 400).high
    )
    assert covered == pytest.approx(0.95, abs=0.015)


def test_a_clean_sweep_still_has_a_margin():
    assert estimate(1_000, 1_000).margin == pytest.approx(0.004, abs=0.001)


@pytest.mark.parametrize("wanted", [0.25, 0.8])
def test_the_suggested_hp_gives_the_chosen_chance(wanted):
    scene = lined_up(COMMAND, [brawler("Ash", 40)], [brawler("Orc", 12)])
    suggestion = rehearse(COMMAND, scene, fights=100, chance=wanted).suggestion
    assert suggestion.found
    assert duel(40, 6, suggestion.enemies[0].suggested, 6) == pytest.approx(wanted, abs=0.08)


def test_it_says_when_no_hp_gives_that_chance():
    scene = lined_up(COMMAND, [brawler("Ash", 1)], [brawler("Orc", 30)])
    assert not rehearse(COMMAND, scene, fights=50, chance=0.5, enemies_first=True).suggestion.found
