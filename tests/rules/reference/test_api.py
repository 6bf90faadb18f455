"""The reference in the API, with no token."""

import pytest

pytestmark = pytest.mark.django_db


def test_the_listing_names_every_rulesets_topics(client):
    listed = {each["ruleset"]: each["topics"] for each in client.get("/api/rules/").json()}
    assert len(listed) == 7
    assert listed["duality"]["tippers"] == "Tippers"


def test_a_topic_keeps_our_rulings_apart(client):
    guard = client.get("/api/rules/command-1.4/guard/").json()
    assert "stripped" in guard["text"][0]
    assert "same pool" in guard["rulings"][0]


def test_a_whole_manual_comes_in_chapters(client):
    assert client.get("/api/rules/aimhack/").json()["chapters"][0]["topics"][0]["id"] == "checks"


def test_a_topic_that_the_edition_lacks_is_not_found(client):
    assert client.get("/api/rules/command-1.0/breach/").status_code == 404


def test_search_can_keep_to_one_ruleset(client):
    hits = client.get("/api/rules/search/", {"q": "turns", "ruleset": "aimhack"}).json()
    assert {hit["ruleset"] for hit in hits} == {"aimhack"}


def test_editions_are_compared_field_by_field(client):
    differences = client.get("/api/rules/command-1.1/compare/command-1.2/").json()["differences"]
    assert differences == [
        {"label": "Mirage Extra Deck slots", "first": "0", "second": "3"},
        {"label": "Marks can be invoked", "first": "No", "second": "Yes"},
    ]


def test_a_long_list_shows_only_what_differs(client):
    actions = client.get("/api/rules/command-1.0/compare/command-1.1/").json()["differences"][0]
    assert (actions["first"], actions["second"]) == ("Raid (STR), Counterattack (AGL)", "Breach (STR), Raid (AGL)")
