"""The odds shown, against playing every pair of faces."""

from itertools import product

import pytest

from rules.command.editions import V1_4
from rules.command.fighter import Stats
from rules.command.odds import command_odds
from rules.command.style_language import DieIs, Doubles, Rule
from rules.common.lines import percent
from tests.rules.command.fight.repertoire import DOOM, SCORCH, knowing, ruled, styled


def every_way(fight, play, *dice):
    """What `play` returns for each way that the dice can fall."""
    start, results = fight.scene, []
    for faces in product(*(range(1, sides + 1) for sides in dice)):
        fight.scene = start
        results.append(play(faces))
    fight.scene = start
    return results


def spread(results):
    return f"{min(results)}–{max(results)}, mean {sum(results) / len(results):.1f}"


def chance(results):
    return sum(results) / len(results)


@pytest.mark.parametrize("edition", ["1.1", "1.4"])
@pytest.mark.parametrize("guard", [0, 3])
@pytest.mark.parametrize(
    ("ash", "orc", "condition"),
    [
        (knowing(SCORCH), {"weak": ("fire", "dot")}, "regen"),
        (knowing(SCORCH), {"resist": ("fire", "dot")}, "weaken"),
        (styled("House Edge", SCORCH), styled("Magpie"), "damage+2"),
        (styled("Bedside Manner", SCORCH), styled("Prism"), "inflict-2"),
        (ruled(Rule(scale="lr"), Rule(ifs=(DieIs(),), amount=5), commands=(SCORCH,)), {}, "regen"),
    ],
)
def test_damage_and_inflicting(stage, edition, guard, ash, orc, condition):
    fight = stage(edition, ash=ash, orc={**orc, "hp": 99})
    fight.ash.give(condition)
    fight.orc.give("slow")
    fight.orc.set(guard=guard)

    def play(dice):
        fight.ash.cast(SCORCH, fight.orc, dice=dice)
        fight.orc.settle()
        return 99 - fight.orc.hp, "dot" in fight.orc.conditions

    lost, landed = zip(*every_way(fight, play, 10, 10), strict=True)
    assert fight.ash.option("Scorch").odds == f"Damage {spread(lost)} · Damage over time {percent(chance(landed))}"


def test_an_automatic_reroll(stage):
    fight = stage(ash=ruled(Rule(do="reroll"), Rule(ifs=(Doubles(),)), stats=Stats(agility=6)), orc={"reacts": False})

    def play(dice):
        fight.ash.raid(fight.orc, dice=dice)
        return 30 - fight.orc.hp

    assert fight.ash.option("Raid").odds == f"Damage {spread(every_way(fight, play, 6, 6, 6))} · no Dodge"


def test_dodging(stage):
    fight = stage(ash=styled("Red Ledger", weak=("fire",)), orc=knowing(SCORCH))
    fight.ash.set(hp=12)
    fight.ash.give("slow")
    attack = fight.orc.cast(SCORCH, fight.ash, dice=(2, 1))

    def play(dice):
        fight.ash.dodge(attack, dice=dice)
        return not fight.ash.incoming

    assert fight.ash.card().incoming[0].dodge_chance == pytest.approx(chance(every_way(fight, play, 8, 8)))


def test_a_raid_has_no_chance_of_being_dodged(fight):
    fight.orc.raid(fight.ash, dice=(1, 1))
    assert fight.ash.card().incoming[0].dodge_chance == 0


def test_cleansing_and_healing(stage):
    fight = stage(ash={"weak": ("slow",)})
    fight.ash.set(hp=1)
    fight.ash.give("slow", "cleanse+2")

    def play(dice):
        fight.ash.use("elixir", dice=dice)
        return "slow" not in fight.ash.has, fight.ash.hp - 1

    lifted, healed = zip(*every_way(fight, play, 6, 6), strict=True)
    assert fight.ash.option("Elixir").odds == f"{percent(chance(lifted))} to Cleanse · Heals {spread(healed)}"


@pytest.mark.parametrize(("step", "label", "sides"), [("charge", "Charge", 10), ("end_turn", "End turn", 6)])
def test_bringing_a_command_back(stage, step, label, sides):
    fight = stage(ash=styled("House Edge", DOOM))
    fight.ash.cool(DOOM)
    fight.ash.give("chant")

    def play(dice):
        fight.ash.do(step, dice=dice)
        return not fight.ash.cooling

    assert fight.ash.option(label).odds.startswith(f"{percent(chance(every_way(fight, play, sides, sides)))} to")


def test_a_command_on_its_own():
    (odds,) = command_odds(SCORCH, 6, V1_4)
    assert odds.damage.chances[8] == pytest.approx(11 / 36)
    assert (odds.lands, odds.turns_to_return) == ((0.25,), 1.5)
    assert command_odds(DOOM, 6, V1_4)[0].turns_to_return is None


def test_each_target_has_its_own_odds(stage):
    fight = stage(ash=knowing(SCORCH), imp={"resist": ("fire",)})
    hints = [choice.hint.partition(",")[0] for choice in fight.ash.option("Scorch").fields[0].choices]
    assert hints == ["Damage 3–12", "Damage 0–8"]
