"""Submitting a book, and the verdict on it."""

from characters.library import approved_books
from tests.characters.cast import FLARE, MEND, OVERSPENT, PIP, save, words
from tests.characters.factories import BookFactory
from tests.factories import ModeratorFactory

REBUILT = PIP | {"stats": {"str": 12, "mag": 4, "def": 8, "agl": 10}}


def submit(api, book, sheet=None):
    if sheet:
        save(api, book, sheet)
    return api.post(f"/api/books/{book.id}/submit/").json()["revision"]


def approve(api, book, revision, **more):
    return api.post(f"/api/books/{book.id}/approve/", {"revision": revision, **more})


def test_an_approved_book_can_be_played(api_for, ana, mod, pip):
    assert not approved_books(ana, "command-1.4")
    assert approve(api_for(mod), pip, submit(api_for(ana), pip)).status_code == 200
    assert list(approved_books(ana, "command-1.4")) == [pip]
    assert not approved_books(ana, "command-1.3")


def test_a_book_with_errors_cannot_be_submitted(api_for, ana):
    book = BookFactory(owner=ana, data=OVERSPENT)
    answer = api_for(ana).post(f"/api/books/{book.id}/submit/")
    assert answer.status_code == 400
    assert answer.json()["problems"][0]["path"].startswith("commands.0")
    assert not book.revisions.exists()


def test_submitting_twice_queues_once(api_for, ana, pip):
    assert [submit(api_for(ana), pip), submit(api_for(ana), pip)] == [1, 1]


def test_a_later_edit_does_not_slip_into_an_approval(api_for, ana, mod, waiting):
    save(api_for(ana), waiting, PIP | {"name": "Mighty Pip"})
    approve(api_for(mod), waiting, 1)
    assert approved_books(ana, "command-1.4").get().approved.parsed.name == "Pip"


def test_a_revision_that_was_replaced_cannot_be_approved(api_for, ana, mod, waiting):
    assert submit(api_for(ana), waiting, PIP | {"name": "Mighty Pip"}) == 2
    assert "Revision 2 is the one waiting" in approve(api_for(mod), waiting, 1).json()["problems"][0]["message"]
    assert [row["revision"] for row in api_for(mod).get("/api/desk/").json()["results"]] == [2]


def test_a_withdrawn_revision_cannot_be_approved(client_for, api_for, ana, mod, waiting):
    client_for(ana).post(f"/books/{waiting.id}/withdraw/")
    assert approve(api_for(mod), waiting, 1).status_code == 400
    assert api_for(ana).post(f"/api/books/{waiting.id}/withdraw/").status_code == 400


def test_only_moderators_approve(api_for, client_for, ana, ben, waiting):
    assert approve(api_for(ana), waiting, 1).status_code == 403
    assert approve(api_for(ben), waiting, 1).status_code == 404
    assert client_for(ana).post(f"/books/{waiting.id}/review/1/", {"verdict": "approve"}).status_code == 403
    assert client_for(ana).get("/desk/").status_code == 403


def test_the_only_moderator_may_approve_their_own_book_and_it_says_so(api_for, client_for, mod):
    book = BookFactory(owner=mod, data=PIP)
    assert approve(api_for(mod), book, submit(api_for(mod), book)).status_code == 200
    assert "by its own player" in words(client_for(None).get(f"/books/{book.id}/"))


def test_one_of_two_moderators_may_not(api_for, mod):
    other, book = ModeratorFactory(), BookFactory(owner=mod, data=PIP)
    assert approve(api_for(mod), book, submit(api_for(mod), book)).status_code == 403
    assert approve(api_for(other), book, 1).status_code == 200


def test_the_queue_is_oldest_first(api_for, client_for, ben, mod, waiting):
    submit(api_for(ben), BookFactory(owner=ben, data=PIP | {"name": "Aaron"}))
    desk = words(client_for(mod).get("/desk/"))
    assert desk.index("Pip") < desk.index("Aaron")


def test_a_book_is_sent_back_with_a_comment_on_one_command(client_for, ana, mod, waiting):
    client_for(mod).post(f"/books/{waiting.id}/review/1/", {"verdict": "send_back", "comment:commands.1": "Of what?"})
    assert "Mod sent revision 1 back Mend Of what?" in words(client_for(ana).get(f"/books/{waiting.id}/build/"))
    assert "Nothing is waiting" in words(client_for(mod).get("/desk/"))


def test_sending_back_needs_a_comment_on_something_that_is_there(api_for, mod, waiting):
    address = f"/api/books/{waiting.id}/send-back/"
    assert api_for(mod).post(address, {"revision": 1, "comment": " "}).status_code == 400
    assert api_for(mod).post(address, {"revision": 1, "comments": {"commands.7": "No."}}).status_code == 400
    assert api_for(mod).post(address, {"revision": 1, "comment": "No."}).status_code == 200


def test_a_verdict_that_comes_too_late_keeps_its_comments(client_for, mod, approved):
    late = {"verdict": "send_back", "text": "Too hot.", "comment:commands.0": "This one."}
    page = words(client_for(mod).post(f"/books/{approved.id}/review/1/", late))
    assert "has had its answer" in page and "Too hot." in page and "This one." in page


def test_the_desk_shows_what_changed(api_for, client_for, ana, mod, approved):
    submit(api_for(ana), approved, PIP | {"commands": [MEND, FLARE | {"flavour": "A bonfire catches."}]})
    [change] = api_for(mod).get(f"/api/books/{approved.id}/review/").json()["changes"]
    assert (change["kind"], change["name"]) == ("reworded", "Flare")
    assert "A was wick now bonfire catches." in words(client_for(mod).get(f"/books/{approved.id}/review/2/"))


def test_the_free_rebuild_is_used_once(api_for, client_for, ana, mod, approved):
    submit(api_for(ana), approved, REBUILT)
    assert "uses the one free rebuild" in words(client_for(mod).get(f"/books/{approved.id}/review/2/"))
    approve(api_for(mod), approved, 2)
    submit(api_for(ana), approved, PIP)
    assert "already used" in words(client_for(mod).get(f"/books/{approved.id}/review/3/"))


def test_a_moderator_can_waive_a_rebuild(api_for, ana, mod, approved):
    approve(api_for(mod), approved, submit(api_for(ana), approved, REBUILT), waive=True)
    assert api_for(mod).get(f"/api/books/{approved.id}/review/").json()["rebuilds_used"] == 0


def test_a_draft_changed_in_another_tab_is_not_submitted_unseen(api_for, client_for, ana, pip):
    save(api_for(ana), pip, PIP | {"name": "Pop"})
    page = words(client_for(ana).post(f"/books/{pip.id}/submit/", {"version": pip.version, "text": "Be kind."}))
    assert "has changed since" in page and "Be kind." in page
    assert not pip.revisions.exists()
