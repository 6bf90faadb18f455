"""Whatever goes wrong, the answer says what, and typed prose comes back."""

import errno
import gzip
import io

import pytest
from django.db import OperationalError, connection

from core import limits
from tests.factories import UserFactory

pytestmark = [pytest.mark.django_db, pytest.mark.urls("tests.config.routes")]

PROSE = {"text": "Pip ducks </textarea>"}
HANDED_BACK = "Pip ducks &lt;/textarea&gt;"


def failing(error):
    def fail(*args):
        raise error

    return connection.execute_wrapper(fail)


@pytest.mark.parametrize(
    ("error", "status"),
    [(OperationalError("database or disk is full"), 503), (OSError(errno.ENOSPC, "full"), 503), (RuntimeError(), 500)],
)
def test_a_failure_while_loading_the_session_keeps_the_prose(client_for, error, status):
    browser = client_for(UserFactory(), raise_request_exception=False)
    with failing(error):
        answer = browser.post("/post/", PROSE)
    assert answer.status_code == status
    assert HANDED_BACK in answer.text


def test_the_api_and_health_check_report_a_database_that_is_down(api_for):
    bot = api_for(UserFactory())
    bot.raise_request_exception = False
    with failing(OperationalError()):
        assert "database is unavailable" in bot.post("/api/echo/", {}).json()["problems"][0]["message"]
        assert bot.get("/healthz").status_code == 503


def test_an_expired_form_keeps_the_prose(client_for):
    answer = client_for(UserFactory(), enforce_csrf_checks=True).post("/post/", PROSE)
    assert answer.status_code == 403
    assert HANDED_BACK in answer.text


def test_being_signed_out_keeps_the_prose(client):
    assert HANDED_BACK in client.post("/post/", PROSE).text


def test_a_large_request_is_refused_by_name(client, api_for):
    page = client.post("/post/", {**PROSE, "padding": "x" * 1_100_000})
    assert (page.status_code, "limit of 1 MB" in page.text, HANDED_BACK in page.text) == (413, True, True)
    assert "1 MB" in api_for(None).post("/api/echo/", {"x": "x" * 1_100_000}).json()["problems"][0]["message"]


def test_an_upload_has_its_own_limit(client):
    assert client.post("/upload/", {"file": io.BytesIO(bytes(7_000_000))}).text == "uploaded"
    assert "limit of 8 MB" in client.post("/upload/", {"file": io.BytesIO(bytes(9_000_000))}).text


def test_nul_is_refused_wherever_it_is_typed(client):
    for answer in (client.get("/people/?q=%00"), client.post("/post/", {"name": "a\0"})):
        assert (answer.status_code, "NUL" in answer.text) == (400, True)


def test_a_flood_of_writes_stops_only_its_writer(client_for, api_for, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "WRITES_A_MINUTE", 2)
    monkeypatch.setattr(limits.Limits, "tally", limits.Tally())
    flooder, bot = client_for(UserFactory()), api_for(UserFactory())
    assert [flooder.post("/post/").status_code for _ in range(3)] == [200, 200, 429]
    assert [bot.post("/api/echo/", {"damage": 1}).status_code for _ in range(3)] == [201, 201, 429]
    assert HANDED_BACK in flooder.post("/post/", PROSE).text
    assert flooder.get("/post/").status_code == client_for(UserFactory()).post("/post/").status_code == 200


def test_a_missing_page_belongs_to_the_site(client):
    page = client.get("/nowhere/")
    assert (page.status_code, "Nothing here" in page.text) == (404, True)
    assert "default-src 'self'" in page["Content-Security-Policy"]
    assert client.get("/api/nowhere/").json()["problems"]


def test_pages_are_compressed_to_a_size_that_varies(client):
    answers = [client.get("/api/", headers={"Accept-Encoding": "gzip, br"}).content for _ in range(8)]
    assert b"OpenAPI schema" in gzip.decompress(answers[0])
    assert len({len(answer) for answer in answers}) > 1
