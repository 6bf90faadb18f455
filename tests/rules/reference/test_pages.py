"""Reading the reference, with no account."""

import pytest
from django.urls import reverse

from rules.reference.library import manuals

pytestmark = pytest.mark.django_db


def text(response, status=200):
    assert response.status_code == status
    return response.content.decode()


def test_the_index_credits_each_game(client):
    page = text(client.get(reverse("rules")))
    assert all(name in page for name in ("The Command System", "AIMhack", "Alexandros Papadakis"))


@pytest.mark.parametrize("manual", manuals().values(), ids=lambda manual: manual.ruleset)
def test_the_contents_lead_to_every_topic_and_rulings_are_marked(client, manual):
    contents = text(client.get(reverse("ruleset", args=[manual.ruleset])))
    for topic in manual.topics.values():
        address = reverse("rule", args=[manual.ruleset, topic.id])
        assert f'href="{address}"' in contents
        assert ("Our rulings" in text(client.get(address))) == bool(topic.rulings)


def test_all_the_rulings_are_on_one_page(client):
    assert "Matching the damage is not enough." in text(client.get(reverse("rulings", args=["command-1.4"])))


def test_a_topic_that_the_edition_lacks_leads_to_those_that_have_it(client):
    page = text(client.get("/rules/command-1.4/esuna/"))
    assert "not part of Command System 1.4" in page
    assert 'href="/rules/command-1.3/esuna/"' in page
    assert 'href="/rules/command-1.4/remedy/"' in page


def test_an_unknown_topic_suggests_others(client):
    assert 'href="/rules/command-1.4/phoenix-down/"' in text(client.get("/rules/command-1.4/phoenix/"), 404)


def test_an_unknown_ruleset_is_not_found(client):
    assert client.get("/rules/chess/").status_code == 404


def test_typing_fetches_only_the_results(client):
    fragment = text(client.get("/rules/aimhack/", {"q": "bleed"}, headers={"HX-Target": "hits"}))
    assert "Bleeding out" in fragment
    assert "<html" not in fragment


def test_what_was_searched_for_stays_text(client):
    assert "<script>alert" not in text(client.get("/rules/duality/", {"q": '"><script>alert(1)</script>'}))


def test_the_comparison_opens_on_the_two_newest_editions(client):
    comparison = client.get(reverse("compare_editions")).context["comparison"]
    assert (comparison.first, comparison.second) == ("command-1.3", "command-1.4")
    assert (set(comparison.added), set(comparison.dropped)) == ({"remedy", "phoenix-down"}, {"esuna", "mirage"})


def test_different_games_cannot_be_compared(client):
    page = text(client.get(reverse("compare_editions"), {"first": "aimhack", "second": "command-1.0"}), 400)
    assert "different games" in page
