import pytest

from combat.access import seat_at
from combat.log import Ask, open_log
from rules.command.fight.intents import Strike
from rules.dice import EnteredDice
from rules.problems import Refusal
from rules.storage import dump
from tests.combat.automation.batches import as_drawn, send
from tests.combat.automation.clockwork import adjust, heroes_pass
from tests.combat.tables import foe, text_of


@pytest.fixture
def rats(table):
    """Four minions, who are up with Orc and Imp."""
    table.add(foe("Rat", hp=5, reacts=False, actions=1), count=4)
    heroes_pass(table)
    return [one["id"] for one in table.gm.sees()["combatants"] if one["name"].startswith("Rat")]


def choices_on(person, path):
    return {text_of(option) for option in person.soup(path).select("option")}


def incoming(table):
    return [len(table.gm.combatant(person.id)["incoming"]) for person in (table.ash, table.bea)]


def test_the_screen_as_it_is_drawn_plays_the_whole_side_in_one_post(table, rats):
    before, form = len(table.gm.log()), as_drawn(table.gm)
    assert len(form["squad"]) == 3
    send(table, {**form, "text": "They swarm."})
    send(table, {**form, "text": "They swarm."})
    steps = table.ash.log()[before:]
    assert len({step["post"] for step in steps}) == 1
    assert [step["text"] for step in steps if step["text"]] == ["They swarm."]
    assert [step["do"] for step in steps].count("end_turn") == 6
    assert table.gm.sees()["round"] == 2


@pytest.mark.parametrize(("whom", "attacks"), [("spread", [2, 2]), ("bea", [0, 4])])
def test_minions_spread_out_or_go_for_one(table, rats, whom, attacks):
    target = table.bea.id if whom == "bea" else whom
    send(table, {**as_drawn(table.gm), "squad": " ".join(rats), f"{rats[0]}.0.whom": target})
    assert incoming(table) == attacks
    assert table.gm.sees()["waiting_on"] == [table.orc, table.imp]


def test_the_apis_suggestion_can_be_sent_back_as_it_is(table, rats):
    assert table.gm.ok("post", "batch/", table.gm.ok("get", "batch/"))["skipped"] == []
    assert sum(incoming(table)) == 8


def test_a_slip_is_refused_before_any_roll_and_the_prose_is_kept(table, rats):
    form, seq = as_drawn(table.gm), table.gm.sees()["seq"]
    answer = send(table, {**form, f"{table.imp}.1.step": form[f"{table.imp}.0.step"], "text": "They swarm."})
    assert "Imp: STR has been used this turn." in answer.text and "They swarm." in answer.text
    assert table.gm.sees()["seq"] == seq


def test_a_target_that_falls_on_the_way_costs_a_step_and_no_reroll(table, rats):
    mouse = table.add(foe("Mouse", hp=1, reacts=False), side="heroes")
    turns = [{"actors": rats[:2], "steps": [{"do": "strike", "targets": [mouse]}]}]
    skipped = table.gm.ok("post", "batch/", {"turns": turns})["skipped"]
    assert skipped == ["Rat 2 left out a step: Mouse is knocked out and cannot be attacked."]
    assert [step["do"] for step in table.gm.log()[-3:]] == ["strike", "end_turn", "end_turn"]


def test_a_step_that_is_refused_after_it_has_changed_the_state_leaves_nothing_behind(table, rats):
    strikes = [Strike(actor=rat, targets=(table.ash.id,)) for rat in rats]
    with open_log(seat_at(table.gm.user, table.id)) as log:
        found = dump(log.found.state)
        log.append(Ask(strikes[0]), in_place=True)
        log.append(Ask(strikes[1]), in_place=True)
        before = dump(log.scene.state)
        with pytest.raises(Refusal, match="Too many dice"):
            log.append(Ask(strikes[2], EnteredDice([1, 1, 1])), in_place=True)
        assert (dump(log.found.state), dump(log.scene.state)) == (found, before)
        log.append(Ask(strikes[3]), in_place=True)
    assert incoming(table) == [3, 0]


def test_one_who_falls_as_it_settles_does_no_more(table):
    adjust(table, table.imp, hp=1)
    table.ash.step("raid", table.imp)
    heroes_pass(table)
    send(table, as_drawn(table.gm))
    assert [step["do"] for step in table.gm.log() if step["name"] == "Imp" and step["do"] != "join"] == ["settle"]
    assert table.gm.sees()["round"] == 2


def test_an_attack_that_came_in_since_the_screen_was_drawn_refuses_it(table):
    table.gm.step("configure", settings={"order": "free"})
    form = as_drawn(table.gm)
    table.ash.step("strike", table.orc)
    assert "came in after your page was drawn" in send(table, form).text
    assert incoming(table) == [0, 0]


def test_a_hidden_enemy_lies_in_wait_and_the_prose_is_still_seen(table):
    table.gm.step("rearrange", table.add(foe("Lurker"), hidden=True))
    heroes_pass(table)
    send(table, {**as_drawn(table.gm), "text": "They swarm."})
    assert "They swarm." in table.ash.page() and "Lurker" not in table.ash.page()
    assert sum(incoming(table)) == 4


def test_a_player_batches_only_what_they_run(table, rats):
    table.gm.ok("put", f"combatants/{table.imp}/player/", {"user": "alder"})
    assert [turn["actors"] for turn in table.ash.ok("get", "batch/")["turns"]] == [[table.imp]]
    assert table.ash.send("post", "batch/", {"turns": [{"actors": [table.imp, table.orc]}]}).status_code == 403
    assert table.ash.send("post", "batch/", {"turns": [{"actors": [table.ash.id]}]}).status_code == 400


def test_a_crowd_is_listed_once_unless_every_target_is_asked_for(table):
    table.add(foe("Rat"), count=40)
    heroes_pass(table)
    assert "Rat 1" in choices_on(table.gm, "batch/")
    assert "Rat 40" not in choices_on(table.gm, "batch/")
    assert "Rat 40" in choices_on(table.gm, "batch/?every")


def test_a_crowd_with_different_attacks_to_answer_stays_one_squad(table):
    wolves = table.gm.ok("post", "combatants/", {"sheet": foe("Wolf"), "count": 9})["ids"]
    table.gm.step("configure", settings={"order": "free"})
    for wolf in wolves:
        table.ash.step("strike", wolf)
        table.ash.step("end_turn")
    form = as_drawn(table.gm)
    assert " ".join(wolves) in form["squad"]
    send(table, form)
    assert all(table.gm.combatant(wolf)["pools"]["hp"] < 30 for wolf in wolves)
    assert sum(step["do"] in ("strike", "raid") and step["actor"] in wolves for step in table.gm.log()) >= 9


def test_a_potion_on_the_screen_names_whom_it_is_for(table):
    adjust(table, table.imp, hp=3)
    heroes_pass(table)
    assert "Potion (1 IP; for Imp, unless you pick a target)" in table.gm.page("batch/")
