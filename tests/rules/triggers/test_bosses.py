"""Triggers that travel on an enemy's sheet, summons, and changes of sheet."""

import pytest

from rules import engine
from rules.common.names import NAMES_KEPT
from rules.common.state import GM
from rules.common.wording import Reader
from rules.storage import plain
from rules.summary import summarise
from rules.triggers.sheets import portable, renamed
from rules.triggers.wording import listed
from tests.rules.command.fight.repertoire import HARM, command
from tests.rules.command.fight.table import PLAYER, Actor
from tests.rules.triggers.staging import CHERUB, add, named, seat, seraph, step, tag, trigger


@pytest.fixture
def battle(stage):
    fight = stage(start=False)
    seat(fight, seraph())
    fight.boss = Actor(fight, "boss")
    fight.step("start_fight")
    return fight


def test_she_brings_her_core_whose_fall_stuns_her(battle):
    core = Actor(battle, named(battle, "Core").id)
    assert "Core" not in battle.waiting
    battle.ash.strike(core, dice=(5, 1))
    assert battle.boss.has == {"stun"}


def test_she_brings_it_when_she_joins_a_fight_under_way(fight):
    seat(fight, seraph())
    assert named(fight, "Core").summoner == "boss"


def test_at_half_hp_she_changes_form_with_her_wounds_and_summons(battle):
    battle.boss.set(hp=25)
    battle.boss.give("slow")
    battle.ash.strike(battle.boss, dice=(5, 1))
    assert (battle.boss.name, battle.boss.hp, battle.boss.has) == ("Risen Seraph", 30, {"slow"})
    assert battle.log(PLAYER).splitlines()[2:] == [
        "Enough.",
        "Seraph becomes Risen Seraph.",
        "Cherub 1 joins the foes.",
        "Cherub 2 joins the foes.",
    ]


def test_the_blow_that_changes_her_lands_on_her_old_name(battle):
    battle.boss.set(hp=25)
    battle.ash.strike(battle.boss, dice=(5, 1))
    reader = Reader(PLAYER, battle.state.combatants, battle.state.settings)
    for tell in (engine.word, summarise):
        lines = [line.text for line in tell(battle.game, battle.last.events, reader)]
        assert "Seraph" in lines[0] and [line for line in lines if "Risen" in line] == ["Seraph becomes Risen Seraph."]


def test_hp_that_the_gm_added_goes_with_her_into_her_next_form(battle):
    battle.step("adjust", battle.boss, maximum=140)
    battle.boss.set(hp=70)
    assert (battle.boss.hp, battle.boss.card().pools[0].maximum) == (80, 150)


def test_her_wind_up_comes_round_again_and_stops_when_she_falls(battle):
    def finish_round():
        for one in battle.ash, battle.bea, battle.orc, battle.imp, battle.boss:
            if not one.down:
                one.end_turn()

    finish_round()
    assert battle.seat_of(PLAYER).board().warnings == ("Nova, at the end of Seraph's next turn",)
    finish_round()
    assert [attack.name for attack in battle.ash.incoming] == ["Nova"]
    battle.boss.set(hp=0)
    finish_round()
    assert (battle.state.round, battle.seat_of(PLAYER).board().warnings) == (4, ())


def test_two_copies_each_mean_themselves_and_their_own_summons(battle):
    seat(battle, seraph(name="Twin"), "twin")
    battle.step("adjust", Actor(battle, named(battle, "Core 2").id), hp=0)
    assert (Actor(battle, "twin").has, battle.boss.has) == ({"stun"}, set())


def test_editing_her_keeps_wounds_and_spent_triggers_and_tells_no_player(battle):
    battle.boss.set(hp=30)
    edited = plain(seraph(hp=100))
    edited["triggers"] = [*edited["triggers"][:2], trigger("hp", tag("New", "me"), who="me", percent=10)]
    battle.step("transform", battle.boss, sheet=edited)
    assert (battle.boss.hp, battle.log(PLAYER)) == (90, "")
    assert [each.when for each in listed(battle.game, battle.scene)] == [
        "when Core falls",
        "when Seraph is at 10% HP or less",
    ]
    assert sum(one.thing for one in battle.state.present()) == 1


def test_a_smaller_sheet_never_fells_and_a_players_cannot_be_changed(fight):
    fight.orc.set(hp=5)
    fight.step("transform", fight.orc, sheet={"name": "Orc", "hp": 10})
    assert fight.orc.hp == 1
    with fight.refuses("Only an NPC's can be changed"):
        fight.step("transform", fight.ash, sheet=CHERUB)


def test_a_second_form_can_rise_from_the_firsts_fall(fight):
    add(fight, "falls", step("transform", "orc", sheet={"name": "Lich", "hp": 44}, healed=True), who="orc")
    fight.orc.set(hp=0)
    assert (fight.orc.name, fight.orc.hp, fight.orc.down) == ("Lich", 44, False)


def test_a_new_form_forgets_what_was_learned_and_its_old_attacks_still_land(stage):
    fight = stage(orc={"weak": ("ice",), "commands": (command("Club", "str", HARM),)}, ash={"style": None})
    fight.step("reveal_affinity", fight.orc, name="ice")
    fight.orc.cast("Club", fight.ash, dice=(6, 1))
    fight.ash.member.styled = True
    fight.step("transform", fight.orc, sheet={"name": "Orc", "absorb": ["ice"]})
    fight.ash.settle()
    assert (fight.ash.hp, fight.orc.card(PLAYER).facts) == (24, ())


def test_her_outline_reads_in_the_gms_words(fight):
    entries = {entry.name: entry.effect for entry in fight.game.npcs.outline(seraph()).entries}
    assert entries["Ascend"] == (
        "When I am at half HP or less: say “Enough.”; change me to risen seraph; bring in Cherub ×2."
    )
    assert entries["Immune to"] == "Fire"
    assert fight.game.npcs.check(seraph()).errors == []


@pytest.mark.parametrize(
    ("changes", "path"),
    [
        ({"triggers": [{}]}, "triggers.0.steps"),
        ({"triggers": [trigger("falls", tag("A", "Goblin"), who="me")]}, "triggers.0.steps.0.targets"),
        ({"triggers": [trigger("start", step("summon", sheet="Goblin"))]}, "triggers.0.steps.0.sheet"),
        ({"triggers": [], "forms": [{"name": "Wisp", "hp": 0}]}, "forms.0.hp"),
        ({"triggers": [], "forms": [CHERUB, CHERUB]}, "forms.1.name"),
        ({"triggers": [], "forms": [{"name": "Nest", "forms": [CHERUB] * 10}]}, "forms"),
        ({"absorb": ["stun"]}, "absorb"),
        ({"weak": ["fire"]}, "immune"),
    ],
)
def test_a_faulty_sheet_says_where_and_can_still_be_read(fight, changes, path):
    sheet = seraph(**changes)
    assert path in [each.path for each in fight.game.npcs.check(sheet).errors]
    assert fight.game.npcs.outline(sheet).name == "Seraph"


def test_a_scenes_triggers_can_be_set_again_elsewhere(stage):
    first, second = stage(), stage()
    add(first, "falls", step("summon", sheet=CHERUB), tag("Sad", "orc"), who="imp")
    for each in renamed(portable(first.scene), {"imp": "orc", "orc": "imp"}):
        second.step(**each, by=GM)
    second.orc.set(hp=0)
    assert (named(second, "Cherub").hp, list(second.imp.tags)) == (6, ["Sad"])


def test_editing_her_leaves_the_triggers_that_were_not_edited_as_they_wait(fight):
    nova = trigger("turn", tag("Old", "heroes"), who="me", name="Nova", shown=True)
    sheet, boss = seraph(triggers=[nova]), Actor(fight, "boss")
    seat(fight, sheet)
    fight.step("trigger", replaces="Nova", **nova | {"steps": [tag("New", "heroes")]})
    boss.guard(dice=(1, 1))
    fight.step("transform", boss, sheet=plain(sheet) | {"hp": 90})
    assert fight.log(PLAYER) == ""
    boss.end_turn()
    assert list(fight.ash.tags) == ["New"]


def test_editing_a_form_reaches_the_trigger_that_names_it(battle):
    edited = plain(seraph())
    edited["forms"][0]["hp"] = 70
    battle.step("transform", battle.boss, sheet=edited)
    battle.boss.set(hp=20)
    assert (battle.boss.hp, len(battle.state.present())) == (50, 8)


def test_a_form_that_she_returns_to_does_not_double_its_triggers(fight):
    blaze = {"name": "Blaze", "triggers": [trigger("round", tag("Burnt", "heroes"), every=1)]}
    change = trigger("turn", step("transform", "me", sheet="Blaze"), who="me", every=1)
    seat(fight, seraph(forms=[blaze], triggers=[change]))
    for _ in range(2):
        Actor(fight, "boss").end_turn()
    assert [each.when.type for each in fight.state.triggers] == ["turn", "round"]


def test_what_she_was_bringing_leaves_the_board_while_she_is_down(fight):
    seat(fight, seraph(triggers=[trigger("round", tag("Wet", "heroes"), every=3, name="Storm", shown=True)]))
    for hp, warnings in (0, ()), (9, ("Storm, every 3 rounds",)):
        Actor(fight, "boss").set(hp=hp)
        assert engine.show(fight.game, fight.scene, PLAYER).warnings == warnings


def test_hp_that_an_edit_adds_reaches_her_next_form(battle):
    sheet = plain(seraph())
    battle.step("transform", battle.boss, sheet=sheet | {"hp": sheet["hp"] + 100})
    battle.boss.set(hp=70)
    assert (battle.boss.name, battle.boss.hp) == ("Risen Seraph", 70 + sheet["forms"][0]["hp"] - sheet["hp"])


def test_one_that_keeps_changing_form_keeps_only_its_latest_names(stage):
    fight = stage()
    forms = [f"Form {number}" for number in range(NAMES_KEPT + 2)]
    for name in (*forms, forms[-2]):
        fight.step("transform", fight.orc, sheet={"name": name})
    assert fight.orc.earlier_names == (*forms[1:-2], forms[-1])
