"""Moving a book to another edition."""

from characters.library import approved_books
from tests.characters.cast import FLARE, PIP, words
from tests.characters.factories import BookFactory

COUNTER = {"name": "Riposte", "stat": "str", "properties": [{"type": "essential", "action": "counterattack"}]}


def test_a_move_lists_what_becomes_illegal(client_for, ana):
    book = BookFactory(owner=ana, data=PIP | {"commands": [FLARE, COUNTER]}, ruleset="command-1.0")
    page = words(client_for(ana).post(f"/books/{book.id}/move/", {"ruleset": "command-1.4"}, follow=True))
    assert "To look over" in page and "Counterattack" in page


def test_the_approved_revision_keeps_its_edition(api_for, ana, approved):
    assert api_for(ana).post(f"/api/books/{approved.id}/move/", {"ruleset": "command-1.3"}).status_code == 200
    assert api_for(ana).get(f"/api/books/{approved.id}/").json()["ruleset"] == "command-1.3"
    assert list(approved_books(ana, "command-1.4")) == [approved]


def test_the_moderator_sees_the_move_and_it_is_no_rebuild(api_for, ana, mod, approved):
    api_for(ana).post(f"/api/books/{approved.id}/move/", {"ruleset": "command-1.3"})
    api_for(ana).post(f"/api/books/{approved.id}/submit/")
    review = api_for(mod).get(f"/api/books/{approved.id}/review/").json()
    assert (review["changes"][0]["name"], review["rebuilt"]) == ("Edition", [])


def test_discarding_the_draft_moves_it_back(api_for, ana, approved):
    api_for(ana).post(f"/api/books/{approved.id}/move/", {"ruleset": "command-1.3"})
    assert api_for(ana).post(f"/api/books/{approved.id}/revert/").json()["ruleset"] == "command-1.4"


def test_a_book_cannot_move_to_another_game(api_for, ana, pip):
    assert api_for(ana).post(f"/api/books/{pip.id}/move/", {"ruleset": "aimhack"}).status_code == 400
