"""Publishing house rules, playing under them, and taking them to another site."""

import json
import random

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters.house_rules import versions
from characters.house_rules.models import HouseDraft, HouseVersion
from combat.models import Encounter
from tests.factories import ModeratorFactory, UserFactory
from tests.rules.command.house.random_rules import random_rules

BLAST = {"name": "Blast", "stat": "mag", "properties": [{"type": "damaging"}] * 3}
CHANGES = {
    "hp": 40,
    "elements": ["Void"],
    "conditions": [{"name": "Frostbite", "rules": [{"when": "turn_end", "do": "damage", "amount": 1}]}],
    "provisions": [{"name": "Potion", "amount": 4}],
}


@pytest.fixture
def moderator(db):
    versions.load_game.cache_clear()
    return ModeratorFactory()


@pytest.fixture
def desk(moderator, api_for):
    return api_for(moderator)


@pytest.fixture
def publish(desk):
    def post(changes=CHANGES, name="Ours", base="command-1.4", **more):
        answer = desk.post("/api/rulesets/", {"base": base, "name": name, "changes": changes, **more})
        assert answer.status_code == 201, answer.json()
        return answer.json()["id"]

    return post


@pytest.fixture
def approved(desk, api_for):
    def make(ruleset, **sheet):
        player = UserFactory()
        api = api_for(player)
        id = api.post("/api/books/", {"ruleset": ruleset, "sheet": {"name": "Pip", **sheet}}).json()["id"]
        revision = api.post(f"/api/books/{id}/submit/").json()["revision"]
        desk.post(f"/api/books/{id}/approve/", {"revision": revision})
        return api, id, player

    return make


def open_under(api, ruleset):
    return api.post("/api/encounters/", {"title": "Cellar", "ruleset": ruleset}).json()


def join(api, encounter, book):
    return api.post(f"/api/encounters/{encounter['id']}/combatants/", {"book": book, "invite": encounter["invite"]})


def offered(api):
    return [each["id"] for each in api.get("/api/rulesets/").json()["results"] if "_" in each["id"]]


def leave_for_another_site():
    Encounter.objects.all().delete()
    HouseVersion.objects.all().delete()
    versions.load_game.cache_clear()


def test_only_moderators_publish(db, api_for, client_for):
    member = UserFactory()
    assert api_for(member).post("/api/rulesets/", {"base": "command-1.4", "name": "Mine"}).status_code == 403
    assert client_for(member).get("/site/rules/").status_code == 403


@pytest.mark.parametrize(
    ("body", "path"),
    [
        ({"base": "aimhack"}, "base"),
        ({"base": "command-1.4_0000"}, "base"),
        ({"name": " "}, "name"),
        ({"changes": {"hp": 0}}, "changes.hp"),
        ({"changes": {"mana": 3}}, "changes.mana"),
        ({"changes": {"elements": ["Slow"]}}, "changes.elements.0"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_published(desk, body, path):
    answer = desk.post("/api/rulesets/", {"base": "command-1.4", "name": "Ours"} | body)
    assert (answer.status_code, answer.json()["problems"][0]["path"], offered(desk)) == (400, path, [])


def test_the_same_name_makes_a_new_version_that_takes_the_old_ones_place(publish, desk):
    first = publish(default=True)
    encounter = desk.post("/api/encounters/", {"title": "Cellar"}).json()
    second = publish(name=" ours ")
    assert first != second
    assert (offered(desk), desk.get("/api/site/").json()["ruleset"]) == ([second], second)
    assert desk.get(f"/api/encounters/{encounter['id']}/").json()["ruleset"] == first
    assert desk.patch(f"/api/house-rules/{second}/", {"offered": False}).status_code == 400


def test_a_version_can_rest_on_another(publish, desk):
    second = publish({"hp": 30, "ip": 7, "elements": ["Blood"]}, base=publish())
    changes = desk.get(f"/api/house-rules/{second}/").json()["changes"]
    assert ("hp" in changes, changes["ip"], changes["elements"]) == (False, 7, ["Void", "Blood"])


def test_a_worker_that_was_asked_too_early_finds_the_version_once_it_is_there(publish, desk):
    id = publish()
    file = desk.get(f"/api/house-rules/{id}/export/").json()
    leave_for_another_site()
    check = {"ruleset": id, "sheet": {"name": "Pip"}}
    assert desk.post("/api/books/check/", check).status_code == 400
    assert desk.post("/api/house-rules/", file).json()["id"] == id
    assert desk.post("/api/books/check/", check).json()["totals"]["hp"] == 40


def test_a_book_approved_elsewhere_joins_if_it_is_legal_and_takes_the_houses_totals(publish, desk, approved):
    encounter = open_under(desk, publish())
    for ruleset in ("command-1.4", publish({"hp": 50}, name="Theirs", base="command-1.3")):
        api, book, _ = approved(ruleset)
        assert join(api, encounter, book).status_code == 201
    combatants = desk.get(f"/api/encounters/{encounter['id']}/").json()["combatants"]
    assert [each["pools"]["hp"] for each in combatants] == [40, 40]
    api, book, _ = approved("command-1.3")
    assert "approved for Command System 1.3" in join(api, encounter, book).json()["problems"][0]["message"]


def test_each_draft_of_the_rules_gets_its_own_list_of_illegal_books(desk, approved):
    approved("command-1.4", commands=[BLAST])

    def illegal_at(most):
        rules = {"base": "command-1.4", "name": "Ours", "changes": {"properties": {"damaging": {"most": most}}}}
        return len(desk.post("/api/rulesets/check/", rules).json()["illegal_books"])

    assert [illegal_at(most) for most in (2, 9, 2)] == [1, 0, 1]


def test_a_book_under_house_rules_is_on_its_games_roster(publish, desk, approved):
    _, book, _ = approved(publish({"hp": 50}))
    assert [each["id"] for each in desk.get("/api/roster/?game=command").json()["results"]] == [book]


def test_a_book_that_becomes_illegal_is_listed_beforehand_and_cannot_join(publish, desk, approved, client_for):
    api, book, player = approved("command-1.4", commands=[BLAST])
    approved("command-1.4")
    changes = {"properties": {"damaging": {"most": 2}}}
    seen = desk.post("/api/rulesets/check/", {"base": "command-1.4", "name": "Ours", "changes": changes}).json()
    assert [(each["id"], each["errors"]) for each in seen["illegal_books"]] == [
        (book, ["Damaging can be taken only twice. Remove this one."])
    ]
    assert seen["differences"] == ["Damaging: It costs 1 CP, twice at most. Before: It costs 1 CP."]
    encounter = open_under(desk, publish(changes))
    assert "only twice" in join(api, encounter, book).json()["problems"][0]["message"]
    assert "only twice" in client_for(player).get(f"{encounter['url']}join/{encounter['invite']}/").text


def test_a_gms_bestiary_serves_under_house_rules(publish, desk):
    enemy = desk.post("/api/enemies/", {"ruleset": "command-1.4", "sheet": {"name": "Orc"}}).json()["id"]
    encounter = open_under(desk, publish())
    assert desk.post(f"/api/encounters/{encounter['id']}/combatants/", {"enemy": enemy}).status_code == 201


def test_a_transcript_brings_its_rules_to_a_site_that_lacks_them(publish, desk, api_for):
    id = publish()
    path = f"/api/encounters/{open_under(desk, id)['id']}/"
    desk.post(f"{path}combatants/", {"sheet": {"name": "Shade", "weak": ["void"]}, "side": "foes"})
    file = b"".join(desk.get(f"{path}export/?as=json&secrets=true").streaming_content)
    leave_for_another_site()
    gm = api_for(UserFactory())
    broken = json.loads(file) | {"title": " "}
    assert (gm.post("/api/transcripts/", broken).status_code, HouseVersion.objects.count()) == (400, 0)
    imported = gm.post("/api/transcripts/", json.loads(file)).json()
    assert (imported["ruleset"], imported["combatants"][0]["name"], offered(gm)) == (id, "Shade", [])


def test_a_file_that_was_tampered_with_or_is_something_else_is_refused(publish, desk, moderator, client_for):
    file = desk.get(f"/api/house-rules/{publish()}/export/").json()
    for text, cause in (
        (json.dumps(file | {"changes": {"conditions": [{"name": "Fire", "text": "Hot."}]}}), "already uses the word"),
        (json.dumps(file | {"format": 99}), "newer Turnpost"),
        ("[1]", "does not hold house rules"),
        ("{", "cannot be read"),
    ):
        answer = client_for(moderator).post(
            "/site/rules/import/", {"file": SimpleUploadedFile("a.json", text.encode())}
        )
        assert (answer.status_code, cause in answer.text) == (400, True)


def test_the_reference_follows_the_version_and_marks_what_is_the_houses(publish, client_for):
    id, visitor = publish(), client_for(None)

    def house_rules_on(address):
        return BeautifulSoup(visitor.get(address).text, "html.parser").find("h2", string="House rules")

    assert "Heal one ally for 4." in house_rules_on(f"/rules/{id}/potion/").parent.text
    assert "40 Hit Points" in visitor.get(f"/rules/{id}/stats/").text
    assert (house_rules_on(f"/rules/{id}/dodge/"), house_rules_on("/rules/command-1.4/potion/")) == (None, None)
    assert f"/rules/{id}/frostbite/" in visitor.get("/rules/?q=frostbite").text
    assert "Starting HP" in visitor.get(f"/rules/compare/?second={id}").text


def test_a_draft_is_published_only_as_it_was_last_read(moderator, client_for):
    client = client_for(moderator)
    builder = client.post("/site/rules/", {"name": "Ours", "base": "command-1.4"}).url
    review = HouseDraft.objects.get().get_absolute_url()
    client.post(builder, {"_version": 1, "_editor": "a", "_do": "save", "changes.hp": "45"})
    stale = client.post(review, {"version": 1})
    assert (stale.status_code, "Starting HP: 45. Before: 30." in stale.text) == (400, True)
    version = client.post(review, {"version": 2}).url
    assert (HouseVersion.objects.get().rules.changes, HouseDraft.objects.count()) == ({"hp": 45}, 0)
    client.post(version, {"revise": ""})
    assert HouseDraft.objects.get().parsed.changes.hp == 45


def test_a_background_process_rehearses_under_a_version_that_it_has_never_met(publish, desk, run_tasks):
    id = publish({"hp": 9_000})
    path = f"/api/encounters/{open_under(desk, id)['id']}/rehearsals/"
    brief = {
        "fights": 25,
        "party": ["example~tamsin-tallow"],
        "enemies": [{"enemy": f"{id}~bramble-hound", "count": 3}],
    }
    rehearsal = desk.post(path, brief).json()["id"]
    versions.load_game.cache_clear()
    run_tasks()
    assert desk.get(f"{path}{rehearsal}/").json()["findings"]["wins"] == 25


def test_a_published_version_lists_the_books_that_break_it_when_asked(publish, approved, moderator, client_for):
    approved("command-1.4", commands=[BLAST])
    address = f"/site/rules/{publish({'properties': {'damaging': {'most': 2}}})}/"
    assert ["only twice" in client_for(moderator).get(address + query).text for query in ("", "?page=1")] == [
        False,
        True,
    ]


def test_a_slip_anywhere_in_house_rules_is_refused_by_name_or_can_be_played(desk, client_for):
    chance, statuses = random.Random(1), set()
    slips = [
        None,
        "",
        " ",
        "Fire",
        "Potion",
        "Tent",
        "none",
        "{x}",
        "ß/İ",
        -1,
        0,
        10**30,
        1.5,
        True,
        [],
        ["?"],
        {},
        [{}],
    ]
    for seed in range(40):
        rules = random_rules(seed % 4)
        node = changes = json.loads(json.dumps(rules.changes))
        key = chance.choice(list(node))
        while isinstance(inner := node[key], dict | list) and inner and chance.random() < 0.8:
            node, key = inner, chance.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
        node[key] = chance.choice(slips)
        answer = desk.post("/api/rulesets/", {"base": rules.base, "name": "Ours", "changes": changes})
        statuses.add(answer.status_code)
        if answer.status_code == 201:
            id = answer.json()["id"]
            assert desk.post("/api/house-rules/", desk.get(f"/api/house-rules/{id}/export/").json()).json()["id"] == id
            assert client_for(None).get(f"/rules/{id}/").status_code == 200
        else:
            assert answer.json()["problems"][0]["path"].startswith("changes.")
    assert statuses == {201, 400}


@pytest.mark.parametrize(("version", "changes"), [(1_000_000, {"hp": 41}), (1, {"elements": ["ß" * 100]})])
def test_a_version_that_would_not_load_again_is_not_stored(desk, version, changes):
    file = {"turnpost": "house rules", "base": "command-1.4", "name": "Ours", "version": version, "changes": {}}
    imported = desk.post("/api/house-rules/", file).json()["id"]
    assert desk.post("/api/rulesets/", {"base": "command-1.4", "name": "Ours", "changes": changes}).status_code == 400
    assert offered(desk) == [imported]


def test_a_shared_draft_outlives_the_account_that_began_it(moderator, desk, client_for):
    heir = ModeratorFactory()
    client_for(moderator).post(reverse("house_rules"), {"name": "Ours", "base": "command-1.4"})
    assert desk.post("/api/me/delete/", {"name": moderator.username}).status_code < 300
    assert HouseDraft.objects.get().owner == heir
