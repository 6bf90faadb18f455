"""What style rules can make of one step, one menu and the board."""

import pytest

from rules.command.fight.menu.options import NO_ODDS, options
from rules.command.style_language import DieIs, HpIs, Rule
from rules.command.styles.examples import EXAMPLES
from rules.common.state import GM
from rules.dice import SeededDice
from rules.limits import COMBATANTS, STYLE_CHECKS, STYLE_EFFECTS, STYLE_HELD
from tests.rules.command.fight.repertoire import ruled

AVENGE = Rule(when="ally_attacked", do="damage", to="enemies", amount=1)


@pytest.fixture
def crowd(stage):
    """Fifty against fifty, with Ash on one side and Orc on the other."""

    def make(sheet):
        fight = stage(start=False, ash=sheet, bea=sheet, orc=sheet, imp=sheet)
        for number in range(COMBATANTS - 4):
            fight.add(f"extra{number}", ("heroes", "foes")[number % 2], sheet)
        fight.step("start_fight")
        return fight

    return make


def test_a_step_goes_on_without_rules_that_would_reach_too_many(crowd):
    fight = crowd(ruled(*[AVENGE] * 20, hp=9_999))
    fight.ash.strike(fight.orc, dice=(5, 1))
    fight.bea.strike(fight.orc, dice=(3, 1))
    fight.orc.settle()
    assert STYLE_EFFECTS <= len(fight.last.events) <= STYLE_EFFECTS + COMBATANTS
    assert fight.log().count("The rest of this step is played without them.") == 1
    assert (fight.orc.hp, fight.orc.incoming) == (9_991, [])


def test_rules_that_never_fire_are_not_tried_without_end(crowd):
    fight = crowd(ruled(*[Rule(when="ally_attacked", do="heal", to="allies")] * 20))
    for number in range(1, 9, 2):
        getattr(fight, f"extra{number}").strike(fight.ash, dice=(1, 1))
    fight.ash.settle()
    assert -2 * COMBATANTS < fight.last.allowance.checks <= 0
    assert fight.ash.incoming == []


def test_a_crowd_that_each_answer_an_attack_is_played_in_full(crowd):
    fight = crowd(ruled(Rule(when="ally_attacked", do="damage", to="attacker", amount=1), hp=9_999))
    for number in range(0, 40, 2):
        getattr(fight, f"extra{number}").strike(fight.orc, dice=(1, 1))
    fight.orc.settle()
    assert fight.log().count("takes 1 damage") == 20 * 50


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.style.name)
def test_a_crowd_with_a_ready_made_style_stays_far_inside_the_allowance(crowd, example):
    fight = crowd({"style": example.style})
    arena = fight.game.fights.arena(fight.scene)
    options(arena, fight.ash.member, GM)
    assert min(arena.allowance.checks, fight.last.allowance.checks) > STYLE_CHECKS // 2


def test_rules_cannot_fill_the_board_for_ever(crowd):
    hexes = [Rule(when="turn_end", do="apply", condition=f"Hex {number}", to="enemies") for number in range(20)]
    fight = crowd(ruled(*hexes))
    for one in (fight.ash, fight.bea, fight.extra0):
        one.end_turn()
    assert sum(len(one.conditions) for one in fight.state.present()) == STYLE_HELD
    assert "The board is full" in fight.log()
    fight.orc.end_turn()
    fight.imp.end_turn()
    fight.extra2.end_turn()
    assert "Imp suffers Hex 0" in fight.log()


def test_a_menu_gives_no_odds_rather_than_wrong_or_endless_ones(stage):
    rerolls = [Rule(do="reroll", ifs=(DieIs(die="lr", compare="at_most", number=2 + n % 7),)) for n in range(19)]
    fight = stage(ash=ruled(*rerolls, Rule(scale="hr", ifs=(HpIs(who="other", compare="at_least"),))))
    strike = fight.ash.option("Strike")
    assert (strike.odds, {choice.hint for choice in strike.fields[0].choices}) == (NO_ODDS, {""})
    fight.play(strike.as_offered(), GM, SeededDice(1))
    assert len(fight.orc.incoming) == 1
