"""A moderator imports many books, and their players claim them."""

import json
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile

from characters import approval
from characters.models import Book
from tests.combat.tables import hero
from tests.community.scenes import notices, ok, refusal, words
from tests.factories import PASSWORD, ModeratorFactory

UNCLAIMED = "/api/desk/unclaimed/"
TEMPLATE = Path(__file__).parents[1] / "rules/command/books/template.html"


def bring_in(moderator, *sheets, **more):
    return moderator.api.post(UNCLAIMED, {"files": [{"text": json.dumps(sheets)}], **more})


@pytest.fixture
def corvin(moderator):
    (book,) = ok(bring_in(moderator, hero("Corvin")))["imported"]
    return book | {"path": urlsplit(book["link"]).path}


def test_good_files_come_in_and_the_rest_are_named(moderator):
    illegal = hero("Greedy") | {"advancements": [{"type": "deck"}] * 6}
    files = {
        "party.json": json.dumps([*(hero(f"Hero {number}") for number in range(30)), illegal]).encode("utf-16"),
        "post.html": TEMPLATE.read_bytes(),
        "again.json": json.dumps(hero("Hero 3")).encode(),
        "notes.txt": b"Remember the milk.",
        "face.png": b"\x89PNG\0\0\0\0",
    }
    uploads = [SimpleUploadedFile(name, content) for name, content in files.items()]
    page = moderator.browser.post("/desk/moving-in/", {"uploads": uploads, "approve": "on"}).text
    assert all(told in page for told in ("notes.txt: No", "face.png: That file", "Hero 3: the very same"))
    held = Book.objects.exclude(claim="")
    assert held.filter(name__startswith="Hero", approved__moderator=moderator).count() == 30
    assert held.get(name="Greedy").approved is None
    assert held.count() > 31
    assert ok(moderator.api.get("/api/books/"))["results"] == notices(moderator) == []


def test_the_same_book_is_left_out_after_new_house_rules_too(moderator, corvin):
    rules = {"base": "command-1.4", "name": "Ours", "changes": {"hp": 40}, "default": True}
    ok(moderator.api.post("/api/rulesets/", rules))
    assert ok(bring_in(moderator, hero("Corvin")))["imported"] == []


def test_limits_and_who_may(moderator, table):
    assert "200" in refusal(bring_in(moderator, *(hero(f"Hero {number}") for number in range(201))))
    assert "Paste" in refusal(moderator.api.post(UNCLAIMED, {"files": []}))
    assert bring_in(table.gm, hero("Mine")).status_code == table.gm.api.get(UNCLAIMED).status_code == 403
    assert not Book.objects.exclude(claim="").exists()


def test_a_gm_seats_it_and_its_player_signs_up_by_the_link_and_takes_the_seat(table, corvin, client_for):
    seated = table.gm.ok("post", "invitations/", {"book": corvin["id"]})["combatant"]
    table.gm.step("guard", actor=seated)
    visitor = client_for(None)
    assert visitor.get(corvin["path"]).status_code == 302
    form = {"username": "crow", "password1": PASSWORD, "password2": PASSWORD, "next": corvin["path"]}
    assert visitor.post(f"/accounts/signup/?next={corvin['path']}", form).url == corvin["path"]
    assert "This is my character" in words(visitor, corvin["path"])
    assert visitor.post(corvin["path"]).url == visitor.get(corvin["path"]).url == f"/books/{corvin['id']}/"
    crow = table.api_for(User.objects.get(username="crow"))
    assert ok(crow.get(table.path))["yours"] == [seated]
    ok(crow.post(f"{table.path}steps/", {"do": "end_turn", "actor": seated, "text": "Mine now."}))
    assert ok(crow.get(f"/api/books/{corvin['id']}/posts/"))["total"] == 1
    assert table.ash.browser.post(corvin["path"]).status_code == 404


def test_only_the_current_link_claims_it(table, moderator, corvin):
    def claim(link):
        return table.ash.api.post(f"/api/books/{corvin['id']}/claim/", {"key": link.rstrip("/").split("/")[-1]})

    renewed = ok(moderator.api.post(f"{UNCLAIMED}{corvin['id']}/"))
    assert {refusal(claim(link)) for link in (corvin["link"], "")} == {refusal(claim("é"))}
    refusal(table.ash.api.post(f"/api/books/{table.bea.book.id}/claim/", {"key": ""}))
    assert table.ash.api.delete(f"{UNCLAIMED}{corvin['id']}/").status_code == 403
    assert moderator.api.delete(f"{UNCLAIMED}{table.bea.book.id}/").status_code == 404
    ok(claim(renewed["link"]))
    assert Book.objects.get(id=corvin["id"]).owner == table.ash.user


def test_a_moderator_may_approve_a_book_that_they_hold_but_not_slip_their_own_through(moderator, corvin):
    ModeratorFactory()
    book = Book.objects.get(id=ok(bring_in(moderator, hero("Later"), approve=False))["imported"][0]["id"])
    assert not approval.approve(moderator, book, approval.submit(book).number, {}).self_approved
    moderator.browser.post(corvin["path"])
    claimed = Book.objects.get(id=corvin["id"])
    assert (claimed.claim, claimed.approved, claimed.waiting.number) == ("", None, 2)


def test_unclaimed_books_outlive_the_account_that_imported_them(moderator, corvin):
    heir = ModeratorFactory()
    ok(moderator.api.post("/api/me/delete/", {"name": moderator.username}))
    assert Book.objects.get(id=corvin["id"]).owner == heir


def test_a_dismissed_moderator_no_longer_holds_unclaimed_books(corvin, moderator, api_for):
    heir = ModeratorFactory()
    ok(api_for(heir).post(f"/api/people/{moderator.username}/standing/", {"do": "dismiss"}))
    assert Book.objects.get(id=corvin["id"]).owner == heir
