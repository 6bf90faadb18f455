import pytest

from accounts.roles import appoint
from combat.models import EarlierProse, Encounter
from tests.combat.forum.cast import exported, leaks, plant_secrets, strike


@pytest.fixture
def warden(table):
    """A moderator who is no member."""
    person = table.person("warden")
    appoint(person.user)
    return person


def edit(person, receipt, text):
    return person.send("put", f"steps/{receipt['seq']}/prose/", {"text": text})


def test_an_edit_shows_at_once_with_its_history_and_the_same_rolls(table):
    receipt = strike(table, "Ash swigns.")
    rolls, _ = [step["lines"] for step in table.bea.log()], table.bea.page()
    table.ash.browser.post(
        f"{table.url}p/{receipt['post']}/", {"do": "edit", "seq": receipt["seq"], "text": "Ash *swings*."}
    )
    page = table.bea.page()
    assert "Ash <em>swings</em>." in page and "swigns" not in page and "The prose was edited" in page
    assert "swigns" in table.bea.page(f"p/{receipt['post']}/")
    assert [step["lines"] for step in table.bea.log()] == rolls


def test_only_the_author_edits(table):
    receipt = strike(table)
    assert [edit(person, receipt, "No.").status_code for person in (table.bea, table.gm)] == [403, 403]
    assert "Edit the prose" not in table.gm.page(f"p/{receipt['post']}/")


def test_prose_can_be_added_to_a_turn_that_had_none(table):
    edit(table.ash, strike(table, ""), "At last, words.")
    assert "At last, words." in table.bea.page("?show=story")


def test_a_refused_edit_keeps_what_was_typed(table):
    receipt, text = strike(table), "a" * 50_001
    answer = table.ash.browser.post(
        f"{table.url}p/{receipt['post']}/", {"do": "edit", "seq": receipt["seq"], "text": text}
    )
    assert answer.status_code == 400 and text in answer.text


def test_an_edited_whisper_stays_a_secret_and_stirs_no_page(table):
    receipt = table.gm.step("post", text="first", to=[table.ash.id])
    edited = Encounter.objects.get().edited
    edit(table.gm, receipt, "second")
    assert [each["text"] for each in table.ash.ok("get", f"posts/{receipt['post']}/")["history"]] == ["first"]
    assert table.bea.send("get", f"posts/{receipt['post']}/").status_code == 404
    assert table.bea.send("post", f"steps/{receipt['seq']}/report/", {}).status_code == 404
    assert Encounter.objects.get().edited == edited


def test_a_report_shows_a_moderator_the_prose_and_nothing_around_it(table, warden):
    plant_secrets(table)
    receipt = strike(table, "Rude words.")
    table.bea.browser.post(
        f"{table.url}p/{receipt['post']}/", {"do": "report", "seq": receipt["seq"], "reason": "Unkind"}
    )
    edit(table.ash, receipt, "Nothing to see.")
    page = warden.browser.get("/reports/").text
    assert "Rude words." in page and "Prose by alder" in page and "Unkind" in page
    assert not leaks(page) and table.id not in page and "The Ford" not in page
    assert table.gm.api.get("/api/reports/").status_code == 403


def test_removal_takes_the_history_too_and_leads_to_the_account(table, warden):
    receipt = strike(table, "Rude words.")
    edit(table.ash, receipt, "Ruder words.")
    table.bea.page(), table.bea.ok("post", f"steps/{receipt['seq']}/report/", {})
    (report,) = warden.api.get("/api/reports/").json()["results"]
    assert warden.browser.post(f"/reports/{report['id']}/", {"do": "remove account"}).url == "/people/?q=alder"
    seen = table.bea.page() + table.ash.page(f"p/{receipt['post']}/") + exported(table.gm, "json", secrets="true")
    assert "Rude" not in seen and "The prose was removed" in seen and "d10 shows 7" in seen
    assert not EarlierProse.objects.exists() and edit(table.ash, receipt, "Again.").status_code == 403


def test_removal_reaches_the_copy_that_a_mended_slip_made(table):
    appoint(table.bea.user)
    slip = table.ash.step("strike", table.orc)
    receipt = table.ash.step("end_turn", text="Rude words.")
    table.gm.ok("post", "retarget/", {"seq": slip["seq"], "targets": [table.imp]})
    assert table.gm.send("delete", f"steps/{receipt['seq']}/prose/").status_code == 403
    table.bea.ok("delete", f"steps/{receipt['seq']}/prose/")
    assert "Rude" not in table.gm.page()


def test_a_dismissed_report_leaves_the_prose(table, warden):
    table.bea.ok("post", f"steps/{strike(table)['seq']}/report/", {})
    (report,) = warden.api.get("/api/reports/").json()["results"]
    assert warden.api.post(f"/api/reports/{report['id']}/", {"do": "dismiss"}).status_code == 204
    assert "Ash swings." in table.bea.page() and "Nothing is reported" in warden.browser.get("/reports/").text


def test_moderators_are_told_while_a_report_waits(table, warden):
    table.bea.ok("post", f"steps/{strike(table)['seq']}/report/", {})
    assert [notice.address for notice in warden.user.notices.all()] == ["/reports/"]
    (report,) = warden.api.get("/api/reports/").json()["results"]
    warden.api.post(f"/api/reports/{report['id']}/", {"do": "dismiss"})
    assert not warden.user.notices.exists()
