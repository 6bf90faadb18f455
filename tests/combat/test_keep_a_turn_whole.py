"""A turn stays one post, under its player's name, when it is cut short or mended."""

import pytest

from accounts.drafts.models import Draft
from tests.combat.automation.clockwork import adjust, heroes_pass
from tests.combat.tables import foe, hero, soup_of


def knock_out_by_settling(table):
    table.gm.step("configure", settings={"order": "free", "dice": "entered"})
    adjust(table, table.ash.id, hp=1)
    table.gm.step("strike", table.ash.id, actor=table.orc)
    return table.ash.step("settle")["post"]


def gm_ends_the_turn(table):
    post = table.ash.step("strike", table.orc)["post"]
    table.gm.step("end_turn", actor=table.ash.id)
    return post


def gm_ends_the_fight(table):
    post = table.ash.step("strike", table.orc)["post"]
    table.gm.step("end_fight")
    return post


def gm_passes_the_turn(table):
    return table.gm.step("end_turn", actor=table.ash.id)["post"]


CUTS = pytest.mark.parametrize("cut", [knock_out_by_settling, gm_ends_the_turn, gm_ends_the_fight, gm_passes_the_turn])
ADD = "Add to the last turn"


def prose(table):
    return [(step["post"], step["by"], step["text"]) for step in table.bea.log() if step["text"] and not step["undone"]]


@CUTS
def test_prose_joins_a_turn_that_was_cut_short_from_the_page(table, cut):
    post = cut(table)
    table.ash.press(ADD, text="She falls.")
    assert prose(table) == [(post, "alder", "She falls.")]
    assert ADD not in table.ash.page()


@CUTS
@pytest.mark.parametrize("step", [{"do": "end_turn"}, {"do": "post", "turn": True}])
def test_prose_joins_a_turn_that_was_cut_short_by_the_api(table, cut, step):
    post = cut(table)
    waiting = table.gm.sees()["waiting_on"]
    table.ash.step(**step, text="She falls.")
    assert (prose(table), table.gm.sees()["waiting_on"]) == ([(post, "alder", "She falls.")], waiting)


def test_end_turn_on_a_stale_page_does_not_spend_the_next_turn(table):
    table.ash.step("strike", table.orc)
    form = table.ash.form("End turn", text="She swings.")
    for actor in (table.ash.id, table.bea.id, table.orc, table.imp):
        table.gm.step("end_turn", actor=actor)
    table.ash.browser.post(table.url, form)
    assert [text for *_, text in prose(table)] == ["She swings."]
    assert table.ash.id in table.gm.sees()["waiting_on"]


def test_prose_for_a_turn_that_never_began_is_posted_when_the_fight_ends(table):
    table.gm.step("end_fight")
    assert ADD not in table.ash.page()
    table.ash.step("end_turn", text="She lowers her sword.")
    assert [text for *_, text in prose(table)] == ["She lowers her sword."]


def test_a_turn_that_its_player_ended_takes_no_more(table):
    table.ash.step("end_turn")
    assert ADD not in table.ash.page()
    assert "has had a turn" in table.ash.refused("end_turn", text="Again")


def test_late_prose_does_not_join_someone_elses(table):
    post = table.gm.step("end_turn", actor=table.ash.id, text="Ash dithers.")["post"]
    assert table.ash.step("end_turn", text="I do not!")["post"] != post


def test_late_prose_can_be_undone_and_sent_again(table):
    post = gm_ends_the_fight(table)
    table.ash.press(ADD, text="Oops.")
    table.gm.step("undo")
    table.ash.press(ADD, text="Better.")
    assert prose(table) == [(post, "alder", "Better.")]


@pytest.mark.parametrize("cut", [gm_ends_the_turn, gm_ends_the_fight])
def test_a_turn_goes_on_in_its_post_when_its_end_is_undone(table, cut):
    post = cut(table)
    table.gm.step("undo")
    assert ADD not in table.ash.page()
    assert table.ash.step("end_turn")["post"] == post


def retarget(table, slip, target):
    return table.gm.send("post", "retarget/", {"seq": slip["seq"], "targets": [target]})


def test_another_target_leaves_the_turn_and_its_prose_hers(table):
    table.ash.step("guard")
    slip = table.ash.step("strike", table.orc)
    table.ash.step("end_turn", text="At the imp!")
    retarget(table, slip, table.imp)
    turn = [step for step in table.bea.log() if step["actor"] == table.ash.id and step["do"] != "join"]
    assert {(step["post"], step["by"]) for step in turn} == {(slip["post"], "alder")}
    page = table.bea.page()
    log = soup_of(page).select_one("#log").text
    assert log.count("At the imp!") == 1 and "to play the same dice at another target" in log


def test_a_turn_in_hand_goes_on_in_its_post_after_another_target(table):
    slip = table.ash.step("strike", table.orc)
    retarget(table, slip, table.imp)
    assert table.ash.step("end_turn")["post"] == slip["post"]


def test_a_refused_retarget_does_not_say_that_one_who_stands_is_knocked_out(table):
    blot = table.add(foe("Inkblot", hp=4, reacts=False))
    slip = table.ash.step("strike", table.orc, dice=[9, 9])
    table.ash.step("raid", blot, dice=[1, 1])
    message = retarget(table, slip, blot).json()["problems"][0]["message"]
    assert "Inkblot would fall first. Nothing has changed." in message and "is knocked out" not in message
    assert table.gm.combatant(blot)["pools"]["hp"] == 3


def drafts(table):
    return {(draft.user.username, draft.key.removeprefix(table.url)): draft.text for draft in Draft.objects.all()}


def test_an_undo_gives_the_prose_back_to_the_box_that_it_came_from(table):
    table.ash.step("end_turn", text="She waits.")
    table.ash.step("post", text="Psst", secret=True)
    table.gm.step("undo")
    table.gm.step("undo")
    assert drafts(table) == {("alder", ""): "She waits.", ("alder", "#whisper"): "Psst"}


def test_an_undone_batch_gives_its_prose_back_to_the_batch_screen(table):
    heroes_pass(table)
    table.gm.ok("post", "batch/", {**table.gm.ok("get", "batch/"), "text": "They swarm."})
    table.gm.step("undo", post=True)
    assert drafts(table) == {("keeper", "batch/"): "They swarm."}


@pytest.fixture
def chase(table):
    """Ash has answered a check, between fights. The post of her roll."""
    table.gm.step("end_fight")
    table.gm.step("ask", table.ash.id, table.bea.id, stat="agl", difficulty=6)
    post = table.ash.step("check")["post"]
    table.bea.step("check")
    return post


def test_prose_joins_a_roll_between_fights_and_is_copied_with_it(table, chase):
    table.ash.step("post", text="Phew.", talk=True)
    table.ash.press("Add to my roll", text="She jumps.")
    assert table.ash.log()[-1]["post"] == chase and "Add to my roll" not in table.ash.page()
    copied = table.ash.ok("get", f"combatants/{table.ash.id}/last-post/")["text"]
    assert copied.startswith("She jumps.") and "Ash rolls AGL" in copied


def test_a_roll_takes_no_prose_once_its_character_has_moved_on(table, chase):
    table.ash.step("post", text="Later, at the river.")
    assert "Add to my roll" not in table.ash.page() and "Add to my roll" in table.bea.page()


def test_a_turn_that_begins_with_nothing_to_show_is_not_called_partly_secret(set_table):
    table = set_table()
    ash = table.person("alder")
    rule = {"when": "turn_start", "do": "heal"}
    ash.join(hero("Ash") | {"style": {"name": "Tide", "features": [{"kind": "heal", "rules": [rule]}]}})
    table.add(foe("Orc"))
    table.gm.step("start_fight")
    assert "Incoming" not in ash.soup().select_one("#menu").get_text()
    ash.press("Begin turn")
    ash.step("end_turn")
    assert "partly secret" not in table.gm.page()


def test_provisions_are_folded_between_fights_until_someone_needs_one(table):
    table.gm.step("end_fight")
    assert "Provisions" in table.ash.soup().select_one("#menu details.box").get_text()
    adjust(table, table.bea.id, hp=5)
    assert "Provisions" in table.ash.soup().select_one("#menu div.box").get_text()
