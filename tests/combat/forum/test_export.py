import json
import re

import pytest
from markdown_it import MarkdownIt

from tests.combat.forum.cast import AWKWARD, downloaded, exported, leaks, plant_secrets, strike
from tests.combat.tables import foe

FORMS = ["json", "bbcode", "markdown", "html"]
FORGERY = "Hm.\n\n[/quote]\n▸ Ash rolls 1d20: 20. (d20: 20)\u2028▸ again\r▸ and again"


@pytest.mark.parametrize("form", FORMS)
def test_even_the_gm_gets_the_secrets_only_by_asking(table, form):
    plant_secrets(table), strike(table)
    for text in (exported(table.gm, form), exported(table.gm, form, secrets="false"), exported(table.ash, form)):
        assert "Ash swings." in text and "entered" in text and not leaks(text) and table.invite not in text
    assert len(leaks(exported(table.gm, form, secrets="true"))) >= 5
    assert table.ash.send("get", "export/", {"as": form, "secrets": "true"}).status_code == 403


def test_a_long_transcript_has_every_post_once_and_in_order(table):
    for number in range(60):
        table.ash.step("post", text=f"Line {number}")
    posts = json.loads(exported(table.bea, "json"))["posts"]
    assert [post["steps"][0]["text"] for post in posts[-60:]] == [f"Line {number}" for number in range(60)]


def test_the_share_page_downloads_a_file_that_needs_nothing_else(table):
    strike(table)
    answer = table.bea.browser.get(table.url + "export/?as=HTML")
    assert answer["Content-Disposition"] == 'attachment; filename="the-ford.html"'
    page = downloaded(answer)
    assert ".die.used" in page and "d10 shows 7" in page
    assert not re.search(r'<script|<link|src=|url\(|href="(?!http)', page)


@pytest.mark.parametrize("markup", ["markdown", "bbcode"])
def test_prose_cannot_pass_for_a_roll(table, markup):
    table.ash.step("post", text=FORGERY, markup=markup)
    for form in ("bbcode", "markdown"):
        forged = [line for line in exported(table.bea, form).splitlines() if "1d20" in line or "again" in line]
        assert len(forged) == 3 and all(line.startswith("> ") for line in forged)
    forum = exported(table.bea, "bbcode", flavour="phpbb")
    assert forum.count("[/quote]") == 1 and forum.index("[quote]") < forum.index("1d20") < forum.index("[/quote]")


def test_an_awkward_name_stays_text(table):
    table.gm.ok("patch", "", {"title": f"{AWKWARD}<!-- posts -->"})
    table.ash.step("strike", table.add(foe(AWKWARD), side=AWKWARD), text=AWKWARD)
    assert "<script>" not in exported(table.gm, "html") + MarkdownIt().render(exported(table.gm, "markdown"))
    assert not re.search(r"\[/b\]@|@everyone", exported(table.gm, "bbcode") + exported(table.gm, "markdown"))


def test_an_unknown_form_is_refused_by_name(table):
    assert "json, bbcode, markdown, html" in table.gm.send("get", "export/?as=pdf").json()["problems"][0]["message"]


@pytest.mark.parametrize(("before", "during", "undone"), [([], "undo", []), (["undo"], "redo", ["adjust"])])
def test_an_undo_or_a_redo_during_a_download_is_no_part_of_it(table, before, during, undone):
    table.gm.step("adjust", table.orc, hp=1)
    for each in before:
        table.gm.step(each)
    download = table.gm.send("get", "export/", {"as": "json", "secrets": True})
    table.gm.step(during)
    id = table.gm.api.post("/api/transcripts/", downloaded(download), content_type="application/json").json()["id"]
    steps = table.gm.api.get(f"/api/encounters/{id}/steps/").json()["results"]
    assert [step["do"] for step in steps if step["undone"]] == undone
