from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat.views.posts import DRAWINGS
from combat.visibility import wording
from tests.combat.long_logs import link_in, narrate, tales
from tests.combat.tables import foe, text_of


def poll_address(person):
    return person.soup().select_one("[data-poll]")["data-poll"]


def test_the_page_takes_the_same_few_queries_for_5_posts_and_for_500(table):
    def queries():
        table.ash.page()
        DRAWINGS.clear()
        with CaptureQueriesContext(connection) as captured:
            table.ash.page()
        return len(captured)

    assert queries() <= 5
    narrate(table, 495)
    assert queries() <= 6  # the steps' base is no longer on the page


def test_the_log_opens_on_the_newest_twenty_and_pages_both_ways(table):
    narrate(table, 45)
    newest = table.ash.page()
    assert tales(newest) == list(range(44, 24, -1))
    older = table.ash.page(link_in(newest, "Older posts"))
    assert tales(older) == list(range(24, 4, -1))
    assert tales(table.ash.page(link_in(older, "Newer posts"))) == tales(newest)
    assert tales(table.ash.page("?after=0")) == list(range(14, -1, -1))


def test_the_api_pages_through_every_step_once(table):
    narrate(table, 150)
    first = table.ash.ok("get", "steps/")
    second = table.ash.api.get(first["next"]).json()
    seqs = [step["seq"] for step in first["results"] + second["results"]]
    assert (seqs, len(seqs), second["next"]) == (sorted(set(seqs)), 155, None)


def test_the_log_filters_by_story_rolls_talk_and_combatant(table):
    table.ash.step("post", text="Tale 1.")
    table.ash.step("post", text="Tale 2.", talk=True)
    table.bea.step("guard")
    table.bea.step("end_turn", text="Tale 3.")
    found = {
        query: tales(table.gm.page(f"?{query}"))
        for query in ("show=story", "show=talk", "show=rolls", f"who={table.ash.id}")
    }
    assert list(found.values()) == [[3, 1], [2], [3], [2, 1]]


def test_a_poll_stirs_only_for_what_its_viewer_can_see(table, client):
    ash, gm = (poll_address(person) for person in (table.ash, table.gm))
    table.add(foe("Lurker"), hidden=True)
    table.gm.step("post", text="Psst", to=[table.bea.id])
    assert (client.get(ash).status_code, client.get(gm).status_code) == (204, 205)
    table.gm.step("post", text="Psst", to=[table.ash.id])
    assert client.get(ash).status_code == 205


def test_each_step_of_an_open_turn_is_worded_once_for_a_reader(table, monkeypatch):
    worded, word_step = [], wording.word_step
    monkeypatch.setattr(wording, "word_step", lambda *args: worded.append(args[1:]) or word_step(*args))
    table.ash.step("strike", table.orc, dice=[7, 3])
    table.gm.page()
    table.ash.step("end_turn", text="One blow.")
    post = text_of(table.gm.soup().select_one("#log .post"))
    assert "Strike → Orc" in post and "One blow." in post
    assert [step.do for step, viewer in worded if viewer.gm and step.actor] == ["strike", "end_turn"]


def test_a_kept_wording_is_its_readers_alone_and_follows_an_undo(table):
    table.ash.step("strike", table.add(foe("Mouse", reacts=False)), dice=[7, 3])
    for_gm, for_bea = (text_of(each.soup().select_one("#log .post")) for each in (table.gm, table.bea))
    assert "23" in for_gm.partition("Strike")[2] and "23" not in for_bea.partition("Strike")[2]
    table.ash.step("guard", dice=[4, 4])
    table.gm.page()
    table.gm.step("undo")
    assert "Guard" in text_of(table.gm.soup().select_one("#log .post s"))
