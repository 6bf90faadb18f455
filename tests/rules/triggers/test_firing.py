"""When a trigger fires, and what becomes of it."""

import pytest

from rules import limits
from rules.common.state import SPECTATOR
from rules.dice import SeededDice
from rules.triggers.wording import listed
from tests.rules.aimhack.conftest import AIMHACK
from tests.rules.command.fight.repertoire import MINION
from tests.rules.command.fight.table import PLAYER
from tests.rules.common.playing import Table
from tests.rules.triggers.staging import CHERUB, add, named, step, tag, trigger


def finish_round(fight):
    for one in fight.ash, fight.bea, fight.orc, fight.imp:
        if not one.down:
            one.end_turn()


def test_a_share_of_hp_fires_once_and_only_for_one_left_standing(stage):
    fight = stage(orc=MINION, imp=MINION | {"hp": 10})
    add(fight, "hp", tag("Orc's"), who="orc")
    add(fight, "hp", tag("Imp's"), who="imp")
    fight.orc.set(hp=16)
    fight.ash.strike(fight.imp, dice=(10, 1))
    assert not fight.ash.tags
    fight.bea.strike(fight.orc, dice=(1, 1))
    assert list(fight.ash.tags) == ["Orc's"]
    assert [each.when.who for each in fight.state.triggers] == ["imp"]


@pytest.mark.parametrize("cause", ["dot", "adjust", "mine", "phoenix"])
def test_a_fall_is_a_fall_whatever_its_cause(stage, cause):
    fight = stage(orc={"hp": 2}, bea=MINION)
    add(fight, "falls", tag("Fell"), who="orc")
    if cause == "adjust":
        fight.step("adjust", fight.orc, by=-9)
    elif cause == "mine":
        fight.bea.give("mine")
        fight.orc.strike(fight.bea, dice=(1, 1))
    else:
        fight.orc.give("dot", *["phoenix-down"] * (cause == "phoenix"))
        fight.orc.end_turn(dice=(1, 1) * (cause == "phoenix"))
    assert "Fell" in fight.ash.tags


def test_several_fire_in_the_order_that_they_were_set(fight):
    for name in "BAC":
        add(fight, "falls", tag(name), who="imp")
    fight.imp.set(hp=0)
    assert list(fight.ash.tags) == ["B", "A", "C"]


def test_a_round_by_its_number_and_every_so_many(fight):
    add(fight, "round", step("adjust", "ash", by=-1), number=3)
    add(fight, "round", step("adjust", "bea", by=-1), every=2)
    seen = []
    for _ in range(4):
        finish_round(fight)
        seen.append((fight.state.round, fight.ash.hp, fight.bea.hp))
    assert seen == [(2, 30, 29), (3, 29, 29), (4, 29, 28), (5, 29, 28)]


def test_setting_the_round_by_hand_fires_nothing(fight):
    add(fight, "round", tag("Tide"), every=1)
    fight.step("round", number=4)
    assert (fight.state.round, fight.ash.tags) == (4, {})


def test_a_wind_up_is_on_the_board_until_its_owner_falls(fight):
    add(fight, "turn", tag("Burnt"), who="orc", name="Megaflare", shown=True)
    assert fight.log(PLAYER) == "Coming: Megaflare, at the end of Orc's next turn."
    orc = fight.seat_of(PLAYER).card_of(fight.orc)
    assert "Winding up: Megaflare" in [chip.label for chip in orc.marks]
    fight.orc.give("dot")
    fight.orc.set(hp=1)
    fight.orc.end_turn()
    assert "Megaflare is no longer coming." in fight.log(PLAYER)
    assert (fight.state.triggers, fight.ash.tags) == ([], {})


def test_the_site_rolls_its_dice_and_counts_only_the_steps_own(stage):
    fight = stage(imp=MINION | {"hp": 5})
    add(fight, "falls", step("improvise", "bea", amount="3d6"), who="imp")
    with fight.refuses("Too many dice: 5 entered, and this needs 2"):
        fight.ash.strike(fight.imp, dice=(5, 1, 1, 1, 1), by=PLAYER)
    fight.ash.strike(fight.imp, dice=(5, 1), by=PLAYER)
    assert [face.source for face in fight.last.dice.faces] == ["entered"] * 2 + ["rolled"] * 3


def test_what_has_become_impossible_is_left_out_and_only_the_gm_is_told(fight):
    half_possible = step("adjust", "ash", "orc", hp=1, maximum=40)
    add(fight, "falls", step("improvise", "ash", "bea", amount=3), half_possible, tag("Done"), who="imp", name="Spite")
    fight.bea.set(hp=0)
    fight.imp.set(hp=0)
    assert (len(fight.ash.incoming), fight.ash.hp, fight.orc.hp, list(fight.ash.tags)) == (1, 30, 30, ["Done"])
    assert fight.log().count("Part of the trigger “Spite” was left out.") == 2
    assert "trigger" not in fight.log(PLAYER)


def test_a_step_that_is_refused_halfway_leaves_nothing_behind(fight):
    add(fight, "falls", step("adjust", "orc", "ash", maximum=90), who="imp")
    fight.imp.set(hp=0)
    assert (fight.orc.hp, fight.orc.sheet) == (30, "orc")


def test_two_that_would_set_each_other_off_for_ever_fire_once_each(fight):
    fight.step("clock", name="Bell", size=1)
    again = {"do": "trigger", **trigger("clock", step("adjust", "bea", by=-1), clock="Bell")}
    ring = [step("clock", name="Bell", by=-1), step("adjust", "ash", by=-1), step("clock", name="Bell", by=1)]
    add(fight, "clock", again, *ring, clock="bell")
    add(fight, "clock", *ring, clock="Bell")
    fight.step("clock", name="Bell", by=1)
    assert (fight.ash.hp, fight.bea.hp, fight.state.triggers) == (28, 29, [])


def test_summons_take_their_turn_before_the_round_ends(stage):
    fight = stage(order="sides")
    add(fight, "turn", step("summon", sheet=CHERUB, count=2), who="imp")
    finish_round(fight)
    assert (fight.state.round, fight.waiting) == (1, ["Cherub 1", "Cherub 2"])


def test_words_for_several_mean_those_standing_when_it_fires(fight):
    add(fight, "falls", step("improvise", "The Heroes", amount=2), step("adjust", "one_hero", tag="Marked"), who="foes")
    fight.add("cob", "heroes", {})
    fight.bea.set(hp=0)
    fight.imp.set(hp=0)
    assert not fight.ash.incoming
    fight.step("adjust", fight.orc, hp=0, dice=SeededDice(1))
    assert [len(one.incoming) for one in (fight.ash, fight.bea, fight.cob)] == [1, 0, 1]
    assert len(fight.ash.tags) + len(fight.cob.tags) == 1


def test_a_post_given_in_advance_is_announced(fight):
    add(
        fight,
        "falls",
        {"do": "post", "text": "The bell tolls."},
        {"do": "post", "text": "Run.", "to": ["ash"]},
        who="imp",
    )
    fight.imp.set(hp=0)
    assert fight.log(PLAYER).endswith("The bell tolls.\nRun.")
    assert fight.log(SPECTATOR).endswith("The bell tolls.")


def test_a_fights_rounds_and_turns_do_not_reach_into_the_next(fight):
    add(fight, "round", tag("Lava"), every=1)
    add(fight, "turn", tag("Burnt"), who="orc")
    add(fight, "falls", tag("Grief"), who="imp")
    fight.step("end_fight")
    assert [each.when.type for each in fight.state.triggers] == ["falls"]


def test_it_can_be_replaced_in_its_place_and_removed(fight):
    first = add(fight, "falls", tag("Old"), who="imp")
    add(fight, "falls", tag("Second"), who="imp")
    add(fight, "falls", tag("Third"), who="imp", name="Last one")
    fight.step("trigger", **trigger("falls", tag("New"), who="imp"), replaces=first)
    fight.step("remove_trigger", trigger="last ONE")
    assert fight.log(PLAYER) == ""
    fight.imp.set(hp=0)
    assert list(fight.ash.tags) == ["New", "Second"]
    with fight.refuses("no such trigger"):
        fight.step("remove_trigger", trigger=first)


def nested(depth):
    return {"do": "trigger", **trigger("round", nested(depth - 1), every=1)} if depth else tag("Deep")


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (trigger("falls", *[tag("A")] * 21, who="imp"), "at most 20 steps"),
        (trigger("falls", nested(2), who="imp"), "at most 2 deep"),
        (trigger("falls", who="imp"), "at least one step"),
        (trigger("falls", tag("A"), who="nobody"), "no such combatant"),
        (trigger("falls", tag("A", "me"), who="imp"), "no such combatant"),
        (trigger("hp", tag("A"), who="imp", percent=0), "from 1 to 100"),
        (trigger("round", tag("A")), "either the round's number"),
        (trigger("round", tag("A"), number=1), "Round 1 has begun"),
        (trigger("clock", tag("A"), clock="Gong"), "no clock called “Gong”"),
        (trigger("turn", tag("A"), who="imp", shown=True), "Name it"),
        (trigger("falls", step("undo"), who="imp"), "only the GM's own steps"),
        (trigger("falls", step("strike", "ash", actor="orc"), who="imp"), "only the GM's own steps"),
        (trigger("falls", step("improvise", "ash", amount="lots"), who="imp"), "not dice notation"),
        (trigger("falls", step("improvise", "ash", amount=1, element="cheese"), who="imp"), "no element"),
        (trigger("falls", step("adjust", "ash", condition="charging"), who="imp"), "give a tag"),
        (trigger("falls", step("adjust", "ash", pool="mana", by=1), who="imp"), "Nobody has “mana”"),
        (trigger("falls", step("summon", sheet={"name": "Wisp", "hp": 0}), who="imp"), "at least 1 HP"),
        (trigger("falls", step("summon", sheet="ash"), who="imp"), "Choose an enemy's sheet"),
        (trigger("falls", step("summon", sheet="elsewhere"), who="imp"), "Choose an enemy's sheet"),
    ],
)
def test_a_trigger_that_cannot_run_is_refused_by_name(fight, given, words):
    with fight.refuses(words):
        fight.step("trigger", **given)


def test_the_limits_on_how_many_wait_and_how_much_they_do(fight):
    for _ in range(limits.TRIGGERS):
        add(fight, "falls", *[step("adjust", "ash", pool="guard", by=1)] * 5, who="imp")
    with fight.refuses("at most 50 triggers"):
        add(fight, "falls", tag("A"), who="imp")
    fight.imp.set(hp=0)
    assert fight.ash.member.guard == limits.FIRED_STEPS
    assert "at most 200 steps between them" in fight.log()


def test_in_aimhack_a_fall_is_reaching_no_hp():
    table = Table(AIMHACK)
    ash, orc = table.join("Ash"), table.join("Orc", "foes")
    table.gm.trigger(
        **trigger("falls", step("summon", sheet={"name": "Rat"}), step("improvise", ash, amount=3), who="orc")
    )
    before = ash.hp
    table.gm.adjust(orc, change="-99")
    assert (named(table, "Rat").side, ash.hp) == ("foes", before - 3)


def test_a_nameless_attack_takes_its_triggers_name_only_if_that_was_shown(fight):
    add(fight, "turn", step("improvise", "ash", amount=1), who="orc", name="Daybreak", shown=True)
    add(fight, "turn", step("improvise", "ash", amount=1), who="orc", name="My notes")
    fight.orc.end_turn()
    assert [attack.name for attack in fight.ash.incoming] == ["Daybreak", "Attack"]


def test_one_who_has_left_is_still_named_and_what_waited_for_them_is_dropped(fight):
    add(fight, "falls", tag("Sad", "imp"), who="orc")
    add(fight, "falls", tag("Glad"), who="imp")
    fight.step("dismiss", fight.imp)
    assert [each.sentence for each in listed(fight.game, fight.scene)] == [
        "When Orc falls: give Imp (who has left) the tag “Sad”."
    ]


def test_one_that_is_set_off_fires_though_an_earlier_one_removes_what_it_waited_for(fight):
    fight.step("clock", name="Doom", size=1)
    add(fight, "falls", step("dismiss", "orc"), who="orc")
    add(fight, "falls", step("clock", name="Doom", by=1), who="orc")
    add(fight, "clock", step("clock", name="Doom", remove=True), clock="Doom")
    add(fight, "clock", tag("Doomed"), clock="Doom")
    fight.orc.set(hp=0)
    assert (list(fight.ash.tags), fight.state.triggers) == (["Doomed"], [])


def test_triggers_leave_room_in_the_state_for_the_fight(fight):
    speech = [step("announce", words="x" * limits.ANNOUNCEMENT_LENGTH)] * limits.TRIGGER_STEPS
    for _ in range(2):
        add(fight, "falls", *speech, who="imp")
    with fight.refuses("at most 100 KB between them"):
        add(fight, "falls", *speech, who="imp")
