"""House precedents."""

from rules.registry import game_of
from tests.characters.cast import words


def test_the_builder_shows_its_own_games_precedents(client_for, mod, ana, pip):
    for title, family in [("For all", ""), ("For us", pip.game.family), ("For them", game_of("aimhack").family)]:
        client_for(mod).post("/precedents/", {"title": title, "text": "So ruled.", "family": family})
    builder = words(client_for(ana).get(f"/books/{pip.id}/build/"))
    assert "For all" in builder and "For us" in builder and "For them" not in builder


def test_only_moderators_keep_them(api_for, ana, mod):
    address = f"/api/precedents/{api_for(mod).post('/api/precedents/', {'title': 'No flight'}).json()['id']}/"
    assert api_for(ana).post("/api/precedents/", {"title": "Flight"}).status_code == 403
    assert api_for(ana).delete(address).status_code == 403
    api_for(mod).put(address, {"title": "No long flight"})
    assert [row["title"] for row in api_for(ana).get("/api/precedents/").json()["results"]] == ["No long flight"]
    assert [api_for(mod).delete(address).status_code for _ in range(2)] == [204, 404]


def test_a_refused_precedent_keeps_its_text(client_for, mod):
    answer = client_for(mod).post("/precedents/", {"title": "x" * 101, "text": "Long thought over."})
    assert answer.status_code == 400 and "Long thought over." in words(answer)
