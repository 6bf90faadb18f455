"""One account cannot fill the disk."""

import pytest
from django.template.defaultfilters import filesizeformat

from core import storage_budget
from core.limits import MEGABYTE
from tests.combat.tables import FLARE, foe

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
