"""Ordinary bad input in every form and query string of a stocked site. `FUZZ=1 pytest …` tries every pairing."""

import copy
import os
import random
import re
from pathlib import Path
from urllib.parse import quote, urljoin

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import User
from django.db import transaction

from tests.logs.addresses import addresses
from tests.logs.thawing import stocked_site  # noqa: F401
from tests.routes import routes

THOROUGH = "FUZZ" in os.environ
BAD = [
    "",
    "seven",
    "-1",
    "1.5",
    "nan",
    "9" * 20,
    "9" * 5_000,
    "٣",
    "²",
    "é 火" * 7_000,
    "a\r\nb",
    "0001-01-01",
    '{"do":[',
]
PLUMBING = {"csrfmiddlewaretoken", "nonce"}


def query_names():
    """Every name that the code reads from a query string."""
    files = (file for app in ("characters", "combat", "config", "rules") for file in Path(app).rglob("*.py"))
    return sorted(
        {name for file in files for name in re.findall(r'(?:GET|query)(?:\.get\w*\(|\[)"(\w+)"', file.read_text())}
    )


class Fumbler:
    """Nothing that they send lasts, so that every request meets the same site."""

    def __init__(self, client):
        self.client, self.cookies, self.faults = client, copy.deepcopy(client.cookies), {}
        client.raise_request_exception = False

    def send(self, method, address, fields=None, **headers):
        with transaction.atomic():
            answer = getattr(self.client, method)(address, fields, headers=headers)
            answer.getvalue() if answer.streaming else None
            transaction.set_rollback(True)
        self.client.cookies = copy.deepcopy(self.cookies)
        if answer.status_code >= 500:
            self.faults[repr(answer.exc_info[1])[:100]] = method, address, str(fields)[:300]
        return answer


@pytest.fixture
def fumblers(stocked_site, client_for):  # noqa: F811
    users = [User.objects.get(username=f"demo-{role}") for role in ("gm", "player", "moderator")]
    people = [Fumbler(client_for(user)) for user in (*users, None)]
    yield people
    assert not {fault: request for each in people for fault, request in each.faults.items()}


def some(things, count, seed):
    return things if THOROUGH or len(things) <= count else random.Random(seed).sample(things, count)


def pages(fumblers, seen):
    """Each page, with each person who can open it, and then the views of it that it links to."""
    for route in filter(lambda route: not route.startswith("/api/"), routes()):
        for fumbler in fumblers:
            queue = addresses(route)[:: 7 if "post_id" in route else 1]
            for address in queue:
                answer = fumbler.send("get", address)
                if answer.status_code == 200 and answer["Content-Type"].startswith("text/html"):
                    yield route, fumbler, address, BeautifulSoup(answer.text, "html.parser")
                    links = set(re.findall(r'href="(\?\w+=[\w.-]+)', answer.text))
                    queue += [urljoin(address, link) for link in sorted(links) if is_new(seen, route, link)]


def is_new(seen, *names):
    """Ids and places in a list make no field a new one."""
    shape = re.sub(r"[0-9a-f]{8,}|\d+", "#", " ".join(names))
    return shape not in seen and not seen.add(shape)


def filled_in(form):
    """What a browser would send, with a word typed into each field that needs one."""
    fields = {}
    for field in form.select("input[name], select[name], textarea[name]"):
        if field.name == "select":
            chosen = field.select_one("option[selected]") or field.option or {}
            fields[field["name"]] = chosen.get("value", "")
        elif field.get("type") in ("radio", "checkbox") and not field.has_attr("checked"):
            fields.setdefault(field["name"], [])
        else:
            fields[field["name"]] = field.get("value") or field.text.strip() or ("1" * field.has_attr("required"))
    return fields


def button_for(form, name):
    """The button that goes with a field: the nearest that shares a box with it."""
    field = form.find(attrs={"name": name})
    for box in (field, *field.parents):
        button = box if box.name == "button" else box.select_one("button[name]")
        if button or box is form:
            return {button["name"]: button.get("value", "")} if button else {}
    return {}


def test_no_form_breaks_a_page(fumblers):
    seen, tried = set(), 0
    for route, fumbler, address, page in pages(fumblers, set()):
        for form in page.select("form"):
            method, action, fields = (
                form.get("method", "get"),
                urljoin(address, form.get("action", "")),
                filled_in(form),
            )
            buttons = {(button["name"], button.get("value", "")) for button in form.select("button[name]")}
            for name, value in sorted(buttons):
                if is_new(seen, route, name, value[:60]):
                    fumbler.send(method, action, fields | {name: value})
                    fumbler.send(method, action, {name: value})
            for name in sorted({*fields, *dict(buttons)} - PLUMBING):
                if is_new(seen, route, form.get("action", ""), name):
                    pressed, tried = fields | button_for(form, name), tried + 1
                    for value in some([*BAD, []], 2, name):
                        fumbler.send(method, action, pressed | {name: value})
    assert tried > 100


def test_no_query_string_or_empty_request_breaks_a_route(fumblers):
    names = query_names()
    assert {"after", "as", "page"} <= set(names)
    for route in routes():
        opened = (
            (each, address)
            for address in addresses(route)
            for each in fumblers
            if each.send("get", address).status_code in (200, 405)
        )
        fumbler, address = next(opened, (fumblers[0], addresses(route)[0]))
        fumbler.send("post", address)
        for value in some(BAD, 3, route):
            fumbler.send("get", address, dict.fromkeys(names, value))
            fumbler.send("get", re.sub(r"<[^<]+>(?!.*<)", quote(value[:30], safe=""), route))
        for name in some(names, 3, route):
            for value in some(BAD, 1, name + route):
                fumbler.send("get", address, {name: value})
