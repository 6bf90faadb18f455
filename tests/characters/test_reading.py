"""Who sees which version of a book, and what the lists cost."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters import approval
from tests.characters.cast import HOSTILE, OVERSPENT, PIP, save, words
from tests.characters.factories import BookFactory, EnemyFactory

ROUTES = ["/books/{}/", "/books/{}/export/", "/api/books/{}/", "/api/books/{}/export/"]


@pytest.mark.parametrize("route", ROUTES)
def test_a_draft_is_its_owners_alone(client_for, ana, ben, mod, pip, route):
    statuses = [client_for(user).get(route.format(pip.id)).status_code for user in (ana, mod, ben, None)]
    assert statuses == [200, 404, 404, 404]


@pytest.mark.parametrize("route", ROUTES)
def test_moderators_see_what_is_submitted(client_for, ana, ben, mod, waiting, route):
    statuses = [client_for(user).get(route.format(waiting.id)).status_code for user in (ana, mod, ben, None)]
    assert statuses == [200, 200, 404, 404]


@pytest.mark.parametrize("route", ROUTES)
def test_anyone_with_the_link_sees_the_approved_revision_and_no_more(client_for, api_for, ana, mod, approved, route):
    save(api_for(ana), approved, PIP | {"name": "Secret"})
    approval.submit(approved, "Secret note")
    approval.send_back(mod, approved, 2, {"": "Secret comment"})
    visitor, address = client_for(None), route.format(approved.id)
    assert "Pip" in visitor.get(address).text and "Secret" not in visitor.get(address).text
    assert [visitor.get(address, {"show": show}).status_code for show in ("1", "2", "draft")] == [200, 404, 404]
    assert [client_for(mod).get(address, {"show": show}).status_code for show in ("2", "draft")] == [200, 404]


@pytest.mark.parametrize("verb", ["build", "submit", "withdraw", "revert", "move", "portrait", "delete", "loose-ends"])
def test_only_the_owner_changes_a_book(client_for, mod, approved, verb):
    assert client_for(mod).post(f"/books/{approved.id}/{verb}/").status_code == 403


def test_a_hostile_name_stays_text(client_for, mod):
    book = BookFactory(owner=mod, data=PIP | {"name": HOSTILE})
    approval.submit(book)
    for address in ("/books/", "/desk/", *(f"/books/{book.id}/{page}" for page in ("", "build/", "review/1/"))):
        page = client_for(mod).get(address)
        assert HOSTILE in words(page) and "@everyone<script>" not in page.text


def test_checking_stores_nothing(api_for, ana):
    report = api_for(ana).post("/api/books/check/", {"ruleset": "command-1.4", "sheet": OVERSPENT}).json()
    assert "error" in {problem["severity"] for problem in report["problems"]}
    assert report["totals"]["cp"] == {"Flare": 9}
    assert api_for(ana).get("/api/books/").json()["results"] == []


def test_a_put_that_names_an_old_version_is_refused(api_for, ana, pip):
    save(api_for(ana), pip, PIP | {"name": "Pop"})
    assert api_for(ana).put(f"/api/books/{pip.id}/", {"sheet": PIP, "version": 1}).status_code == 400
    assert api_for(ana).get(f"/api/books/{pip.id}/").json()["sheet"]["name"] == "Pop"


def test_deleting_a_book_takes_it_from_the_queue(client_for, api_for, ana, mod, waiting):
    assert "Pip is deleted" in words(client_for(ana).post(f"/books/{waiting.id}/delete/", follow=True))
    assert api_for(mod).get("/api/desk/").json()["results"] == []


@pytest.mark.parametrize("address", ["/books/", "/desk/", "/bestiary/", "/api/books/", "/api/desk/", "/api/enemies/"])
def test_a_long_list_takes_no_more_queries_than_a_short_one(client_for, mod, address):
    def queries_after_adding(count):
        for _ in range(count):
            approval.submit(BookFactory(owner=mod, data=PIP))
            EnemyFactory(owner=mod)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address).status_code == 200
        return len(queries)

    client = client_for(mod)
    assert queries_after_adding(1) == queries_after_adding(30)


def test_lists_come_a_page_at_a_time(api_for, ana):
    ids = {BookFactory(owner=ana, data=PIP).id for _ in range(30)}
    first = api_for(ana).get("/api/books/").json()
    second = api_for(ana).get(first["next"]).json()
    assert {row["id"] for row in first["results"] + second["results"]} == ids
    assert second["next"] is None


def test_the_schema_gives_each_rulesets_own_sheet(client_for):
    shapes = client_for(None).get("/api/schema/").json()["components"]["schemas"]
    sheet = shapes["NewBookAimhack"]["properties"]["sheet"]["$ref"].rpartition("/")[2]
    assert "skills" in shapes[sheet]["properties"]
