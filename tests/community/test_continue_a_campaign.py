"""Continuing in a new thread, and the lists of a campaign's and a character's encounters."""

import pytest

from combat.models import Encounter
from combat.services.sequels import next_title
from rules.registry import games
from tests.combat.automation.clockwork import give_orders
from tests.combat.tables import FLARE, foe, hero, soup_of
from tests.community.scenes import approve_revision, continued, notices, ok, refusal, titles, words
from tests.factories import ModeratorFactory


@pytest.fixture
def worn(table):
    """Ash is hurt, has spent IP and has Flare cooling. Bea has fallen. The fight is still on."""
    table.gm.step("adjust", table.ash.id, hp=12, ip=4, condition="slow", turns=3, reason="Test")
    table.gm.step("cool_command", table.ash.id, name="Flare")
    table.gm.step("adjust", table.bea.id, hp=0, reason="Test")
    return table


def standing(person):
    one = person.combatant(person.id)
    return one["pools"]["hp"], one["pools"]["ip"], one["cooldown"]


@pytest.mark.parametrize(
    ("carry", "expected"),
    [
        ([], (30, 10, [])),
        (["hp"], (12, 10, [])),
        (["ip"], (30, 4, [])),
        (["cooldown"], (30, 10, ["Flare"])),
        (["hp", "ip", "cooldown"], (12, 4, ["Flare"])),
    ],
)
def test_only_what_is_named_is_carried(worn, carry, expected):
    sequel = continued(worn, carry=carry)
    assert standing(sequel.ash) == expected
    assert sequel.ash.combatant(worn.ash.id)["conditions"] == {}
    assert sequel.gm.combatant(worn.bea.id)["down"] == ("hp" in carry)
    assert standing(worn.ash) == (12, 4, ["Flare"])


def test_the_page_carries_hp_and_cooldowns_and_gives_fresh_ip(worn):
    form = worn.gm.soup("continue/").select_one("main form")
    ticked = [box["value"] for box in form.select("[name=carry][checked]")]
    title = form.select_one("[name=title]")["value"]
    answer = worn.gm.browser.post(f"{worn.url}continue/", {"title": title, "carry": ticked, "archive": "on"})
    made = ok(worn.ash.api.get(answer.url.replace("/e/", "/api/encounters/")))
    assert made["title"] == "The Ford, part 2"
    ash = made["combatants"][0]
    assert (ash["pools"]["hp"], ash["pools"]["ip"], ash["cooldown"]) == (12, 10, ["Flare"])
    assert worn.gm.sees()["archived"]


def test_members_settings_notes_and_orders_are_kept_and_enemies_are_not(table):
    gm, watcher = table.gm, table.person("crow")
    watcher.ok("post", "members/", {"invite": table.invite})
    gm.ok("put", "members/birch/", {"gm": True})
    gm.ok("put", f"combatants/{table.ash.id}/stand-in/", {"user": "crow"})
    gm.ok("patch", "", {"notes": "The miller lies."})
    gm.ok("put", "deadline/", {"hours": 48})
    give_orders(table.ash, {"do": "guard"})
    table.add(foe("Squire"), side="heroes")
    sequel = continued(table, title="The Mill", settings={"Duration": 2})
    seen = sequel.gm.sees()
    assert [one["name"] for one in seen["combatants"]] == ["Ash", "Bea", "Squire"]
    assert (seen["title"], seen["notes"], seen["fighting"]) == ("The Mill", "The miller lies.", False)
    assert seen["settings"] == gm.sees()["settings"] | {"duration": 2}
    assert seen["invite"] != table.invite
    assert sequel.gm.ok("get", "members/") == gm.ok("get", "members/")
    assert Encounter.objects.get(id=sequel.id).ledger.deadline.hours == 48
    assert [each["do"] for each in sequel.ash.ok("get", f"combatants/{table.ash.id}/orders/")["orders"]] == ["guard"]
    assert "The Ford goes on in The Mill. Your seat there is ready." in notices(table.ash.user)
    sequel.ash.step("post", text="Onward.")
    assert len({step["post"] for step in sequel.ash.log()}) == 2


def test_a_newer_revision_comes_along_and_keeps_the_damage_taken(worn):
    stronger = hero("Ashen") | {"advancements": [{"type": "hp"}]}
    approve_revision(ModeratorFactory(), worn.ash.book, stronger)
    approve_revision(ModeratorFactory(), worn.bea.book, stronger | {"name": "Bea"})
    sequel = continued(worn, carry=["hp"])
    assert [(one["name"], one["pools"]["hp"]) for one in sequel.gm.sees()["combatants"]] == [("Ashen", 17), ("Bea", 0)]


def test_a_deleted_books_character_and_a_chosen_deck_go_on(set_table):
    table = set_table()
    table.ash = table.person("alder")
    table.ash.join(hero("Ash") | {"commands": [FLARE, FLARE | {"name": "Ember"}]})
    table.ash.step("deck", commands=["Ember"])
    table.gm.step("cool_command", table.ash.id, name="Ember")
    table.ash.book.delete()
    seen = continued(table, carry=["cooldown"]).ash.combatant(table.ash.id)
    assert (seen["ready"], seen["cooldown"]) == ([], ["Ember"])


def test_a_hidden_ally_stays_hidden(table):
    spy = table.add(foe("Spy", hp=7919, commands=[FLARE]), side="heroes", hidden=True)
    table.gm.step("adjust", spy, hp=6121, reason="Test")
    sequel = continued(table, carry=["hp", "cooldown"])
    assert sequel.gm.combatant(spy)["pools"]["hp"] == 6121
    told = f"{sequel.ash.sees()} {sequel.ash.log()} {sequel.ash.page()}"
    assert "Spy" not in told and spy not in told


@pytest.mark.parametrize("ruleset", games())
def test_every_game_can_be_continued(set_table, ruleset):
    table = set_table(ruleset)
    table.ash = table.person("alder")
    table.ash.join()
    assert "Continue in a new thread" in table.gm.page("continue/")
    sequel = continued(table, carry=["hp", "ip", "cooldown"])
    assert sequel.ash.sees()["combatants"] == table.ash.sees()["combatants"]


def test_only_a_gm_continues_and_a_refusal_leaves_nothing(table):
    asked = {"continues": table.id}
    assert table.ash.api.post("/api/encounters/", asked).status_code == 403
    assert table.person("crow").api.post("/api/encounters/", asked).status_code == 404
    assert "another game" in refusal(table.gm.api.post("/api/encounters/", asked | {"ruleset": "duality"}))
    assert "Ash" in refusal(table.gm.api.post("/api/encounters/", asked | {"ruleset": "command-1.0"}))
    refusal(table.gm.api.post("/api/encounters/", asked | {"carry": ["gold"]}))
    assert "continues" in refusal(table.gm.api.post("/api/encounters/", {"title": "New", "carry": ["hp"]}))
    assert Encounter.objects.count() == 1


def test_titles_count_on():
    assert [next_title(each) for each in ("A, part 9", "Part 1", "Depart 1")] == [
        "A, part 10",
        "Part 2",
        "Depart 1, part 2",
    ]
    assert len(next_title("x" * 100)) == 100


def test_a_campaign_lists_only_what_each_reader_may_know_of(table):
    assert "This is the only encounter so far" in table.ash.page("campaign/")
    second = continued(table, title="The Mill")
    third, late = continued(second, title="The Sea"), second.person("crow")
    late.ok("post", "members/", {"invite": second.invite})
    assert titles(table.ash.api, f"{third.path}campaign/") == ["The Ford", "The Mill", "The Sea"]
    assert titles(late.api, f"{second.path}campaign/") == ["The Mill"]
    assert late.ok("get", "campaign/")["name"] == "The Mill"
    assert "The Ford" not in late.page("campaign/")
    assert late.send("patch", "campaign/", {"name": "Mine"}).status_code == 403
    table.gm.browser.post(f"{table.url}campaign/", {"name": "Rivers"})
    assert late.soup("campaign/").h1.text == "Rivers"


def test_a_characters_page_lists_no_private_unlisted_or_hidden_part(table, client_for):
    address, stranger = f"/api/books/{table.ash.book.id}/encounters/", table.person("crow")
    continued(table, title="The Mill")
    assert titles(table.ash.api, address) == ["The Mill", "The Ford"]
    assert "The Mill" in words(table.ash.browser, table.ash.book.get_absolute_url())
    table.gm.ok("patch", "", {"public": True})
    assert titles(stranger.api, address) == titles(table.api_for(ModeratorFactory()), address) == []
    ok(table.gm.api.put(f"/api/directory/{table.id}/", {}))
    assert titles(stranger.api, address) == ["The Ford"]
    assert "The Ford" not in soup_of(client_for(None).get(table.ash.book.get_absolute_url()).text).text
    table.gm.step("hide", table.ash.id)
    assert (titles(stranger.api, address), titles(table.bea.api, address)) == ([], ["The Mill"])


def test_a_thread_that_was_continued_says_so_to_its_members(table, client):
    table.gm.ok("patch", "", {"public": True})
    assert "goes on in" not in table.ash.page() + table.gm.page("continue/")
    table.gm.browser.post(f"{table.url}continue/", {"title": "The Mill", "archive": "on"})
    assert "The Mill" in table.ash.browser.get(table.ash.soup().select_one("#continued a")["href"], follow=True).text
    assert "already goes on in" in table.gm.page("continue/")
    assert "goes on in" not in client.get(table.url).text


def test_the_campaigns_page_leads_from_an_old_thread_to_the_latest_that_its_reader_may_open(table):
    second, late = continued(table, title="The Mill"), table.person("crow")
    third = continued(second, title="The Sea")
    late.ok("post", "members/", {"invite": table.invite})
    ok(table.gm.api.put(f"/api/directory/{third.id}/", {}))
    assert table.ash.soup("campaign/").select_one("#latest a")["href"] == third.url
    way_on = table.ash.soup().select_one("#continued a")["href"]
    assert table.ash.browser.get(way_on).url == third.url and late.browser.get(way_on).status_code == 200
    assert not late.soup("campaign/").select("#latest") and not third.gm.soup("campaign/").select("#latest")
