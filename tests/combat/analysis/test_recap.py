import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat.analysis import stored_digests
from combat.analysis.digest import Chapter, Digest, Score
from combat.analysis.models import StoredDigest
from rules.registry import games
from rules.storage import dump
from tests.combat.tables import foe, text_of


def part(person, name, query=""):
    return next((each for each in person.ok("get", f"recap/{query}")["combatants"] if each["name"] == name), None)


def trade_blows(table):
    """Ash deals Orc 7, and Orc deals Ash 9, of which her Guard stops 4."""
    table.ash.step("strike", table.orc, dice=[7, 2])
    table.ash.step("guard", dice=[4, 4])
    table.ash.step("end_turn")
    table.bea.step("end_turn")
    table.gm.step("settle", actor=table.orc)
    table.gm.step("strike", table.ash.id, actor=table.orc, dice=[9, 1])
    table.gm.step("end_turn", actor=table.orc)
    table.gm.step("end_turn", actor=table.imp)
    table.ash.step("settle")


def chatter(table, posts):
    for _ in range(posts):
        table.gm.step("post", text="The river rises.")


def test_it_sums_damage_dealt_taken_and_prevented(table):
    trade_blows(table)
    ash, orc = part(table.bea, "Ash"), part(table.bea, "Orc")
    assert (ash["dealt"], ash["taken"], ash["prevented"]) == (7, 5, 4)
    assert (orc["dealt"], orc["taken"], orc["prevented"]) == (5, 7, 0)


def test_healing_is_the_healers(table):
    table.gm.step("adjust", table.bea.id, hp=1, reason="A rockfall")
    table.ash.step("provision", table.bea.id, name="potion", dice=[3, 2])
    assert part(table.gm, "Ash")["healing"] == table.gm.combatant(table.bea.id)["pools"]["hp"] - 1 > 0
    assert part(table.gm, "Bea")["healing"] == 0


def test_an_undone_step_does_not_count(table):
    trade_blows(table)
    table.gm.step("undo")
    ash = part(table.gm, "Ash")
    assert ash["taken"] == 0
    assert {point["fill"] for point in ash["hp"]} == {100}


def test_players_get_enemy_hp_as_it_was_shown_at_each_post(table):
    trade_blows(table)
    assert part(table.gm, "Orc")["hp"][-1]["hp"] == 23
    assert {(point["hp"], point["band"]) for point in part(table.ash, "Orc")["hp"]} == {
        (None, "Unhurt"),
        (None, "Hurt"),
    }
    table.gm.step("configure", settings={"enemy_hp": "exact"})
    assert [point["hp"] for point in part(table.ash, "Orc")["hp"]][-2:] == [None, 23]


def test_with_enemy_hp_unshown_there_is_no_line_for_them(set_table):
    table = set_table(enemy_hp="none")
    ash = table.person("alder")
    ash.join()
    table.add(foe("Orc"))
    assert [side["side"] for side in ash.ok("get", "recap/")["sides"]] == ["heroes"]


def test_secret_steps_leave_no_trace(table):
    trade_blows(table)
    before = [table.bea.ok("get", path) for path in ("recap/", "recap/board/", "recap/dice/")]
    lurker = table.add(foe("Lurker"), hidden=True)
    table.gm.step("adjust", lurker, hp=0, reason="It slips")
    table.gm.step("free_roll", notation="3d20", secret=True)
    table.gm.step("post", text="Behind you.", to=[table.ash.id])
    assert [table.bea.ok("get", path) for path in ("recap/", "recap/board/", "recap/dice/")] == before
    assert "Lurker" not in table.bea.page("recap/")
    assert "Lurker goes down" in table.gm.page("recap/")
    assert table.ash.ok("get", "recap/")["posts"] == before[0]["posts"] + 1


def test_a_blow_from_hiding_is_not_laid_at_its_door_once_it_appears(set_table):
    table = set_table("aimhack", order="free")
    ash = table.person("alder")
    ash.join()
    lurker = table.add({"name": "Lurker"}, hidden=True)
    table.gm.step("start_fight")
    table.gm.step("attack", ash.id, actor=lurker, against="dexterity", damage="3", dice=[20])
    table.gm.step("reveal", lurker)
    assert (part(table.gm, "Lurker")["dealt"], part(ash, "Lurker")["dealt"]) == (3, 0)
    assert [point["post"] for point in part(ash, "Lurker")["hp"]] == [3]


def test_turning_points(table):
    trade_blows(table)
    table.gm.step("adjust", table.orc, hp=0, reason="A rockfall")
    table.gm.step("adjust", table.ash.id, table.bea.id, hp=1, reason="Another")
    told = [turn["text"] for turn in table.gm.ok("get", "recap/")["turning_points"]]
    assert {"The hardest blow: Orc takes 7 damage.", "Orc goes down.", "The heroes pull ahead."} < set(told)
    assert told[-1] == "The foes turn the tide."


def test_each_fight_has_its_own_recap(table):
    trade_blows(table)
    table.gm.step("end_fight")
    table.gm.step("start_fight")
    assert [part(table.ash, "Ash", query)["dealt"] for query in ("", "?fight=1", "?fight=2", "?fight=0")] == [
        0,
        7,
        0,
        7,
    ]
    assert table.ash.send("get", "recap/?fight=3").status_code == 404


def test_the_board_at_any_post(table):
    trade_blows(table)
    boards = [table.gm.ok("get", f"recap/board/?post={post}")["table"]["board"] for post in (1, 4)]
    assert [board["places"][2]["card"]["pools"][0]["value"] for board in boards] == [30, 23]
    assert "<b>23</b>" in table.gm.page("recap/?post=4")
    assert "<b>23</b>" not in table.gm.page("recap/?post=1") + table.ash.page("recap/?post=4")


@pytest.mark.parametrize(("query", "status"), [("post=0", 404), ("post=99", 404), ("post=x", 400), ("fight=-1", 400)])
def test_a_post_that_is_not_there(table, query, status):
    assert table.ash.send("get", f"recap/board/?{query}").status_code == status
    assert table.ash.browser.get(f"{table.url}recap/?{query}").status_code == status


def test_a_stranger_is_told_nothing(table):
    stranger = table.person("cedar")
    for path in ("recap/", "recap/dice/"):
        assert stranger.send("get", path).status_code == stranger.browser.get(table.url + path).status_code == 404


@pytest.mark.parametrize("ruleset", games())
def test_every_ruleset_has_a_recap(set_table, ruleset):
    table = set_table(ruleset)
    assert "Nothing has happened yet" in table.gm.page("recap/")
    ash = table.person("alder")
    ash.join()
    ash.step("free_roll", notation="2d6")
    assert ("HP over time" in ash.page("recap/")) == (ruleset != "duality")
    assert "2 dice" in ash.page("recap/dice/")


def test_a_stored_digest_gives_way_to_a_deep_undo(table):
    trade_blows(table)
    chatter(table, 13)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stored_digests, "WORTH_STORING", 10)
        assert part(table.gm, "Ash")["taken"] == part(table.gm, "Ash")["taken"] == 5
    assert StoredDigest.objects.exists()
    for _ in range(14):
        table.gm.step("undo")
    assert part(table.gm, "Ash")["taken"] == 0


def test_a_long_log_is_read_by_a_worker_and_then_only_from_its_end(table, run_tasks, monkeypatch):
    monkeypatch.setattr(stored_digests, "PAGE_WORK", 0)
    chatter(table, 130)
    trade_blows(table)
    assert "being read for the first time" in table.ash.page("recap/")
    run_tasks()
    with CaptureQueriesContext(connection) as queries:
        recap = table.ash.ok("get", "recap/")
    assert (recap["complete"], recap["posts"], recap["combatants"][0]["dealt"]) == (True, 136, 7)
    assert len(recap["sides"][0]["hp"]) == 60
    assert len(queries) <= 8


def test_a_sides_line_weighs_each_by_hp_only_for_those_who_know_it(table):
    table.add(foe("Dragon", hp=240))
    table.gm.step("adjust", table.orc, table.imp, hp=0, reason="A rockfall")
    assert [person.ok("get", "recap/")["sides"][1]["hp"][-1]["fill"] for person in (table.gm, table.ash)] == [80, 33]


def fight_again(table):
    """Orc and Imp are dead, Ash is hurt, and Troll joins between the fights."""
    table.gm.step("adjust", table.orc, table.imp, hp=0, reason="A rockfall")
    table.gm.step("end_fight")
    table.gm.step("adjust", table.ash.id, table.bea.id, hp=3, reason="Another")
    troll = table.add(foe("Troll"))
    table.gm.step("rearrange", troll)
    table.gm.step("start_fight")
    chatter(table, 1)


@pytest.mark.parametrize("query", ["", "?fight=0"])
def test_the_dead_of_one_fight_have_no_part_in_the_next(table, query):
    fight_again(table)
    for person in (table.gm, table.ash):
        heroes, foes = person.ok("get", f"recap/{query}")["sides"]
        assert (heroes["side"], foes["side"], foes["hp"][-1]["fill"]) == ("heroes", "foes", 100)
    assert part(table.gm, "Orc", "?fight=2") is None


def test_one_who_gets_up_has_a_part_again(table):
    fight_again(table)
    table.gm.step("adjust", table.orc, hp=5, reason="A second wind")
    assert "Orc is back up." in table.gm.page("recap/") and part(table.gm, "Orc")["hp"][-1]["hp"] == 5


def test_the_lead_changes_only_by_what_happens_in_a_fight(table):
    fight_again(table)
    turns = table.gm.ok("get", "recap/?fight=0")["turning_points"]
    assert [turn["text"] for turn in turns if turn["kind"] == "lead"] == ["The heroes pull ahead."]


def test_a_side_keeps_its_colour_from_fight_to_fight(table):
    fight_again(table)
    for fight in (0, 1, 2):
        keys = table.gm.soup(f"recap/?fight={fight}").select(".legend li")
        legend = [(key.path["class"][0].removeprefix("stroke-"), text_of(key).split()[0]) for key in keys]
        assert legend == [("0", "Heroes"), ("1", "Foes")]


def test_a_digest_of_the_first_format_is_made_again(table):
    fight_again(table)
    counted_the_dead = Digest(fighting=True, chapters=[Chapter(), Chapter(), Chapter()])
    counted_the_dead.chapters[2].layer(None).scores[table.orc] = Score("Orc", "foes")
    seq = table.gm.log()[-1]["seq"]
    StoredDigest(encounter_id=table.id, format=1, seq=seq, text=dump(counted_the_dead)).store()
    assert [each["name"] for each in table.gm.ok("get", "recap/")["combatants"]] == ["Ash", "Bea", "Troll"]


def test_healing_counts_what_was_gained(table):
    table.gm.step("adjust", table.bea.id, hp=29, reason="A splinter")
    table.ash.step("provision", table.bea.id, name="potion", dice=[3, 2])
    assert part(table.bea, "Ash")["healing"] == 1
