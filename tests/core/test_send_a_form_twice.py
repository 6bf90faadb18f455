"""A double tap, or a second try after a lost answer, acts once."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from accounts.roles import appoint
from characters.models import Book, Enemy, Precedent
from combat.models import Encounter
from tests.characters.cast import ORC
from tests.factories import UserFactory

SHEET = '{"name": "Pip"}'


@pytest.fixture
def user(db):
    user = UserFactory()
    appoint(user)
    return user


def drawn(client, **fields):
    """A form's fields, as one drawing of a page would send them."""
    page = BeautifulSoup(client.get("/books/import/").text, "html.parser")
    token = page.select_one("[name=csrfmiddlewaretoken]")["value"]
    return {"csrfmiddlewaretoken": token, **fields}


@pytest.mark.parametrize(
    ("address", "fields", "model"),
    [
        ("/books/import/", {"text": SHEET}, Book),
        ("/precedents/", {"title": "Candles", "text": "A wick is a weapon."}, Precedent),
        ("/new/", {"title": "The Mill"}, Encounter),
    ],
)
def test_a_repeat_makes_nothing_and_a_fresh_form_makes_another(client_for, user, address, fields, model):
    client = client_for(user)
    form = drawn(client, **fields)
    first, second = client.post(address, form), client.post(address, form)
    assert (model.objects.count(), second["Location"]) == (1, first["Location"])
    client.post(address, drawn(client, **fields))
    assert model.objects.count() == 2


def test_a_file_is_imported_once_and_the_repeat_says_so_too(client_for, user):
    client = client_for(user)
    form = drawn(client)
    client.post("/books/import/", form | {"file": SimpleUploadedFile("pip.json", SHEET.encode())})
    del client.cookies["messages"]  # the browser dropped the first answer
    answer = client.post("/books/import/", form | {"file": SimpleUploadedFile("pip.json", SHEET.encode())}, follow=True)
    assert (Book.objects.count(), "Imported as a draft: Pip." in answer.text) == (1, True)


def test_an_enemy_is_cloned_once_and_a_second_delete_is_no_error(client_for, api_for, user):
    orc = api_for(user).post("/api/enemies/", {"ruleset": "command-1.4", "sheet": ORC}).json()["id"]
    client = client_for(user)
    form = drawn(client)
    for action, left in (("clone", 2), ("delete", 1)):
        statuses = [client.post(f"/bestiary/{orc}/{action}/", form).status_code for _ in range(2)]
        assert (statuses, Enemy.objects.count()) == ([302, 302], left)


def test_a_form_acts_again_after_another_has_reversed_it(client_for, api_for, user):
    orc = api_for(user).post("/api/enemies/", {"ruleset": "command-1.4", "sheet": ORC}).json()["id"]
    client = client_for(user)
    share = drawn(client, shared="true")
    for form in (share, drawn(client, shared="false"), share):
        client.post(f"/bestiary/{orc}/share/", form)
    assert Enemy.objects.get().shared


def test_a_refused_form_is_judged_again(client_for, user):
    client = client_for(user)
    form = drawn(client, text="Not a book")
    assert [client.post("/books/import/", form).status_code for _ in range(2)] == [400, 400]


@pytest.mark.django_db(transaction=True)
def test_taps_that_arrive_together_act_once(client_for, user):
    clients = [client_for(user) for _ in range(4)]
    form = drawn(clients[0], text=SHEET)

    def send(client):
        try:
            return client.post("/books/import/", form)["Location"]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(send, clients))) == 1
    assert Book.objects.count() == 1
