"""One account cannot fill the disk."""

import pytest
from django.template.defaultfilters import filesizeformat

from combat.models import Report, Step
from core import storage_budget
from core.limits import MEGABYTE
from tests.combat.tables import FLARE, foe, soup_of
from tests.factories import ModeratorFactory

LONG = "word " * 9_000
FULL = "An account stores at most 1 MB"


@pytest.fixture(autouse=True)
def small_budget(settings):
    settings.ACCOUNT_MEGABYTES = 1
    forget_counts()
    yield
    forget_counts()


def forget_counts():
    """As a worker does after a while."""
    storage_budget._allowed.clear()
    storage_budget._full.clear()
    storage_budget._shown.clear()


def until_refused(send):
    for number in range(200):
        if (answer := send(number)).status_code >= 300:
            return answer.json()["problems"][0]["message"]
    pytest.fail("Nothing was refused.")


def wordy(name):
    return foe(name, commands=[FLARE | {"name": f"Roar {number}", "flavour": LONG[:4_000]} for number in range(10)])


def test_posts_stop_at_the_budget_and_other_people_play_on(table):
    assert FULL in until_refused(
        lambda _: table.ash.send("post", "steps/", {"do": "post", "actor": table.ash.id, "text": LONG})
    )
    assert MEGABYTE <= storage_budget.used_by(table.ash.user.pk) < 1.1 * MEGABYTE
    table.bea.step("guard")


def test_a_refused_post_is_handed_back(table):
    until_refused(lambda _: table.ash.send("post", "steps/", {"do": "post", "actor": table.ash.id, "text": LONG}))
    page = table.ash.press("End turn", text="My last words").text
    assert FULL in page and "My last words" in page


def test_edits_count(table):
    seq = table.ash.step("post", text="First")["seq"]
    assert FULL in until_refused(
        lambda number: table.ash.send("put", f"steps/{seq}/prose/", {"text": f"{LONG}{number}"})
    )


def test_imports_count(table):
    table.ash.step("post", text=LONG)
    transcript = table.gm.send("get", "export/?as=json").getvalue()
    api = table.person("cedar").api
    assert FULL in until_refused(lambda _: api.post("/api/transcripts/", transcript, content_type="application/json"))


def test_deleting_makes_room(table):
    def make(_):
        return table.gm.api.post("/api/enemies/", {"ruleset": table.ruleset, "sheet": wordy("Bard")})

    first = make(0).json()["id"]
    assert FULL in until_refused(make)
    table.gm.api.delete(f"/api/enemies/{first}/")
    forget_counts()
    assert make(0).status_code == 201


def test_a_step_below_the_budget_counts_nothing(table, monkeypatch):
    table.ash.step("guard")
    monkeypatch.setattr(storage_budget, "used_by", lambda user_id: pytest.fail("It counted again."))
    table.ash.step("end_turn")


def test_an_account_sees_how_much_it_stores(table, client_for):
    def stored():
        return table.ash.api.get("/api/me/").json()["storage"]

    before = stored()
    table.ash.send("post", "steps/", {"do": "post", "actor": table.ash.id, "text": LONG})
    assert stored() == {"used": storage_budget.used_by(table.ash.user.pk), "limit": MEGABYTE}
    assert stored()["used"] > before["used"] + len(LONG)
    page = client_for(table.ash.user).get("/settings/").text
    assert f"You use {filesizeformat(stored()['used'])} of the 1.0\N{NO-BREAK SPACE}MB" in page


def test_a_large_account_is_not_counted_for_every_look(table, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(storage_budget, "BETWEEN_COUNTS", 0)
    first = storage_budget.storage_of(table.ash.user.pk)
    with django_assert_num_queries(0):
        assert storage_budget.storage_of(table.ash.user.pk) == first


def test_a_site_with_no_limit_shows_none(table, client_for, settings):
    settings.ACCOUNT_MEGABYTES = 0
    assert table.ash.api.get("/api/me/").json()["storage"] is None
    assert "You use" not in client_for(table.ash.user).get("/settings/").text


def fill(person):
    return until_refused(lambda _: person.send("post", "steps/", {"do": "post", "actor": person.id, "text": LONG}))


def test_playing_a_post_again_counts_for_the_gm_and_not_for_its_author(table):
    table.ash.step("strike", table.orc)
    table.ash.step("end_turn", text=LONG)
    before = storage_budget.used_by(table.ash.user.pk)

    def retarget(number):
        seq = Step.objects.get(do="strike", undone_by=None).seq
        return table.gm.send("post", "retarget/", {"seq": seq, "targets": [[table.imp, table.orc][number % 2]]})

    assert FULL in until_refused(retarget)
    assert storage_budget.used_by(table.gm.user.pk) < 1.2 * MEGABYTE
    assert storage_budget.used_by(table.ash.user.pk) == before
    forget_counts()
    table.ash.step("post", text="Still here")


def test_a_full_gm_can_bring_the_fight_to_a_close(table):
    assert "Ask a moderator to raise your storage budget" in fill(table.gm)
    table.ash.step("guard")
    table.gm.step("undo")
    table.gm.step("end_turn", actor=table.ash.id)
    assert FULL in table.gm.refused("end_fight", text="More words")
    table.gm.step("end_fight")
    assert FULL in table.gm.refused("start_fight")


def test_a_full_player_can_report_abuse(table):
    seq = table.bea.step("post", text="Abuse")["seq"]
    fill(table.ash)
    table.ash.ok("post", f"steps/{seq}/report/", {})
    assert Report.objects.get().reporter == table.ash.user


def test_the_margin_has_an_end(table, monkeypatch):
    fill(table.gm)
    used = storage_budget.used_by(table.gm.user.pk)
    monkeypatch.setattr(storage_budget, "MARGIN", used - MEGABYTE + 20_000)
    steps = [{"do": "end_turn", "actor": table.ash.id}, {"do": "undo"}]
    message = until_refused(lambda number: table.gm.send("post", "steps/", steps[number % 2]))
    assert FULL in message and "You can still" not in message
    assert storage_budget.used_by(table.gm.user.pk) < used + 30_000


def test_a_moderator_raises_one_budget_from_the_people_page(table, client_for):
    fill(table.ash)
    fill(table.bea)
    browser = client_for(ModeratorFactory())
    address = soup_of(browser.get("/people/").text).select_one("[aria-label=alder] a")["href"]
    assert "from 1 to" in browser.post(address, {"megabytes": "-4"}).text
    assert "alder may now store 5 MB" in browser.post(address, {"megabytes": "5"}, follow=True).text
    table.ash.step("post", text=LONG)
    assert table.ash.api.get("/api/me/").json()["storage"]["limit"] == 5 * MEGABYTE
    assert FULL in table.bea.refused("post", text="Me too")


def test_a_moderator_sets_and_clears_a_budget_through_the_api(table, api_for):
    api, path = api_for(ModeratorFactory()), "/api/people/alder/storage/"
    fill(table.ash)
    assert api.put(path, {"megabytes": 2}).json()["limit"] == 2 * MEGABYTE
    assert "at most 2 MB" in fill(table.ash)
    assert api.put(path, {"megabytes": 10**12}).status_code == 400
    api.put(path, {"megabytes": None})
    assert api.get(path).json()["limit"] == MEGABYTE


def test_nobody_else_can_read_or_raise_a_budget(table):
    answers = [
        table.ash.api.get("/api/people/birch/storage/"),
        table.ash.api.put("/api/people/alder/storage/", {"megabytes": 9}),
        table.ash.browser.post("/people/storage/?name=alder", {"megabytes": 9}),
    ]
    assert [answer.status_code for answer in answers] == [403, 403, 403]
    assert storage_budget.megabytes_for(table.ash.user.pk) == 1
