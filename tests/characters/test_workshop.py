"""Describing a command, starting from an idea and trying a style, on the pages and through the API."""

import msgspec
import pytest

from characters.models import Book, Enemy
from rules.command.styles.examples import EXAMPLES
from tests.characters.cast import FLARE, HOSTILE, ORC, PIP, Tab, soup, words
from tests.characters.factories import BookFactory, EnemyFactory
from tests.rules.command.books.cast import post
from tests.rules.command.reader.shorthand import words_for

THORNS = {"kind": "damage", "rules": [{"when": "attacked", "do": "damage", "to": "other"}]}
THORNY = PIP | {"style": {"name": "Briar", "features": [THORNS]}}
SENTENCE = "the attacker takes 2 damage"


def test_a_description_builds_the_command_only_once_it_is_confirmed(client_for, ana, pip):
    tab, text = Tab(client_for(ana), pip, "commands", "commands.0"), f"{HOSTILE} HR+2 Ice damage to all enemies."
    shown = tab.type({"commands.0.flavour": text})
    assert "deal HR + 2 Ice damage to any number of enemies" in words(shown)
    assert not soup(shown).select("script") and tab.sheet.commands[0].element == "fire"
    tab.press(soup(shown).find(lambda tag: tag.name == "button" and "Use what" in tag.text)["value"])
    flare = tab.sheet.commands[0]
    assert (flare.name, flare.flavour, flare.stat, flare.element) == ("Flare", text, "mag", "ice")
    assert words_for(flare.properties) == ["damaging*2", "overcharged"]
    assert not tab.page.select(".echo + button")
    tab.press("undo")
    assert (tab.sheet.commands[0].element, tab.sheet.commands[0].flavour) == ("fire", text)


def test_story_alone_is_not_answered(client_for, ana, pip):
    assert not Tab(client_for(ana), pip, "commands", "commands.0").page.select(".echo")


def test_an_enemys_provision_can_be_described(client_for, ana):
    orc = EnemyFactory(owner=ana, data=ORC | {"provisions": [{"name": "Grog", "flavour": "Heals HR+12 and sings."}]})
    tab = Tab(client_for(ana), orc, opened="provisions.0")
    assert tab.page.select_one("mark.unread").text == "sings"
    tab.press(tab.button("Use what was understood"))
    assert words_for(tab.sheet.provisions[0].properties) == ["healing*7"]


def test_the_api_reads_a_command(api_for, ana):
    def read(**body):
        return api_for(ana).post("/api/commands/read/", {"ruleset": "command-1.4"} | body)

    answer = read(text="Deals HR+4 Fire damage. Stat: MAG").json()
    assert (answer["command"], answer["unread"]) == ({key: FLARE[key] for key in ("stat", "element", "properties")}, [])
    assert read(text="Heals HR.", kind="provision").json()["unread"] == []
    assert "the limit is 10,000" in read(text="a" * 10_001).text
    assert "AIMhack has no commands" in read(text="Hits.", ruleset="aimhack").text


def test_an_import_shows_each_reading_beside_its_words(client_for, ana):
    page = soup(client_for(ana).post("/books/import/", {"text": post("intermediate.txt")}, follow=True))
    echoes = {each.h2.text: each for each in page.select(".loose-ends section")}
    assert len(echoes) == 7
    assert "deal HR + 6 Light damage to any number of enemies" in echoes["Beacon"].text
    assert echoes["Snuff"].select_one("mark.unread").text.startswith("steals one")


def test_a_stat_block_joins_the_bestiary_with_what_to_look_over(client_for, api_for, ana, ben):
    text = "Mud Crab\nHP: 8\nPinch: deals HR damage and never lets go."
    page = words(client_for(ana).post("/bestiary/import/", {"text": text}, follow=True))
    assert "“never lets go” was not understood" in page and "gives no die for STR" in page
    address = f"{Enemy.objects.get().get_absolute_url()}loose-ends/"
    assert (
        client_for(ben).post(address).status_code
        == api_for(ben).delete(address.replace("/bestiary", "/api/enemies")).status_code
        == 404
    )
    assert "To look over" not in words(client_for(ana).post(address, follow=True))
    refused = words(client_for(ana).post("/bestiary/import/", {"text": "A big crab."}))
    assert "No stat block was found" in refused and "A big crab." in refused
    enemies = api_for(ana).post("/api/enemies/import/", {"text": post("enemies.txt")}).json()["enemies"]
    assert [(each["enemy"]["name"], len(each["loose_ends"])) for each in enemies][:2] == [
        ("Bog Lantern", 0),
        ("Mud Crab", 2),
    ]


def test_an_exported_post_imports_again(client_for, ana, pip):
    text = client_for(ana).get(f"/books/{pip.id}/export/?as=bbcode").text
    client_for(ana).post("/books/import/", {"text": text})
    copy = Book.objects.exclude(id=pip.id).get().parsed
    assert (copy.name, copy.stats, copy.deck) == ("Pip", pip.parsed.stats, ("Flare",))
    assert [(each.name, each.stat, each.element, each.properties) for each in copy.commands] == [
        (each.name, each.stat, each.element, each.properties) for each in pip.parsed.commands
    ]


def test_a_feature_starts_from_an_idea_until_the_points_are_spent(client_for, ana, ben, pip):
    client, tab = client_for(ana), Tab(client_for(ana), pip, "style")
    address = tab.send("go ideas", {"style.name": "Briar"}).redirect_chain[-1][0]
    first = soup(client.get(address, {"q": "Thorns!"})).select_one("[name=idea]")
    assert "When I am hurt, I hit back" in first.text
    for _ in range(3):
        assert SENTENCE in words(client.post(address, {"idea": first["value"]}, follow=True))
    refused = client.post(address, {"idea": first["value"]})
    assert refused.status_code == 400 and "Every point is spent" in words(refused)
    assert (tab.sheet.style.name, len(tab.sheet.style.features)) == ("Briar", 3)
    assert "No idea has those words" in words(client.get(address, {"q": "xylophone"}))
    assert client_for(ben).get(address).status_code == 404


def test_the_api_searches_the_ideas(api_for, ana):
    body = {"ruleset": "command-1.4", "sheet": PIP, "q": "dodging"}
    ideas = api_for(ana).post("/api/books/ideas/", body).json()["ideas"]
    assert {each["idea"]: each["reason"] for each in ideas}[
        "I also gain my resource when I Dodge"
    ] == "Add a resource first."
    assert all("dodg" in (each["idea"] + each["sentence"]).lower() for each in ideas)


class TryPage:
    def __init__(self, client, draft):
        self.client, self.address = client, f"{draft.get_absolute_url()}try/"
        self.response = client.get(self.address)

    def press(self, label):
        form = soup(self.response).select_one(".try-out")
        button = next(each for each in form.select("button") if each.text.strip() == label)
        typed = {each["name"]: each["value"] for each in form.select("input[type=hidden], input[checked]")}
        self.response = self.client.post(self.address, typed | {button["name"]: button["value"]})
        return " ".join(soup(self.response).select_one("#latest").text.split())


def test_a_try_out_logs_what_fired_and_stores_nothing(client_for, ana):
    book = BookFactory(owner=ana, data=THORNY)
    page = TryPage(client_for(ana), book)
    assert "Not yet" in words(page.response)
    assert "Fired" not in page.press("Strikes you")
    latest = page.press("Settle")
    assert "Fired:" in latest and SENTENCE in latest and "Dummy HP 98" in latest
    assert "Fired 1 time" in words(page.response)
    assert "Pip uses Flare" in page.press("Flare")
    assert page.press("Undo the last move") == latest
    assert Book.objects.get().version == book.version


def test_a_try_out_starts_again_if_the_sheet_has_changed(client_for, api_for, ana):
    book = BookFactory(owner=ana, data=THORNY)
    page = TryPage(client_for(ana), book)
    page.press("Strikes you")
    api_for(ana).put(f"/api/books/{book.id}/", {"sheet": PIP})
    assert "The sheet has changed, so the try-out starts again." in page.press("Settle")


def test_a_broken_command_is_left_out_and_a_broken_style_is_explained(client_for, ana):
    unfinished = BookFactory(owner=ana, data=PIP | {"commands": [FLARE, {"name": "Hm"}]})
    assert "Hm is left out" in words(TryPage(client_for(ana), unfinished).response)
    broken = BookFactory(owner=ana, data=PIP | {"style": {"features": [{"kind": "resource"}]}})
    assert "Fix this first" in words(TryPage(client_for(ana), broken).response)


def test_a_game_with_no_styles_has_no_tools(client_for, ana):
    book = BookFactory(owner=ana, ruleset="duality", data={"name": "Io"})
    assert client_for(ana).get(f"/books/{book.id}/try/").status_code == 404
    assert "Try it" not in words(Tab(client_for(ana), book, "finish").response)


def test_the_api_tries_a_sheet(api_for, ana):
    def tried(*moves):
        return api_for(ana).post("/api/books/try/", {"ruleset": "command-1.4", "sheet": THORNY, "moves": moves})

    answer = tried("dummy-strike-self", {"do": "settle"}).json()
    assert [each["fired"] for each in answer["rules"]] == [1] and SENTENCE in answer["log"][2]["fired"][0]
    assert "not on the menu" in tried({"do": "end_fight"}).text
    assert "the limit is 60" in tried(*[{"do": "end_turn"}] * 61).text


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda each: each.style.name)
def test_an_enemy_with_any_ready_made_style_can_be_tried(client_for, ana, example):
    data = ORC | msgspec.to_builtins({"style": example.style, "commands": example.commands})
    assert "ends the turn" in TryPage(client_for(ana), EnemyFactory(owner=ana, data=data)).press("Heals you")


def test_a_try_out_offers_the_styles_resource_even_to_one_called_dummy(api_for, ana):
    style = {"features": [{"kind": "resource", "resource": {"name": "Grit"}}]}
    body = {"ruleset": "command-1.4", "kind": "enemy", "sheet": ORC | {"name": "Dummy", "style": style}}
    assert "Change the scene You: 3 Grit" in api_for(ana).post("/api/books/try/", body).json()["prompts"].values()
