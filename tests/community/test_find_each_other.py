"""The directory, the roster and the moderators' lists of activity."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.utils import timezone

from accounts.models import Profile
from accounts.roles import suspend
from combat.automation.jobs import sweep
from community.models import LastPost
from tests.characters.factories import BookFactory
from tests.combat.tables import hero
from tests.community.scenes import continued, notices, ok, refusal, titles, words
from tests.factories import ModeratorFactory


@pytest.fixture
def crow(table):
    return table.person("crow")


@pytest.fixture
def entry(table):
    address = f"/api/directory/{table.id}/"
    ok(table.gm.api.put(address, {"pitch": "Mud and tolls."}))
    return address


def names(api, address):
    return [each["name"] for each in ok(api.get(address))["results"]]


def test_nothing_is_listed_until_its_gm_lists_it(table, crow, api_for):
    table.gm.ok("patch", "", {"public": True})
    address = f"/api/directory/{table.id}/"
    assert titles(crow.api, "/api/directory/") == []
    assert [crow.api.put(address + end, {}).status_code for end in ("", "follow/", "request/")] == [403, 404, 404]
    table.gm.browser.post(f"{table.url}listing/", {"recruiting": "on"})
    assert titles(crow.api, "/api/directory/?show=recruiting") == ["The Ford"]
    assert api_for(None).get("/api/directory/").status_code == 401
    table.gm.browser.post(f"{table.url}listing/", {"unlist": ""})
    assert "No encounter is listed yet" in words(crow.browser, "/directory/")


def test_listing_does_not_open_a_private_encounter_or_show_a_whisper(table, crow, entry):
    seen = ok(crow.api.get(entry))
    assert (seen["url"], seen["progress"], seen["gms"], seen["players"]) == ("", "running", ["keeper"], 2)
    assert crow.send("get", "").status_code == 404
    table.gm.step("post", text="Psst.", to=[table.ash.id])
    assert ok(crow.api.get(entry)) == seen
    table.gm.ok("patch", "", {"archived": True})
    assert [titles(crow.api, f"/api/directory/?show={show}") for show in ("running", "finished")] == [[], ["The Ford"]]


def test_an_encounter_leaves_the_directory_with_its_last_gms_account(table, crow, entry):
    ok(table.gm.api.post("/api/me/delete/", {"name": "keeper"}))
    assert titles(crow.api, "/api/directory/") == []


def test_a_follower_hears_only_what_they_could_read(table, crow, entry):
    def heard():
        sweep(table.id)
        told = notices(crow.user)
        crow.user.notices.all().delete()
        return told

    crow.browser.post(f"/directory/{table.id}/follow/")
    assert titles(crow.api, "/api/directory/?show=following") == ["The Ford"]
    table.ash.step("post", text="In private.")
    assert heard() == []
    ok(table.gm.api.put(entry, {"recruiting": True}))
    assert heard() == ["The Ford is looking for players."]
    table.gm.ok("patch", "", {"public": True})
    table.ash.step("post", text="In the open.")
    assert heard() == ["The story goes on in The Ford."]
    table.ash.step("post", text="Psst.", secret=True)
    table.ash.step("post", text="Back soon.", talk=True)
    assert heard() == []
    continued(table, title="The Mill")
    assert heard() == ["The Ford goes on in The Mill, which you now follow."]
    table.gm.ok("patch", "", {"archived": True})
    assert heard() == ["The Ford has finished."]
    ok(crow.api.delete(f"{entry}follow/"))
    assert titles(crow.api, "/api/directory/?show=following") == ["The Mill"]


def test_asking_to_join_and_being_given_a_seat(table, crow, entry):
    crow.browser.post(f"/directory/{table.id}/", {"note": "I play a bard."})
    ok(crow.api.put(f"{entry}request/", {"note": "I play a thief."}))
    assert notices(table.gm.user).count("crow asks to join The Ford.") == 1
    assert "I play a thief." in table.gm.page("listing/")
    assert table.ash.send("post", "join-requests/crow/", {"accept": True}).status_code == 403
    table.gm.browser.post(f"{table.url}listing/answer/", {"user": "crow", "accept": ""})
    assert notices(crow.user) == ["You have a seat in The Ford. Choose your character."]
    assert "crow asks to join The Ford." not in notices(table.gm.user)
    assert crow.sees()["title"] == "The Ford"
    assert "answered" in refusal(table.gm.send("post", "join-requests/crow/", {"accept": True}))
    assert "already a member" in refusal(crow.api.put(f"{entry}request/", {}))


def test_one_who_is_declined_asks_again_only_when_it_next_recruits(table, crow, entry):
    ok(crow.api.put(f"{entry}request/", {}))
    table.gm.ok("post", "join-requests/crow/", {"accept": False})
    ok(crow.api.delete(f"{entry}request/"))
    assert "said no" in refusal(crow.api.put(f"{entry}request/", {}))
    assert crow.send("get", "").status_code == 404
    ok(table.gm.api.put(entry, {"recruiting": True}))
    ok(crow.api.put(f"{entry}request/", {}))
    assert names(table.gm.api, f"{table.path}join-requests/") == ["crow"]


def test_the_roster_has_approved_characters_whose_players_allow_it(table, crow):
    BookFactory(data=hero("Draft"))
    BookFactory(data=hero("Élodie"), approved=True)
    suspend(BookFactory(data=hero("Gone"), approved=True).owner)
    assert set(names(crow.api, "/api/roster/")) == {"Ash", "Bea", "Élodie"}
    assert [names(crow.api, f"/api/roster/?q={word}") for word in ("éLO", "BIRCH", "%")] == [["Élodie"], ["Bea"], []]
    assert names(crow.api, "/api/roster/?game=duality") == []
    assert crow.api.put(f"/api/books/{table.ash.book.id}/roster/", {"listed": False}).status_code == 403
    table.ash.browser.post(f"/books/{table.ash.book.id}/roster/")
    assert "Ash" not in words(crow.browser, "/roster/")


def test_an_upgrade_lists_no_character_and_knows_who_has_posted(table, crow):
    migration = import_module("community.migrations.0002_fill_from_what_exists")
    migration.keep_books_off_the_roster(apps, None)
    migration.note_last_posts(apps, None)
    assert names(crow.api, "/api/roster/") == []
    assert LastPost.objects.get(user=table.ash.user).day == timezone.now().date()
    ok(table.ash.api.put(f"/api/books/{table.ash.book.id}/roster/", {"listed": True}))
    assert names(crow.api, "/api/roster/") == ["Ash"]


def test_an_invitation_is_accepted_in_one_tap(table, crow):
    book = BookFactory(owner=crow.user, data=hero("Corvin"), approved=True)
    assert table.ash.send("post", "invitations/", {"book": book.id}).status_code == 403
    table.gm.browser.post(f"{table.url}invitations/", {"book": book.id})
    table.gm.ok("post", "invitations/", {"book": book.id})
    assert notices(crow.user) == ["Corvin is invited to The Ford."]
    assert crow.send("get", "").status_code == 404
    assert "taken back" in refusal(table.ash.send("post", f"invitations/{book.id}/", {"accept": True}))
    assert "run by keeper) Join as Corvin" in words(crow.browser, "/")
    answer = crow.browser.post("/roster/invitations/", {"encounter": table.id, "book": book.id, "accept": ""})
    assert answer.url == table.url
    assert crow.combatant(crow.sees()["yours"][0])["name"] == "Corvin"
    assert notices(crow.user) == []
    assert "already in" in refusal(table.gm.send("post", "invitations/", {"book": book.id}))


def test_an_old_invitation_does_not_let_someone_who_was_removed_back_in(table, crow):
    book = BookFactory(owner=crow.user, data=hero("Corvin"), approved=True)
    table.gm.ok("post", "invitations/", {"book": book.id})
    crow.ok("post", "members/", {"invite": table.invite})
    table.gm.ok("delete", "members/crow/")
    assert "taken back" in refusal(crow.send("post", f"invitations/{book.id}/", {"accept": True}))
    assert (crow.send("get", "").status_code, notices(crow.user)) == (404, [])


def test_an_invitation_can_be_declined_or_taken_back_and_needs_a_character_that_fits(table, crow):
    book = BookFactory(owner=crow.user, data=hero("Corvin"), approved=True)
    table.gm.ok("post", "invitations/", {"book": book.id})
    crow.ok("post", f"invitations/{book.id}/", {"accept": False})
    assert "Corvin's player has declined your invitation to The Ford." in notices(table.gm.user)
    table.gm.ok("post", "invitations/", {"book": book.id})
    table.gm.ok("delete", f"invitations/{book.id}/")
    refusal(crow.send("post", f"invitations/{book.id}/", {"accept": True}))
    assert crow.send("get", "").status_code == 404
    ok(crow.api.put(f"/api/books/{book.id}/roster/", {"listed": False}))
    assert "from the roster" in refusal(table.gm.send("post", "invitations/", {"book": book.id}))
    other = BookFactory(ruleset="duality", approved=True)
    assert "approved for" in refusal(table.gm.send("post", "invitations/", {"book": other.id}))


def test_moderators_see_who_is_quiet_or_away_and_what_has_stalled(table, crow, monkeypatch):
    moderator = ModeratorFactory()
    api, browser = table.api_for(moderator), table.client_for(moderator)
    Profile.objects.create(user=crow.user, away=True)
    sweep(table.id)
    assert names(api, "/api/desk/quiet/") == titles(api, "/api/desk/stalled/") == []
    assert names(api, "/api/desk/away/") == ["crow"]
    assert {crow.api.get(f"/api/desk/{each}/").status_code for each in ("quiet", "away", "stalled")} == {403}

    long_ago = timezone.now() - timedelta(days=20)
    User.objects.exclude(pk=moderator.pk).update(date_joined=long_ago)
    LastPost.objects.update(day=long_ago.date())
    table.ash.step("post", text="Here I am.")
    table.bea.step("post", text="Psst.", secret=True)
    sweep(table.id)
    assert names(api, "/api/desk/quiet/") == ["birch", "keeper", "crow"]
    assert names(api, "/api/desk/quiet/?days=30") == []

    later = timezone.now() + timedelta(days=3)
    monkeypatch.setattr(timezone, "now", lambda: later)
    page = words(browser, "/desk/activity/?show=stalled&days=2")
    assert "An encounter that is not listed Run by keeper" in page and "The Ford" not in page
    ok(table.gm.api.put(f"/api/directory/{table.id}/", {}))
    assert titles(api, "/api/desk/stalled/?days=2") == ["The Ford"]
    table.gm.ok("patch", "", {"archived": True})
    assert titles(api, "/api/desk/stalled/?days=2") == []


def test_joining_by_the_link_answers_an_invitation_and_a_request(table, crow, entry):
    book = BookFactory(owner=crow.user, data=hero("Corvin"), approved=True)
    table.gm.ok("post", "invitations/", {"book": book.id})
    ok(crow.api.put(f"{entry}request/", {}))
    crow.ok("post", "combatants/", {"book": book.id, "invite": table.invite})
    assert "Join as" not in words(crow.browser, "/") and notices(crow.user) == []
    assert "crow asks to join The Ford." not in notices(table.gm.user)


def test_requests_invitations_and_recruiting_go_on_to_the_new_thread(table, crow, entry):
    book = BookFactory(data=hero("Corvin"), approved=True)
    table.gm.ok("post", "invitations/", {"book": book.id})
    ok(table.gm.api.put(entry, {"recruiting": True}))
    ok(crow.api.put(f"{entry}request/", {}))
    sequel = continued(table, title="The Mill")
    assert [names(table.gm.api, f"{each.path}join-requests/") for each in (table, sequel)] == [[], ["crow"]]
    assert [text for text in notices(table.gm.user) if "asks" in text] == ["crow asks to join The Mill."]
    assert titles(crow.api, "/api/directory/?show=recruiting") == ["The Mill"]
    assert titles(table.api_for(book.owner), "/api/me/invitations/") == ["The Mill"]
    assert notices(book.owner) == ["Corvin is invited to The Mill."]
