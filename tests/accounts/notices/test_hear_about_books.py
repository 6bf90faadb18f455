import pytest

from tests.accounts.notices.discord import ADDRESS
from tests.characters.factories import BookFactory
from tests.combat.tables import hero


@pytest.fixture
def book(alder, warden, api_for):
    """Alder's book, waiting in a queue that is connected to Discord."""
    api_for(warden).put("/api/desk/webhook/", {"address": ADDRESS})
    book = BookFactory(owner=alder, data=hero("Ash"))
    assert api_for(alder).post(f"/api/books/{book.id}/submit/").status_code == 200
    return book


def test_moderators_and_their_channel_hear_of_a_submission(book, warden, client_for, channel, run_tasks):
    notice = warden.notices.get()
    assert notice.text == "Ash has been submitted for approval."
    assert client_for(warden).get(notice.address).status_code == 200
    run_tasks()
    assert "**alder** has submitted [Ash](" in channel.text


def test_submitting_the_same_draft_again_tells_nobody(book, alder, api_for, channel, run_tasks):
    api_for(alder).post(f"/api/books/{book.id}/submit/")
    run_tasks()
    assert channel.text.count("has submitted") == 1


def test_the_owner_hears_of_approval_and_the_moderators_notice_goes(book, alder, warden, api_for):
    api_for(warden).post(f"/api/books/{book.id}/approve/", {"revision": 1})
    assert alder.notices.get().text == "Ash is approved and ready to play." and not warden.notices.exists()


def test_the_owner_hears_when_it_is_sent_back(book, alder, warden, api_for):
    api_for(warden).post(f"/api/books/{book.id}/send-back/", {"revision": 1, "comments": {"": "Too strong."}})
    assert alder.notices.get().text == "Ash was sent back with comments."


def test_withdrawing_takes_the_notice_back(book, alder, warden, api_for):
    api_for(alder).post(f"/api/books/{book.id}/withdraw/")
    assert not warden.notices.exists()


def test_the_desk_leads_to_its_webhook(warden, client_for):
    assert 'href="/desk/discord/"' in client_for(warden).get("/desk/").text
