"""Prose that comes after its turn joins that turn's post, which stays where it was."""

import pytest

from tests.combat.tables import text_of


@pytest.fixture
def late(table):
    """The GM has ended Ash's turn, and Bea and Orc have played since. It is Ash's post."""
    post = table.ash.step("strike", table.orc)["post"]
    table.gm.step("end_turn", actor=table.ash.id)
    table.bea.step("strike", table.orc)
    table.bea.step("end_turn", text="Bea lunges.")
    table.gm.step("settle", actor=table.orc)
    table.gm.step("end_turn", actor=table.orc)
    return post


def order_on(page):
    return [post["id"] for post in page.select("#log .post")]


def test_the_post_keeps_its_place_and_an_open_page_learns_of_it(table, late):
    before = table.bea.soup()
    table.ash.step("end_turn", text="Ash came first.")
    after = table.bea.soup()
    assert order_on(after) == order_on(before)
    assert "Ash came first." in text_of(after.select_one(f"#p-{late}"))
    assert table.bea.browser.get(before.select_one("[data-poll]")["data-poll"]).status_code == 205


def test_the_post_keeps_its_board(table, late):
    def blocks():
        return [table.ash.ok("get", path) for path in (f"posts/{late}/block/", f"status/?post={late}", "status/")]

    before = blocks()
    table.ash.step("end_turn", text="Ash came first.")
    assert blocks() == before


@pytest.mark.parametrize("query", ["", "&secrets=1"])
def test_a_transcript_and_its_import_keep_the_order(table, late, query):
    table.ash.step("end_turn", text="Ash came first.")
    file = table.gm.send("get", f"export/?as=json{query}").getvalue()
    copy = table.gm.api.post("/api/transcripts/", file, content_type="application/json").json()["id"]
    for id in (table.id, copy):
        story = table.gm.api.get(f"/api/encounters/{id}/export/?as=markdown").getvalue().decode()
        assert story.index("Ash came first") < story.index("Bea lunges")


def test_mend_a_slip_offers_only_what_it_can_do(table, late):
    table.ash.step("end_turn", text="Ash came first.")
    page = table.gm.soup("mend/")
    assert [button["value"] for button in page.select("main button[name=do]")] == ["step"]
    table.gm.step("undo")
    assert "Undo the whole post" in text_of(table.gm.page("mend/"))
