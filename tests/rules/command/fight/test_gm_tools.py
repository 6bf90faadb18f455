"""Improvised attacks, immunity, things and stat checks."""

import pytest

from rules.command.commands import Hindering
from rules.command.fighter import Stats
from rules.common.state import GM
from tests.rules.command.fight.repertoire import HARM, command
from tests.rules.command.fight.table import PLAYER

FLARE = command("Flare", "mag", HARM, HARM, Hindering("dot"), element="fire")
CASTER = {"commands": (FLARE,)}


def test_an_improvised_attack_has_no_cap_and_meets_guard_like_any_other(stage):
    fight = stage(ash={"hp": 99, "weak": ("ice",)})
    fight.ash.raise_guard(5)
    fight.step("improvise", fight.ash, name="Hail", amount=40, element="ICE", condition="Slow")
    assert fight.log(PLAYER) == "A hazard: Hail.\nHail is incoming at Ash: 40 Ice damage and Slow (rolled 4)."
    fight.ash.settle()
    assert (fight.ash.hp, fight.ash.has) == (64, set())


@pytest.mark.parametrize(("source", "hp"), [("orc", 28), ("", 30)])
def test_a_mine_answers_its_source_if_it_has_one(fight, source, hp):
    fight.ash.give("mine")
    fight.step("improvise", fight.ash, amount=3, source=source)
    fight.ash.settle()
    assert (fight.ash.hp, fight.orc.hp) == (27, hp)


def test_one_roll_serves_all_its_targets_and_it_may_allow_no_dodge(fight):
    fight.step("improvise", fight.ash, fight.bea, name="Gas", amount="2d6+1", dodge=False, dice=(4, 2))
    assert fight.ash.option("Dodge").reason == "Gas cannot be dodged."
    assert [one.card().incoming[0].amount for one in (fight.ash, fight.bea)] == [7, 7]


def test_a_hazard_cannot_be_counterattacked(stage):
    fight = stage("1.0")
    fight.step("improvise", fight.ash, amount=1)
    (attack,) = fight.attacks()
    fight.ash.settle()
    with fight.refuses("Nobody made that attack"):
        fight.ash.counterattack(attack, dice=(9, 9))


def test_an_attack_on_or_by_the_hidden_keeps_them_hidden(stage):
    fight = stage(imp={"hidden": True})
    fight.step("improvise", fight.imp, name="Trap", amount=3)
    assert fight.log(PLAYER) == ""
    fight.step("improvise", fight.ash, name="Dart", amount=3, source="imp")
    assert "Imp" not in fight.log(PLAYER)


@pytest.mark.parametrize(
    ("fields", "words"),
    [({}, "how much damage"), ({"amount": "-3"}, "below 0"), ({"amount": 1, "element": "jam"}, "no element “jam”")],
)
def test_a_faulty_attack_is_refused(fight, fields, words):
    with fight.refuses(words):
        fight.step("improvise", fight.ash, **fields)


def test_immunity_leaves_guard_alone_and_is_secret_until_it_shows(stage):
    fight = stage(ash=CASTER, orc={"immune": ("fire",)})

    def hint(viewer):
        return fight.ash.option("Flare", viewer).fields[0].choices[0].hint

    assert (hint(PLAYER).split()[0], hint(GM)) == ("Damage", "Immune: it does nothing")
    fight.orc.raise_guard(5)
    fight.orc.give("mine")
    fight.ash.cast(FLARE, fight.orc, dice=(8, 8))
    assert fight.orc.card(PLAYER).incoming[0].text == "Ash's Flare: 10 Fire damage, Damage over time"
    assert fight.orc.option("Settle").odds == "Costs 0 HP"
    fight.orc.settle()
    assert (fight.orc.hp, fight.orc.member.guard, fight.orc.has, fight.ash.hp) == (30, 5, {"mine"}, 28)
    assert fight.orc.card(PLAYER).facts == ("Immune to Fire",)


def test_it_is_the_final_target_that_absorbs(stage):
    fight = stage(ash=CASTER, imp={"absorb": ("fire",)})
    fight.imp.set(hp=10)
    attack = fight.ash.cast(FLARE, fight.orc, dice=(8, 8))
    fight.imp.cover(attack, dice=(9, 3))
    fight.imp.settle()
    assert (fight.orc.hp, fight.imp.hp, fight.imp.has) == (30, 17, set())


def test_immunity_to_a_condition_shows_only_when_it_stops_one(stage):
    fight = stage(ash=CASTER, bea=CASTER, imp={"immune": ("dot",), "reacts": False})
    fight.ash.cast(FLARE, fight.imp, dice=(8, 1))
    assert fight.imp.card(PLAYER).facts == ()
    fight.bea.cast(FLARE, fight.imp, dice=(8, 8))
    assert (fight.imp.hp, fight.imp.has, fight.imp.card(PLAYER).facts) == (10, set(), ("Immune to Damage over time",))


@pytest.mark.parametrize("order", ["sides", "fixed", "free"])
def test_a_thing_takes_no_turn_and_rounds_stop_when_only_things_stand(stage, order):
    fight = stage(order=order, imp={"actions": 0})
    with fight.refuses("takes no turns"):
        fight.imp.end_turn()
    for one in fight.ash, fight.bea, fight.orc:
        one.end_turn()
    fight.step("adjust", fight.ash, fight.bea, fight.orc, hp=0)
    fight.step("post")
    assert (fight.state.round, fight.waiting) == (2, [])


def test_a_check_rolls_the_die_as_it_stands_and_its_odds_are_exact(stage):
    fight = stage(order="sides", orc={"stats": Stats(4, 4, 4, 8)})
    fight.orc.give("slow")
    fight.step("ask", fight.orc, stat="AGL", difficulty=4, purpose="Jump")
    assert fight.waiting == ["Ash", "Bea", "Orc"]
    assert (fight.orc.option("Roll AGL").tag, fight.orc.option("Roll AGL").odds) == ("AGL d6", "75% to succeed")
    fight.orc.check(dice=(2, 4))
    assert fight.log(PLAYER) == "Orc rolls AGL (Jump): 4 against 4, a success."
    assert (fight.waiting, fight.orc.acting) == (["Ash", "Bea"], False)
    with fight.refuses("has not asked"):
        fight.orc.check(dice=(2, 4))


def test_nobody_waits_on_a_check_that_is_withdrawn_or_whose_roller_has_fallen(stage):
    fight = stage(start=False)
    fight.step("ask", fight.ash, fight.bea, stat="str", difficulty=6)
    fight.step("withdraw", fight.ash)
    fight.step("improvise", fight.bea, amount=99)
    assert fight.waiting == []
