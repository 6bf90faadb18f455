"""Each list has something to say when it is empty, comes a page at a time, and takes a fixed number of queries."""

import pytest

from accounts.models import Profile
from accounts.roles import appoint
from combat.access import seat_at
from combat.services.sequels import continue_encounter
from community.models import CharacterInvitation, DirectoryEntry, JoinRequest, LastPost, LedgerEntry
from core.paging import PAGE_SIZE
from tests.characters.factories import BookFactory
from tests.combat.tables import hero, soup_of
from tests.community.scenes import ok, queries
from tests.factories import EncounterFactory, UserFactory


def add_part(table):
    continue_encounter(seat_at(table.gm.user, table.id), {})


def add_entry(table):
    DirectoryEntry.objects.create(encounter=EncounterFactory())


def add_request(table):
    JoinRequest.objects.create(entry=DirectoryEntry.objects.get_or_create(encounter_id=table.id)[0], user=UserFactory())


def add_character(table):
    BookFactory(data=hero("Another"), approved=True)


def add_unclaimed(table):
    BookFactory(data=hero("Another"), approved=True, claim="key")


def add_invitation(table):
    CharacterInvitation.objects.create(encounter=EncounterFactory(), book=table.gm.book)


def add_award(table):
    award = {"kind": "award", "status": "waiting", "posts": 1, "encounter_id": table.id}
    LedgerEntry.objects.create(book=table.gm.book, author=UserFactory(), **award)


def add_absentee(table):
    LastPost.objects.create(user=(user := UserFactory()), day="2020-01-01")
    Profile.objects.create(user=user, away=True)


LISTS = [
    (add_part, "/e/{id}/campaign/", "/api/encounters/{id}/campaign/"),
    (add_part, "/books/{book}/encounters/", "/api/books/{book}/encounters/"),
    (add_entry, "/directory/", "/api/directory/"),
    (add_request, "/e/{id}/listing/", "/api/encounters/{id}/join-requests/"),
    (add_character, "/roster/", "/api/roster/"),
    (add_character, "/e/{id}/invitations/", "/api/roster/"),
    (add_invitation, "/roster/invitations/", "/api/me/invitations/"),
    (add_award, "/books/{book}/posts/", "/api/books/{book}/posts/entries/"),
    (add_award, "/e/{id}/awards/", "/api/encounters/{id}/awards/"),
    (add_award, "/desk/awards/", "/api/desk/awards/"),
    (add_absentee, "/desk/activity/", "/api/desk/quiet/"),
    (add_absentee, "/desk/activity/?show=away", "/api/desk/away/"),
    (add_unclaimed, "/desk/moving-in/", "/api/desk/unclaimed/"),
]


@pytest.fixture
def bare(set_table):
    table = set_table()
    appoint(table.gm.user)
    return table


@pytest.mark.parametrize(("add", "page", "api"), LISTS, ids=[page for _, page, _ in LISTS])
def test_a_list_is_paged_in_a_fixed_number_of_queries(bare, add, page, api):
    gm = bare.gm
    gm.join(hero("Own"))
    page, api = (address.format(id=bare.id, book=gm.book.id) for address in (page, api))
    add(bare)
    few = queries(gm.browser, page), queries(gm.api, api)
    for _ in range(PAGE_SIZE):
        add(bare)
    assert (queries(gm.browser, page), queries(gm.api, api)) == few
    assert "Page 1 of 2" in gm.browser.get(page).text
    first = ok(gm.api.get(api))
    assert len(first["results"]) == PAGE_SIZE
    assert ok(gm.api.get(first["next"]))["results"]


def test_an_empty_list_says_what_would_fill_it(bare):
    DirectoryEntry.objects.create(encounter_id=bare.id)
    book = BookFactory(owner=bare.gm.user)
    pages = [page for _, page, _ in LISTS if page != "/directory/"]
    for page in (*pages, "/directory/?show=following", "/desk/activity/?show=stalled"):
        assert soup_of(bare.gm.browser.get(page.format(id=bare.id, book=book.id)).text).select(".empty"), page
