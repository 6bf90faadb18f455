"""Styles that players might invent, beyond the ready-made ones. Each passes the check and is then played."""

import pytest

from rules.command.commands import Empowering, Hindering, Stylish
from rules.command.editions import V1_4
from rules.command.style_language import (
    Did,
    DieIs,
    Doubles,
    HpIs,
    OutcomeIs,
    PropertyIs,
    Resource,
    RoundIs,
    Rule,
    Style,
)
from rules.command.styles.checks import check_style
from rules.command.styles.examples.parts import HURT, exactly, feature, holding, pool, using
from rules.command.styles.wording import word_rule
from tests.rules.command.fight.repertoire import BALM, HARM, command
from tests.rules.command.fight.table import PLAYER


def style(name, *features):
    return Style(name, features=features)


TIDES = style(
    "Three Tides",
    pool(
        Resource("Tide", labels=("Ebb", "Slack", "Flood")),
        *(Rule(when="turn_end", ifs=(exactly(now),), do="set", amount=(now + 1) % 3) for now in range(3)),
    ),
    feature("damage", "Flood", Rule(ifs=(exactly(2),))),
    feature("support", "Ebb", Rule(ifs=(exactly(0),), roll="guard")),
)
HIVE = style(
    "Hivekeeper",
    pool(
        Resource("Bees", start=2, maximum=4),
        Rule("Honey", "turn_end", pay="resource", do="heal", to="weakest_ally"),
    ),
    feature("generator", "Swarm", Rule(when="acted", ifs=(using("charge"),), do="gain", amount=1)),
    feature("positive", "Queen", Rule(when="turn_end", do="damage", to="chosen_enemy")),
)
WARDEN = style(
    "Warden's Oath",
    feature("damage", "Reprisal", Rule(when="ally_attacked", ifs=(HURT,), do="damage", to="attacker", limit="turn")),
    feature("support", "Vigil", Rule(when="fight_start", ifs=(RoundIs(),), do="shield", to="allies")),
)
ROT = style(
    "Slow Rot",
    feature("negative", "Rotting", Rule(when="turn_start", do="damage")),
    feature("hinder", "Mire", Rule(when="hit", ifs=(HURT, using("strike")), do="apply", condition="dot", to="other")),
)
GAMBLE = style(
    "Double or Nothing",
    feature(
        "damage",
        "All In",
        Rule("All In", ifs=(DieIs(number=7),), offered=True),
        Rule("All In", "acted", (DieIs(compare="at_most", number=3),), offered=True, do="damage"),
    ),
    feature("heal", "Snake Eyes", Rule(when="acted", ifs=(Doubles(),), do="heal")),
)
SUNFIRE = style(
    "Sunfire",
    pool(
        Resource("Zeal", maximum=2),
        Rule(when="attacked", ifs=(HURT,), do="gain", amount=1),
    ),
    feature(
        "property",
        "Searing Mercy",
        Rule(ifs=(PropertyIs(property="healing"), holding(1)), pay="resource", do="add_property", property="damaging"),
    ),
)
SURGEON = style(
    "Field Surgeon",
    feature("heal", "Triage", Rule(when="button", limit="turn", do="end", condition="any-negative", to="chosen_ally")),
    feature("damage", "Mercy", Rule(ifs=(HpIs(who="other", percent=40),))),
)
DUELLIST = style(
    "Feint and Lunge",
    pool(Resource("Tempo", maximum=3), Rule(when="hit", ifs=(HURT, Did(actions=("breach",))), do="gain", amount=1)),
    feature(
        "support", "Footwork", Rule(when="attacked", ifs=(OutcomeIs(outcome="dodged"),), do="apply", condition="mine")
    ),
)

CROWN = command("Crown", None, Empowering("Queen"))
SPORES = command("Spores", "mag", Hindering("Rotting"), HARM)
LUNGE = command("Lunge", "agl", HARM, Stylish((Rule(pay="resource", cost_up_to=3, scale="spent"),)))


@pytest.mark.parametrize(
    "made", [TIDES, HIVE, WARDEN, ROT, GAMBLE, SUNFIRE, SURGEON, DUELLIST], ids=lambda made: made.name
)
def test_it_passes_the_check(made):
    assert [each.message for each in check_style(made, V1_4, 3, "style") if each.severity == "error"] == []


def test_a_stance_goes_round_its_cycle_one_step_at_a_time(stage):
    fight, dealt = stage(ash={"style": TIDES}), []
    for _ in range(4):
        fight.ash.strike(fight.orc, dice=(1, 1))
        fight.ash.end_turn()
        dealt.append(fight.orc.card().incoming[-1].amount)
    assert dealt == [1, 1, 3, 1]


def test_nothing_is_paid_to_heal_the_unhurt(stage):
    fight = stage(ash={"style": HIVE, "hp": 10})
    fight.ash.end_turn()
    assert fight.ash.resource == 2
    fight.bea.set(hp=20)
    fight.ash.end_turn()
    assert (fight.ash.resource, fight.bea.hp) == (1, 22)


def test_a_summon_ticks_only_in_the_turns_that_count(stage):
    fight = stage(ash={"style": HIVE, "commands": (CROWN,)})
    fight.ash.cast(CROWN)
    fight.ash.end_turn()
    assert fight.orc.hp == 30
    fight.ash.end_turn(enemy="imp", dice=(1,))
    assert (fight.imp.hp, fight.ash.has) == (28, set())


def test_a_rule_strikes_back_at_an_allys_attacker(stage):
    fight = stage(bea={"style": WARDEN})
    fight.imp.strike(fight.ash, dice=(5, 1))
    fight.ash.settle()
    assert (fight.imp.hp, fight.orc.hp) == (28, 30)
    assert "the attacker takes 2" in word_rule(WARDEN.features[0].rules[0], WARDEN, V1_4, "feature")


@pytest.mark.parametrize(("idle_turns", "hp"), [(1, 27), (2, 25)])
def test_an_opening_shield_lasts_until_attacks_can_first_settle(stage, idle_turns, hp):
    fight = stage(ash={"style": WARDEN})
    for _ in range(idle_turns):
        fight.ash.end_turn()
    fight.orc.strike(fight.ash, dice=(5, 1))
    fight.ash.settle()
    assert fight.ash.hp == hp


def test_a_curse_that_bites_as_turns_start_bites_in_the_turn_that_it_lands(stage):
    fight = stage(ash={"style": ROT, "commands": (SPORES,)})
    fight.ash.cast(SPORES, fight.orc, dice=(4, 1))
    fight.orc.end_turn()
    fight.orc.end_turn()
    assert (fight.orc.hp, fight.orc.has) == (27, set())


def test_a_condition_from_a_hit_counts_the_turn_that_settles_it(stage):
    fight = stage(ash={"style": ROT})
    fight.ash.strike(fight.orc, dice=(1, 1))
    fight.orc.end_turn()
    assert (fight.orc.hp, fight.orc.has) == (26, set())


@pytest.mark.parametrize(("dice", "dealt", "hp"), [((7, 1), 9, 20), ((3, 1), 3, 18), ((5, 5), 5, 22)])
def test_a_wager_is_made_before_the_dice(stage, dice, dealt, hp):
    fight = stage(ash={"style": GAMBLE})
    fight.ash.set(hp=20)
    fight.ash.strike(fight.orc, use=["All In"], dice=dice)
    assert (fight.orc.card().incoming[0].amount, fight.ash.hp) == (dealt, hp)


def test_a_wager_is_one_tick_on_the_page(stage):
    fight = stage(ash={"style": GAMBLE})
    (ticks,) = [field for field in fight.ash.option("Strike").fields if field.name == "use"]
    (tick,) = ticks.choices
    fight.ash.strike(fight.orc, use=[tick.value], dice=(3, 1))
    assert fight.ash.hp == 28


def test_a_healing_command_that_gains_damaging_finds_an_enemy(stage):
    fight = stage(ash={"style": SUNFIRE, "commands": (BALM,)})
    fight.orc.strike(fight.ash, dice=(9, 1))
    fight.ash.settle()
    assert "enemy" in [field.name for field in fight.ash.option("Balm").fields]
    fight.ash.cast(BALM, enemy="imp", dice=(5, 3))
    assert (fight.ash.hp, fight.imp.card().incoming[0].amount, fight.ash.resource) == (28, 3, 0)


def test_a_button_for_a_chosen_ally_works_while_any_ally_needs_it(stage):
    fight = stage(ash={"style": SURGEON, "hp": 5})
    fight.bea.give("slow")
    assert not fight.ash.option("Triage").reason
    fight.ash.press("Triage")
    assert fight.bea.has == set()


@pytest.mark.parametrize(("hp", "low"), [(13, 1), (12, 1), (7, 3)])
def test_odds_count_a_bonus_against_the_wounded_only_where_the_board_shows_it(stage, hp, low):
    fight = stage(ash={"style": SURGEON})
    fight.orc.set(hp=hp)
    assert fight.ash.option("Strike", PLAYER).odds.startswith(f"Damage {low}–")


def test_this_turn_means_the_turn_that_made_the_attack(stage):
    fight = stage(ash={"style": DUELLIST, "commands": (LUNGE,)})
    fight.ash.breach(dice=(1, 1))
    fight.ash.raid(fight.orc, dice=(1, 1))
    fight.ash.end_turn()
    fight.orc.end_turn()
    fight.ash.cast(LUNGE, fight.orc, dice=(1, 1))
    assert (fight.orc.card().incoming[0].amount, fight.ash.resource) == (3, 0)


def test_a_boon_won_by_dodging_outlasts_that_turn(stage):
    fight = stage(ash={"style": DUELLIST})
    fight.ash.dodge(fight.orc.strike(fight.ash, dice=(1, 1)), dice=(9, 1))
    fight.ash.end_turn()
    assert fight.ash.has == {"mine"}
