"""An attack's amount, and Dodge, Cover, Guard and Breach."""

import pytest

from tests.rules.command.fight.repertoire import CURSE, HARM, SCORCH, TREMOR, command, knowing


@pytest.mark.parametrize(("high", "hp"), [(7, 23), (8, 30)])
def test_matching_the_damage_is_not_enough_to_dodge(fight, high, hp):
    fight.bea.dodge(fight.imp.strike(fight.bea, dice=(4, 7)), dice=(high, 3))
    fight.bea.end_turn()
    assert fight.bea.hp == hp


def test_a_dodge_must_beat_the_weakness_too(stage):
    fight = stage(orc=knowing(SCORCH), ash={"weak": ("fire",)})
    fight.ash.dodge(fight.orc.cast(SCORCH, fight.ash, dice=(2, 2)), dice=(8, 1))
    assert fight.ash.incoming


def test_a_dodge_saves_only_the_dodger(stage):
    fight = stage(orc=knowing(TREMOR))
    fight.ash.dodge(fight.orc.cast(TREMOR, fight.ash, fight.bea, dice=(3, 2)), dice=(6, 1))
    fight.bea.settle()
    assert (fight.ash.hp, fight.bea.hp) == (30, 25)


def test_neither_a_raid_nor_a_harmless_attack_can_be_dodged(stage):
    fight = stage(orc=knowing(CURSE))
    raid, curse = fight.orc.raid(fight.ash, dice=(9, 4)), fight.orc.cast(CURSE, fight.ash, dice=(9, 4))
    with fight.refuses("Raid"):
        fight.ash.dodge(raid, dice=(10, 10))
    with fight.refuses("deals damage"):
        fight.ash.dodge(curse, dice=(10, 10))


def test_the_sum_is_spelled_out(stage):
    fight = stage("1.2", orc=knowing(SCORCH), ash={"weak": ("fire",)})
    fight.ash.raise_guard(5)
    fight.orc.cast(SCORCH, fight.ash, dice=(1, 8))
    assert [(die.label, die.used) for die in fight.lines()[0].dice] == [("LR", True), ("HR", True)]
    fight.ash.settle()
    assert "8 HR + 2 + 4 weak to Fire − 5 Guard = 9" in fight.log()
    assert fight.last.events[0].prevented == 5


def test_breach_and_weakness_lie_outside_the_cap(stage):
    fight = stage(orc=knowing(command("Doom", "mag", *[HARM] * 8, element="ice")), ash={"weak": ("ice",)})
    fight.orc.breach(dice=(3, 3))
    fight.orc.cast("Doom", fight.ash, dice=(1, 1))
    fight.ash.settle()
    assert fight.ash.hp == 30 - (1 + 10 + 3 + 4)


def test_an_attack_lands_though_its_attacker_has_fallen(fight):
    fight.imp.strike(fight.bea, dice=(3, 9))
    fight.imp.set(hp=0)
    fight.bea.settle()
    assert fight.bea.hp == 21


def test_a_minion_is_hit_at_once(stage):
    fight = stage(imp={"reacts": False}, ash=knowing(SCORCH))
    fight.ash.cast(SCORCH, fight.imp, dice=(6, 4))
    assert (fight.imp.hp, fight.imp.has) == (22, {"dot"})


def test_allies_cannot_be_attacked(fight):
    with fight.refuses("ally"):
        fight.ash.strike(fight.bea, dice=(1, 1))


def test_a_covered_attack_settles_as_the_turn_ends(stage):
    fight = stage(orc=knowing(SCORCH), bea={"resist": ("fire",)})
    fight.bea.cover(fight.orc.cast(SCORCH, fight.ash, dice=(9, 5)), dice=(8, 3))
    fight.bea.strike(fight.orc, dice=(1, 1))
    fight.bea.end_turn()
    assert (fight.ash.incoming, fight.bea.hp) == ([], 30 - (9 + 2 - 4 - 3) - 3)


def test_a_covered_attack_keeps_its_place_in_the_order(stage):
    fight = stage(orc=knowing(SCORCH))
    fight.bea.raise_guard(2)
    first = fight.orc.cast(SCORCH, fight.ash, dice=(5, 5))
    fight.imp.strike(fight.bea, dice=(5, 5))
    fight.bea.cover(first, dice=(1, 1))
    fight.bea.settle()
    assert fight.bea.has == set()


def test_one_facing_a_knock_out_cannot_cover_until_it_dodges(stage):
    fight = stage(bea={"hp": 5})
    lethal, other = fight.orc.strike(fight.bea, dice=(5, 1)), fight.imp.strike(fight.ash, dice=(2, 1))
    with fight.refuses("knock-out"):
        fight.bea.cover(other, dice=(1, 1))
    fight.bea.dodge(lethal, dice=(6, 1))
    fight.bea.cover(other, dice=(1, 1))
    assert not fight.ash.incoming


def test_you_cannot_cover_yourself_or_an_enemy(fight):
    for attack in fight.ash.strike(fight.orc, dice=(1, 1)), fight.imp.strike(fight.bea, dice=(1, 1)):
        with fight.refuses("another ally"):
            fight.bea.cover(attack, dice=(1, 1))


def test_asking_for_cover_takes_no_turn(stage):
    fight = stage(order="sides")
    fight.orc.do("ask_cover", attack=fight.ash.strike(fight.orc, dice=(4, 1)))
    assert (fight.last.outcome, fight.orc.acting) == ({"asked": ["imp"]}, False)
    assert "asks for Cover" in fight.orc.card().incoming[0].text
    with fight.refuses("already"):
        fight.orc.ask_cover()


def test_guard_is_one_pool_that_lasts_one_turn(fight):
    fight.ash.raise_guard(9)
    fight.orc.strike(fight.ash, dice=(4, 1))
    fight.imp.strike(fight.ash, dice=(3, 1))
    fight.ash.end_turn()
    fight.orc.raid(fight.ash, dice=(2, 2))
    fight.ash.settle()
    assert fight.ash.hp == 28


def test_a_harmless_attack_passes_guard_by(stage):
    fight = stage(orc=knowing(CURSE))
    fight.ash.raise_guard(9)
    fight.orc.cast(CURSE, fight.ash, dice=(4, 4))
    fight.ash.settle()
    assert (fight.ash.has, fight.ash.member.guard) == ({"slow", "silence"}, 9)


@pytest.mark.parametrize(
    ("guard", "choice", "hp", "has"),
    [(3, None, 26, {"dot"}), (4, None, 26, set()), (3, "spend", 25, set()), (9, "hold", 26, {"dot"})],
)
def test_guard_is_held_back_where_it_would_cost_a_resistance(stage, guard, choice, hp, has):
    fight = stage(orc=knowing(SCORCH), ash={"resist": ("fire",)})
    fight.ash.raise_guard(guard)
    attack = fight.orc.cast(SCORCH, fight.ash, dice=(6, 6))
    fight.ash.settle(**{choice: [attack]} if choice else {})
    assert (fight.ash.hp, fight.ash.has) == (hp, has)


def test_the_defender_picks_what_meets_guard_first(stage):
    fight = stage(imp=knowing(SCORCH))
    fight.ash.raise_guard(2)
    fight.orc.strike(fight.ash, dice=(3, 1))
    fight.ash.settle(order=[fight.imp.cast(SCORCH, fight.ash, dice=(4, 4))])
    assert (fight.ash.hp, fight.ash.has) == (23, set())


def test_the_higher_breach_waits_for_damage_and_reaches_every_target(stage):
    fight = stage(ash=knowing(CURSE, TREMOR))
    fight.ash.breach(dice=(5, 9))
    fight.ash.cast(CURSE, fight.orc, dice=(1, 1))
    fight.ash.end_turn()
    fight.ash.breach(dice=(2, 9))
    fight.ash.end_turn(dice=(1,))
    fight.ash.cast(TREMOR, fight.orc, fight.imp, dice=(1, 1))
    assert [one.card().incoming[-1].amount for one in (fight.orc, fight.imp)] == [8, 8]
    assert fight.ash.member.breach is None


def test_a_breach_carries_conditions_through_guard(stage):
    fight = stage(ash=knowing(SCORCH))
    fight.orc.raise_guard(10)
    fight.ash.breach(dice=(1, 1))
    fight.ash.cast(SCORCH, fight.orc, dice=(4, 4))
    fight.orc.settle()
    assert (fight.orc.hp, fight.orc.has) == (30, {"dot"})
