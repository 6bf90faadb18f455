"""Happenings, history, auras, timing and the rarer effects of the style language."""

import pytest

from rules.command import style_language as lang
from rules.command.commands import Hindering
from rules.command.editions import V1_4
from rules.command.style_language import Resource, Rule, Style
from rules.command.styles.checks import check_style
from rules.command.styles.examples.parts import COMMAND, feature, using
from rules.command.styles.rule_form import rule_group
from rules.command.styles.wording import word_rule
from rules.storage import dump
from tests.rules.command.fight.repertoire import HARM, HEAL, MINION, SCORCH, command, knowing, ruled
from tests.rules.command.fight.table import PLAYER

COUNT = Resource("Count", maximum=99)
HEX = command("Hex", "mag", Hindering("slow"), HARM)


def counting(when, *ifs, **more):
    return ruled(Rule(when=when, ifs=ifs, do="gain", amount=1, **more), resource=COUNT)


@pytest.mark.parametrize(("whom", "count"), [("me", 1), ("other_ally", 1), ("ally", 2), ("enemy", 2), ("anyone", 4)])
def test_a_happening_is_heard_by_those_whom_it_names(stage, whom, count):
    fight = stage(ash=counting("hurt", whom=whom))
    fight.step("adjust", fight.ash, fight.bea, fight.orc, fight.imp, by=-1)
    assert fight.ash.resource == count


def test_a_players_rule_does_not_hear_the_hidden(stage):
    fight = stage(ash=counting("falls", whom="enemy"), imp={"hidden": True})
    fight.imp.set(hp=0)
    assert (fight.ash.resource, fight.log(PLAYER)) == (0, "")


def test_running_out_is_one_way_to_lose_a_condition(stage):
    fight = stage(ash=counting("loses"), bea=counting("runs_out", whom="other_ally"))
    fight.ash.give("slow", "regen", turns=1)
    fight.ash.cleanse(dice=(9, 9))
    fight.ash.end_turn()
    assert (fight.ash.resource, fight.bea.resource) == (2, 1)


def test_i_can_answer_my_own_fall(stage):
    fight = stage(ash=ruled(Rule(when="falls", do="damage", to="attacker"), hp=1, reacts=False))
    fight.orc.strike(fight.ash, dice=(5, 1))
    assert (fight.ash.down, fight.orc.hp) == (True, 28)


def test_rules_that_would_answer_each_other_for_ever_do_so_once(stage):
    thorns = ruled(Rule(when="hurt", whom="enemy", do="heal"), Rule(when="healed", do="damage", to="enemies", amount=1))
    fight = stage(ash=thorns, orc=thorns)
    fight.step("adjust", fight.ash, fight.orc, hp=20)
    assert fight.last.allowance.effects > 1_950


def test_somebody_elses_action_and_whom_it_was_for(stage):
    fight = stage(ash=counting("acts", using("cover"), lang.AimedAt(), whom="other_ally"))
    fight.add("cob", "heroes", {})
    fight.bea.cover(fight.orc.strike(fight.cob, dice=(1, 1)), dice=(1, 1))
    fight.cob.cover(fight.imp.strike(fight.ash, dice=(1, 1)), dice=(1, 1))
    assert fight.ash.resource == 1


def test_an_enemy_that_has_attacked_me_does_not_count_the_attack_at_hand(stage):
    grudge = lang.Earlier(who="other", whom="me", span="fight")
    fight = stage(ash=ruled(Rule(when="incoming", ifs=(grudge,), do="penalty", roll="taken")))
    for hp in 25, 22:
        fight.orc.strike(fight.ash, dice=(5, 1))
        fight.orc.end_turn()
        fight.ash.end_turn()
        assert fight.ash.hp == hp


def test_an_allys_target_counts_for_this_round_and_nobody_keeps_history_unasked(stage):
    fight, plain = stage(ash=ruled(Rule(ifs=(lang.Earlier(whom="other"),))), orc=MINION, imp=MINION), stage()
    for each in fight, plain:
        each.bea.strike(each.orc, dice=(1, 1))
    fight.ash.strike(fight.orc, dice=(1, 1))
    fight.ash.raid(fight.imp, dice=(1, 1))
    for one in fight.ash, fight.bea, fight.orc, fight.imp:
        one.end_turn()
    fight.ash.strike(fight.orc, dice=(1, 1))
    assert (fight.orc.hp, fight.imp.hp) == (25, 29)
    assert "history" not in dump(plain.state)


def test_the_ally_i_last_healed(stage):
    fight = stage(ash=ruled(Rule(when="turn_end", do="shield", to="healed_ally")))
    fight.ash.end_turn()
    fight.ash.use("Potion", fight.bea, dice=(1, 1))
    assert fight.bea.shield == 0
    fight.ash.end_turn()
    assert fight.bea.shield == 2


def test_an_aura_reaches_those_with_my_conditions_and_ends_as_i_fall(stage):
    aura = Rule("Dread", "aura", roll="taken", to="enemies", having=lang.ANY_NEGATIVE, mine=True)
    fight = stage(ash=ruled(aura, commands=(HEX,)), orc=MINION, imp=MINION)
    fight.imp.give("slow")
    fight.ash.cast(HEX, fight.orc, dice=(4, 1))
    hints = [choice.hint for choice in fight.bea.option("Strike").fields[0].choices]
    assert [hint.split(",")[0] for hint in hints] == ["Damage 3–12", "Damage 1–10"]
    fight.bea.strike(fight.orc, dice=(1, 1))
    assert fight.orc.hp == 26
    assert [chip.label for chip in fight.orc.card(PLAYER).marks] == ["Dread: +2 damage taken"]
    fight.ash.set(hp=0)
    assert fight.orc.auras == ()


def test_an_aura_can_ask_about_the_action_and_two_of_one_name_do_not_add(stage):
    fan = ruled(Rule("Fan", "aura", (lang.ElementIs(),), to="allies"), commands=(SCORCH,))
    fight = stage(ash=fan, bea=fan, orc=MINION)
    fight.bea.cast(SCORCH, fight.orc, dice=(1, 1))
    fight.bea.strike(fight.orc, dice=(1, 1))
    assert fight.orc.hp == 24


def test_a_stance_for_two_turns_and_a_resource_that_wraps(stage):
    stance = Resource("Stance", labels=("Calm", "Storm"))
    tide = Resource("Tide", labels=("Low", "Mid", "High"), wraps=True)
    fight = stage(
        ash=ruled(Rule("Rage", "button", do="set", amount=1, turns=2, limit="fight"), resource=stance),
        bea=ruled(Rule(when="turn_end", do="gain", amount=1), resource=tide),
    )
    fight.ash.press("Rage")
    seen = []
    for _ in range(3):
        fight.ash.end_turn()
        fight.bea.end_turn()
        seen.append((fight.ash.resource, fight.bea.resource))
    assert seen == [(1, 1), (1, 2), (0, 0)]


def test_a_form_can_wait_to_be_spent(stage):
    primed = lang.HasCondition(condition="Primed")
    rules = (
        Rule(when="acted", ifs=(using("charge"),), do="enter", condition="Primed", once=True),
        Rule(when="acted", ifs=(using("attack"), primed), pay="form", do="damage", to="other_enemies"),
    )
    fight = stage(ash=ruled(*rules))
    fight.ash.charge(dice=(1, 1))
    fight.ash.end_turn()
    fight.ash.end_turn()
    fight.ash.strike(fight.orc, dice=(1, 1))
    fight.ash.raid(fight.orc, dice=(1, 1))
    assert (fight.orc.hp, fight.imp.hp) == (30, 28)


@pytest.mark.parametrize(
    ("test", "faces", "chance"),
    [
        (lang.DieIs(compare="odd"), (7, 2), 45),
        (lang.DieIs(die="sum", number=19), (10, 9), 3),
        (lang.DieIs(die="gap", compare="exactly", number=9), (1, 10), 2),
        (lang.DieIs(compare="highest"), (10, 3), 19),
    ],
)
def test_what_the_dice_show_sets_a_rule_off_as_often_as_the_odds_say(stage, test, faces, chance):
    fight = stage(ash=ruled(Rule(ifs=(test,), amount=10)), orc=MINION)
    # It is shown to one decimal place.
    assert float(fight.ash.option("Strike").odds.split()[-1]) == pytest.approx(7.15 + chance / 10, abs=0.051)
    fight.ash.strike(fight.orc, dice=faces)
    assert fight.orc.hp == 20 - max(faces)


@pytest.mark.parametrize(
    ("do", "action", "faces", "damage", "mean"),
    [
        ("extra_die", "raid", (2, 9, 6), 6, "5.5"),
        ("larger_die", "strike", (12, 1), 12, "8.5"),
        ("smaller_die", "strike", (8, 1), 8, "5.8"),
        ("use_high", "raid", (8, 1), 8, "7.2"),
        ("swap_dice", "strike", (8, 1), 1, "3.9"),
    ],
)
def test_changes_to_the_dice_are_in_the_odds(stage, do, action, faces, damage, mean):
    fight = stage(ash=ruled(Rule(do=do)), orc=MINION)
    assert f"mean {mean}" in fight.ash.option(action.title()).odds
    fight.ash.do(action, fight.orc, dice=faces)
    assert fight.orc.hp == 30 - damage


def test_an_attack_that_neither_dodge_nor_guard_answers(stage):
    fight = stage(ash=ruled(Rule(do="unavoidable"), Rule(do="pierce")))
    fight.orc.raise_guard(9)
    fight.ash.strike(fight.orc, dice=(5, 1))
    assert fight.orc.option("Dodge").reason == "Strike cannot be dodged."
    fight.orc.settle()
    assert (fight.orc.hp, fight.orc.member.guard) == (25, 9)


def test_enduring_and_negating(stage):
    big = lang.CountIs(count="damage", number=8)
    fight = stage(
        ash=ruled(Rule(when="incoming", do="endure", limit="fight"), hp=9),
        bea=ruled(Rule(when="incoming", ifs=(big,), do="negate")),
    )
    for amount in 3, 40:
        fight.step("improvise", fight.ash, fight.bea, amount=amount)
    assert fight.ash.option("Settle").odds == "Costs 8 HP"
    fight.ash.settle()
    fight.bea.settle()
    assert (fight.ash.hp, fight.bea.hp) == (1, 27)


def test_a_discount_shows_in_the_price_and_lets_the_poor_afford_it(stage):
    fight = stage(ash=ruled(Rule(ifs=(lang.NameIs(name="Hi-Potion"),), do="discount", amount=1), ip=1))
    assert (fight.ash.option("Hi-Potion").tag, fight.ash.option("Remedy").tag) == ("1 IP", "2 IP")
    fight.ash.use("Hi-Potion", dice=(1, 1))
    assert fight.ash.ip == 0


def test_conditions_are_taken_passed_on_and_cut_short(stage):
    def button(do, condition, to, **more):
        return Rule(do, "button", do=do, condition=condition, to=to, limit="turn", **more)

    buttons = button("take", lang.ANY_POSITIVE, "chosen_enemy"), button("pass", "slow", "chosen_enemy")
    fight = stage(ash=ruled(*buttons, button("shorten", "stun", "me", amount=3)))
    fight.orc.give("haste")
    fight.ash.give("slow", "stun")
    for name in "take", "pass", "shorten":
        fight.ash.press(name)
    assert (fight.ash.has, fight.orc.has, fight.orc.conditions["slow"].turns) == ({"haste"}, {"slow"}, 3)


def test_cooldowns_kept_and_imposed(stage):
    rules = Rule(when="acted", ifs=(COMMAND, lang.Doubles()), do="keep_ready"), Rule(when="hit", do="cool", to="other")
    fight = stage(ash=ruled(*rules, commands=(SCORCH,)), orc=knowing(HEX, SCORCH, **MINION))
    fight.ash.cast(SCORCH, fight.orc, dice=(2, 2))
    assert (fight.ash.cooling, fight.orc.cooling) == ([], ["Scorch"])
    assert "goes on cooldown" not in fight.log(PLAYER)


def test_spare_healing_and_healing_received(stage):
    mend = command("Mend", "mag", HEAL)
    overflow = Rule(when="acted", do="guard", to="other", scale="spare_healing", amount=1, per=2)
    fight = stage(ash=ruled(overflow, Rule(when="aura", roll="received", to="other_allies"), commands=(mend,)))
    fight.bea.set(hp=27)
    fight.ash.cast(mend, fight.bea, dice=(8, 1))
    assert (fight.bea.hp, fight.bea.member.guard) == (30, 3)


def test_smaller_dice_for_an_enemys_next_action(stage):
    either = lang.HasCondition(who="other", condition="slow", others=("sunder",))
    fight = stage(
        ash=ruled(Rule(when="hit", ifs=(either,), do="penalty", roll="dice", amount=1, once=True, to="other")),
        orc=MINION,
    )
    fight.orc.give("sunder")
    fight.ash.strike(fight.orc, dice=(1, 1))
    assert fight.orc.option("Strike").tag == "STR d8"
    fight.orc.strike(fight.bea, dice=(8, 1))
    assert fight.orc.option("Raid").tag == "AGL d10"


def test_at_a_cover_help_goes_to_the_ally_and_harm_to_the_attacker_as_the_menu_says(stage):
    heal, hurt = (Rule(when="acted", ifs=(using("cover"),), do=do, to="other") for do in ("heal", "damage"))
    fight = stage(ash=ruled(heal, hurt))
    fight.step("adjust", fight.bea, fight.orc, hp=10)
    fight.ash.cover(fight.orc.strike(fight.bea, dice=(1, 1)), dice=(1, 1))
    assert (fight.bea.hp, fight.orc.hp) == (12, 8)
    assert word_rule(heal, Style(), V1_4) == "After I use a Cover, the ally I Cover recovers 2 HP."
    for rule, label in (heal, "The ally I Cover"), (hurt, "The attacker"):
        items = rule_group(rule, Style(), "feature", V1_4, "rules.0", False).items
        menu = next(each for each in items if getattr(each, "name", "") == "rules.0.to")
        assert {choice.value: choice.label for choice in menu.choices}["other"] == label


def test_help_that_can_reach_an_enemy_does_not_pass_unremarked():
    style = Style(
        "Kind", features=(feature("heal", "", Rule(when="acted", ifs=(using("dodge"),), do="heal", to="other")),)
    )
    (problem,) = check_style(style, V1_4, 3, "style")
    assert (problem.severity, problem.message[:34]) == ("judgement", "Here the attacker can be an enemy,")


HERBALIST = ruled(Rule(ifs=(using("provision"),), roll="healing"), ip=30)


def test_provisions_heal_more_between_fights_and_in_a_tent(stage):
    fight = stage(ash=HERBALIST, start=False)
    fight.bea.set(hp=1)
    assert "Heals 3–8" in fight.ash.option("Potion").odds
    fight.ash.use("Potion", fight.bea, dice=(1, 1))
    fight.ash.use("Tent", fight.bea)
    fight.bea.post()
    fight.bea.post()
    assert fight.bea.hp == 16


def test_a_phoenix_down_keeps_its_users_bonus(stage):
    fight = stage(ash=HERBALIST, bea={"hp": 20, **MINION})
    fight.ash.use("Phoenix Down", fight.bea)
    fight.step("improvise", fight.bea, amount=99, dice=(3, 1))
    assert fight.bea.hp == 9


def test_what_belongs_to_a_fight_is_not_spent_or_gained_between_fights(stage):
    rules = (
        Rule(roll="healing", limit="fight"),
        Rule(when="acted", do="gain"),
        Rule(roll="healing", limit="turn", amount=1),
    )
    fight = stage(ash=ruled(*rules, resource=COUNT), start=False)
    fight.ash.set(hp=1)
    for _ in range(2):
        fight.ash.use("Potion", dice=(1, 1))
    assert (fight.ash.hp, fight.ash.resource, fight.ash.fired) == (5, 0, {})


@pytest.mark.parametrize(("last_turn", "counts"), [(False, [0, 1, 1, 1]), (True, [0, 0, 0, 1])])
def test_the_same_target_is_that_of_my_last_attack_or_of_my_last_turn(stage, last_turn, counts):
    fight, seen = stage(ash=counting("acted", lang.SameTarget(last_turn=last_turn))), []
    for first in (fight.orc, fight.imp):
        fight.ash.strike(first, dice=(2, 1))
        seen.append(fight.ash.resource)
        fight.ash.raid(fight.orc, dice=(2, 1))
        seen.append(fight.ash.resource)
        for one in (fight.ash, fight.bea, fight.orc, fight.imp):
            one.end_turn()
    assert seen == counts
