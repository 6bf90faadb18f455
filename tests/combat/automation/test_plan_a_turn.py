import pytest

from combat.access import seat_at
from combat.visibility.timers import timer_lines
from tests.combat.automation.clockwork import adjust, foes_pass, heroes_pass, notices, played
from tests.combat.automation.plans import kept, plan, strike
from tests.combat.tables import foe, soup_of


@pytest.fixture
def ash(table):
    """Waiting, while the foes are up."""
    heroes_pass(table)
    return table.ash


def test_a_plan_plays_when_the_turn_comes_as_its_author(table, ash, clock):
    plan(ash, strike(table.orc), {"do": "guard"})
    clock.wait()
    assert played(table, "planned") == []
    foes_pass(table)
    clock.wait()
    clock.wait()
    assert played(table, "planned") == [("Ash", "strike"), ("Ash", "guard"), ("Ash", "end_turn")]
    assert (ash.log()[-1]["by"], ash.log()[-1]["text"]) == ("alder", "I lunge.")
    assert ash.send("get", f"combatants/{ash.id}/plan/").status_code == 404


def test_only_its_author_is_told_that_a_plan_is_waiting(table, ash, django_assert_num_queries):
    plan(ash, strike(table.orc))
    seats = [seat_at(person.user, table.id) for person in (ash, table.bea, table.gm)]
    with django_assert_num_queries(0):
        assert [timer_lines(seat, ash.id) for seat in seats] == [("Your plan for Ash is waiting to play.",), (), ()]


def test_a_plan_that_breaks_the_rules_is_refused_at_once(table, ash):
    answer = plan(ash, strike(table.orc), strike(table.imp))
    assert answer.json()["problems"][0]["message"] == "STR has been used this turn."


def test_a_fallen_target_stops_it_and_the_prose_is_kept(table, ash, clock):
    plan(ash, {"do": "guard"}, strike(table.imp))
    adjust(table, table.imp, hp=0)
    table.gm.step("end_turn", actor=table.orc)
    clock.wait()
    assert played(table, "planned") == []
    assert (kept(ash)["stopped"], kept(ash)["plan"]["text"]) == ("Imp has fallen. Nothing was rolled.", "I lunge.")
    assert "Imp has fallen" in notices(ash)
    assert "I lunge." in ash.page(f"who/{ash.id}/plan/")


@pytest.mark.parametrize(("accept", "steps"), [([], []), (["attacks"], ["settle", "strike", "end_turn"])])
def test_a_new_attack_stops_it_unless_accepted(table, ash, clock, accept, steps):
    plan(ash, strike(table.orc), accept=accept)
    table.gm.step("strike", ash.id, actor=table.orc, dice=[4, 2])
    foes_pass(table)
    clock.wait()
    assert [do for _, do in played(table, "planned")] == steps


@pytest.mark.parametrize(("accept", "plays"), [(["good_conditions"], False), (["bad_conditions"], True)])
def test_a_new_condition_stops_it_unless_accepted(table, ash, clock, accept, plays):
    plan(ash, strike(table.orc), accept=accept)
    adjust(table, ash.id, condition="slow", turns=2)
    foes_pass(table)
    clock.wait()
    assert bool(played(table, "planned")) == plays


def test_an_attack_that_was_already_incoming_can_be_dodged_in_the_plan(table, ash, clock):
    table.gm.step("strike", ash.id, actor=table.orc, dice=[4, 2])
    options = ash.ok("post", f"combatants/{ash.id}/plan/options/", {})
    assert {"Dodge", "Strike", "Flare"} <= {option["label"] for option in options if "reason" not in option}
    plan(ash, {"do": "dodge"}, strike(table.orc))
    foes_pass(table)
    clock.wait()
    assert [do for _, do in played(table, "planned") if do != "settle"] == ["dodge", "strike", "end_turn"]


def test_a_later_step_that_is_sure_to_be_refused_stops_it_before_any_roll(table, ash, clock):
    plan(ash, strike(table.orc), {"do": "command", "name": "Flare", "targets": [table.orc]}, accept=["bad_conditions"])
    adjust(table, ash.id, condition="dispel", turns=2)
    foes_pass(table)
    clock.wait()
    assert played(table, "planned") == []
    assert "bans MAG commands" in kept(ash)["stopped"]


def test_what_real_dice_did_stands_when_they_make_the_next_step_impossible(table, ash, clock, monkeypatch):
    rat = table.add(foe("Rat", hp=5, reacts=False))
    plan(ash, strike(rat), {"do": "raid", "targets": [rat]})
    foes_pass(table)
    table.gm.step("end_turn", actor=rat)
    monkeypatch.setattr("secrets.randbelow", lambda sides: sides - 1)
    clock.wait()
    assert played(table, "planned") == [("Ash", "strike")]
    assert [step["do"] for step in kept(ash)["plan"]["steps"]] == ["raid"]


def test_a_plan_does_not_walk_into_a_knock_out(table, ash, clock):
    plan(ash, strike(table.orc), accept=["attacks"])
    adjust(table, ash.id, hp=2)
    table.gm.step("strike", ash.id, actor=table.orc, dice=[4, 2])
    foes_pass(table)
    clock.wait()
    assert kept(ash)["stopped"] == "It would knock Ash out. Nothing was rolled."


def test_a_plan_does_not_play_a_turn_that_an_undo_reopened(table, ash, clock):
    plan(ash, strike(table.orc))
    table.gm.step("undo")
    table.gm.step("undo")
    clock.wait()
    assert played(table, "planned") == []
    assert "taken a step back" in kept(ash)["stopped"]


def test_the_same_plan_sent_twice_plays_one_turn(table, clock):
    since = table.ash.sees()["seq"]
    plan(table.ash, strike(table.orc), since=since)
    clock.wait()
    assert plan(table.ash, strike(table.orc), since=since).status_code == 400


def test_the_menus_tell_nothing_of_what_a_planned_step_would_do(table, ash):
    rat = table.add(foe("Rat", hp=1, reacts=False, weak=["fire"]))
    flare = {"do": "command", "name": "Flare", "targets": [rat]}
    options = ash.ok("post", f"combatants/{ash.id}/plan/options/", {"steps": [flare]})
    targets = next(option for option in options if option["label"] == "Strike")["fields"][0]["choices"]
    assert rat in [choice["value"] for choice in targets]
    assert "Fire" not in str(ash.combatant(rat))


def test_a_plan_is_built_on_its_page_and_saved_only_when_sent(table, ash):
    path = f"who/{ash.id}/plan/"
    page = ash.press("Strike", path, targets=table.imp, text="Ha!").text
    assert "Strike → Imp" in page and "Ha!" in page and "STR has been used this turn." in page
    assert ash.send("get", f"combatants/{ash.id}/plan/").status_code == 404
    planned = [box["value"] for box in soup_of(page).select("[name=planned]")]
    ash.browser.post(table.url + path, {"planned": planned, "text": "Ha!", "do": "save"})
    assert kept(ash)["plan"]["steps"][0]["targets"] == [table.imp]
