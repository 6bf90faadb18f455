"""How long conditions last, and what each does."""

import pytest

from rules.command.fighter import Stats
from tests.rules.command.fight.repertoire import CRUSH, DAZE, HARM, SCORCH, TAUNT, THORNS, WARD, command, knowing


def test_a_condition_counts_the_turn_in_which_it_settles(stage):
    fight = stage(orc=knowing(SCORCH), duration=2)
    fight.orc.cast(SCORCH, fight.ash, dice=(4, 4))
    for _ in range(3):
        fight.ash.end_turn()
    assert (fight.ash.hp, fight.ash.has) == (18, set())


def test_your_own_boon_neither_ticks_nor_runs_down_until_your_next_turn(stage):
    fight = stage(ash=knowing(WARD))
    fight.ash.set(hp=10)
    fight.ash.cast(WARD)
    fight.ash.end_turn()
    assert (fight.ash.hp, fight.ash.conditions["regen"].turns) == (10, 3)


@pytest.mark.parametrize(("held", "left"), [(1, 3), (6, 5)])
def test_applied_again_the_longer_stands_and_this_turn_still_ticks(stage, held, left):
    fight = stage(ash=knowing(WARD))
    fight.ash.set(hp=10)
    fight.ash.give("regen", turns=held)
    fight.ash.cast(WARD)
    fight.ash.end_turn()
    assert (fight.ash.hp, fight.ash.conditions["regen"].turns) == (13, left)


@pytest.mark.parametrize(
    ("edition", "affinity", "least"),
    [("1.4", None, 4), ("1.4", "weak", 1), ("1.4", "resist", 8), ("1.2", "weak", 2), ("1.2", "resist", 6)],
)
def test_the_least_roll_that_inflicts(stage, edition, affinity, least):
    def lands(face):
        fight = stage(edition, orc=knowing(DAZE), ash={affinity: ("stun",)} if affinity else {})
        fight.orc.cast(DAZE, fight.ash, dice=(face, 1))
        fight.ash.settle()
        return "stun" in fight.ash.has

    assert min(filter(lands, range(1, 11))) == least


@pytest.mark.parametrize(
    ("edition", "affinity", "least"),
    [("1.4", None, 4), ("1.4", "weak", 8), ("1.4", "resist", 1), ("1.2", "weak", 6), ("1.2", "resist", 2)],
)
def test_the_least_roll_that_cleanses(stage, edition, affinity, least):
    def lifts(face):
        fight = stage(edition, ash={affinity: ("stun",)} if affinity else {})
        fight.ash.give("stun")
        fight.ash.cleanse(dice=(face, 1))
        return not fight.ash.has

    assert min(filter(lifts, range(1, 11))) == least


@pytest.mark.parametrize(("prefer", "left"), [([], {"regen", "stun"}), (["Stun"], {"regen", "slow"})])
def test_cleanse_takes_the_preferred_then_the_oldest_negative(fight, prefer, left):
    fight.ash.give("regen", "weaken", "slow", "stun")
    fight.ash.cleanse(prefer=prefer, dice=(4, 1))
    assert fight.ash.has == left


def test_a_slip_in_a_preference_is_refused(fight):
    with fight.refuses("neither a command nor a condition"):
        fight.ash.cleanse(prefer=["stnu"], dice=(4, 1))


@pytest.mark.parametrize(
    ("die", "conditions", "tag"),
    [
        (4, ["stun"], "d4"),
        (14, ["combo"], "d14"),
        (12, ["combo"], "d14"),
        (4, ["stun", "combo"], "d4"),
        (8, ["stun"], "d6"),
    ],
)
def test_die_steps_are_netted_then_held_in_range(stage, die, conditions, tag):
    fight = stage(ash={"stats": Stats(strength=die)})
    fight.ash.give(*conditions)
    assert fight.ash.option("Strike").tag == f"STR {tag}"


@pytest.mark.parametrize(
    ("condition", "stat"), [("stun", "str"), ("dispel", "mag"), ("sunder", "def"), ("slow", "agl")]
)
def test_a_shrunken_stat_has_its_commands_banned(stage, condition, stat):
    fight = stage(ash=knowing(command("Poke", stat, HARM)))
    fight.ash.give(condition)
    with fight.refuses("bans"):
        fight.ash.cast("Poke", fight.orc, dice=(1, 1))


@pytest.mark.parametrize(
    ("condition", "stat"), [("combo", "str"), ("dualcast", "mag"), ("protect", "def"), ("haste", "agl")]
)
def test_a_grown_stat_allows_two_of_its_commands(stage, condition, stat):
    fight = stage(ash=knowing(command("One", stat, HARM), command("Two", stat, HARM), WARD))
    fight.ash.give(condition)
    fight.ash.cast("One", fight.orc, dice=(12, 1))
    with fight.refuses("A command has been used"):
        fight.ash.cast(WARD)
    assert fight.ash.cast("Two", fight.orc, dice=(12, 1))


def test_weaken_lowers_every_high_roll_of_a_damaging_command(stage):
    fight = stage(orc=knowing(DAZE))
    fight.orc.give("weaken")
    fight.orc.cast(DAZE, fight.ash, dice=(9, 3))
    fight.ash.settle()
    assert (fight.ash.hp, fight.ash.has) == (27, set())


def test_weaken_leaves_a_harmless_roll_alone(fight):
    fight.ash.give("weaken")
    fight.ash.raise_guard(9, 2)
    assert fight.ash.member.guard == 9


def test_mine_and_recoil_answer_even_a_dodged_attack(stage):
    fight = stage(ash=knowing(THORNS))
    fight.ash.give("mine")
    fight.ash.cast(THORNS, dice=(5, 3))
    fight.ash.end_turn()
    fight.ash.dodge(fight.orc.strike(fight.ash, dice=(1, 1)), dice=(2, 1))
    assert fight.orc.hp == 25


def test_mine_answers_the_blow_that_fells_but_not_those_dropped_after(stage):
    fight = stage(ash={"hp": 4})
    fight.ash.give("mine")
    fight.orc.strike(fight.ash, dice=(4, 1))
    fight.imp.strike(fight.ash, dice=(4, 1))
    fight.ash.settle()
    assert (fight.orc.hp, fight.imp.hp, fight.ash.incoming) == (28, 30, [])


def test_a_minions_mine_can_end_its_attackers_turn(stage):
    fight = stage(ash={"hp": 2}, imp={"reacts": False}, order="fixed")
    fight.imp.give("mine")
    fight.ash.strike(fight.imp, dice=(4, 1))
    assert (fight.ash.down, fight.waiting) == (True, ["Bea"])


def test_guard_absorbs_zombie_but_not_damage_over_time(fight):
    fight.ash.raise_guard(9)
    fight.ash.give("zombie", "regen", "dot")
    fight.ash.end_turn()
    assert fight.ash.hp == 27


def test_a_potion_can_be_thrown_at_a_zombie(fight):
    fight.orc.give("zombie")
    fight.ash.use("potion", fight.orc, dice=(6, 1))
    assert fight.orc.hp == 24


def test_cleave_sends_the_bare_low_roll(fight):
    fight.ash.give("cleave", "damage+2")
    fight.ash.set(breach=3)
    fight.ash.strike(fight.orc, fight.imp, dice=(7, 2))
    assert [one.card().incoming[0].amount for one in (fight.orc, fight.imp)] == [12, 2]


def test_shell_comes_off_after_guard_and_an_ether_raises_it(fight):
    fight.ash.give("shell")
    fight.ash.use("ether", dice=(6, 3))
    fight.ash.raise_guard(2)
    fight.orc.strike(fight.ash, dice=(9, 1))
    fight.ash.settle()
    assert "9 HR − 2 Guard − 3 Shell = 4" in fight.log()


def test_silence_holds_only_an_npcs_commands_to_a_d6(stage):
    fight = stage(ash=knowing(CRUSH), orc=knowing(CRUSH))
    fight.ash.give("silence")
    fight.orc.give("silence")
    assert [one.option("Crush").tag for one in (fight.ash, fight.orc)] == ["STR d10 · 3 CP", "STR d6 · 3 CP"]


@pytest.mark.parametrize(("target", "ignored"), [("orc", "Panic"), ("imp", "Berserk")])
def test_berserk_and_panic_remind_and_never_block(stage, target, ignored):
    fight = stage(orc=knowing(TAUNT))
    fight.orc.cast(TAUNT, fight.ash, dice=(5, 5))
    fight.ash.settle()
    assert "Berserk: At least one action each turn goes at Orc." in fight.ash.card().facts
    fight.ash.strike(getattr(fight, target), dice=(1, 1))
    fight.ash.end_turn()
    assert [line.text for line in fight.lines() if "against" in line.text] == [
        f"Ash's turn went against the {ignored} from Orc."
    ]


@pytest.mark.parametrize("modifier", ["dodge+2", "dodge-2"])
def test_the_gm_gives_a_bonus_or_a_penalty(fight, modifier):
    fight.ash.give(modifier)
    assert fight.ash.has == {modifier}
