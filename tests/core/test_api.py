"""What every API route has in common."""

import json
import re

import pytest
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.validation import validate_schema

from tests.factories import UserFactory

pytestmark = [pytest.mark.django_db, pytest.mark.urls("tests.config.routes")]


def test_structs_go_in_and_out(api_for):
    answer = api_for(UserFactory()).post("/api/echo/", {"damage": 7}, headers={"Accept": "text/html"})
    assert answer.json() == {"item": {"do": "strike", "damage": 7}}


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Token wrong"}, {"Authorization": "Token é"}])
def test_no_valid_credentials_is_a_401(client, headers):
    assert client.get("/api/me/", headers=headers).status_code == 401


def test_a_session_reads_but_needs_the_csrf_token_to_write(client_for):
    browser = client_for(UserFactory(), enforce_csrf_checks=True)
    assert browser.get("/api/me/").status_code == 200
    assert browser.post("/api/echo/", {"damage": 7}, content_type="application/json").status_code == 403


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b'{"damage": "x"}',
        b'"\xff"',
        rb'"\ud800"',
        b"9" * 9999,
        b"[" * 99_999,
        rb'{"damage":1,"x":"\u0000"}',
    ],
    ids=lambda body: repr(body[:20]),
)
def test_every_bad_body_is_a_400_with_problems(api_for, body):
    answer = api_for(UserFactory()).post("/api/echo/", body, content_type="application/json")
    assert answer.status_code == 400
    assert {"severity", "path", "message"} <= set(answer.json()["problems"][0])


def test_writing_about_nul_is_not_nul(api_for):
    assert api_for(UserFactory()).post("/api/echo/", {"damage": 1, "x": r"\u0000"}).status_code == 201


def test_the_schema_is_valid_and_tells_namesakes_apart():
    schema = SchemaGenerator().get_schema(public=True)
    validate_schema(schema)
    shapes = schema["components"]["schemas"]
    assert set(re.findall(r'#/components/schemas/([^"]+)', json.dumps(schema))) <= set(shapes)
    body = schema["paths"]["/api/echo/"]["post"]["requestBody"]["content"]["application/json"]["schema"]
    choices = [shapes[choice["$ref"].rpartition("/")[2]] for choice in body["anyOf"]]
    assert [set(choice["properties"]) for choice in choices] == [{"do", "damage"}, {"do", "focus"}]


def test_anyone_can_browse_the_api(client):
    assert "/api/me/" in client.get("/api/schema/").json()["paths"]
    assert '<a href="?shape=Preferences">' in client.get("/api/").text
    assert "<code>xenforo</code>" in client.get("/api/?shape=Preferences").text
