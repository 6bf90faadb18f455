"""Requests as browsers and proxies really send them, to a real server."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest

from config.gateway import PIECE, as_asgi
from tests.config.conftest import Site

SIGN_IN = """
from django.contrib.auth.models import User
from django.test import Client
browser = Client()
browser.force_login(User.objects.get(username="Pip"))
print(browser.cookies["sessionid"].value)
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("odd") / "data", TURNPOST_PROXIES="1", TURNPOST_RATE_LIMITS="on")
    site.token = site.run("adduser", "Pip", "--token").split()[-1]
    site.session = site.python(SIGN_IN).encode()
    try:
        site.start()
        yield site
    finally:
        site.kill()


def ask(site, method, path, headers, body=b""):
    """The headers go in the order given, repeats and all."""
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=120)) as link:
        link.putrequest(method, path)
        for name, value in headers:
            link.putheader(name, value)
        link.endheaders(body)
        answer = link.getresponse()
        return answer.status, answer.read().decode()


@pytest.mark.parametrize("foreign", ["forum_name=Zoë".encode(), b"forum_name=Zo\xeb", "名=1".encode()])
@pytest.mark.parametrize("apart", [False, True])
def test_a_cookie_from_the_parent_domain_signs_nobody_out(site, foreign, apart):
    cookies = [foreign, b"sessionid=" + site.session]
    headers = [("Cookie", cookie) for cookie in (cookies if apart else [b"; ".join(cookies)])]
    status, text = ask(site, "GET", "/api/me/", headers)
    assert (status, "Pip" in text) == (200, True)


def test_a_header_spelled_with_underscores_cannot_dodge_the_limit_on_wrong_passwords(site):
    form = f"csrfmiddlewaretoken={'a' * 32}&login=Pip&password=wrong".encode()
    fixed = [
        ("Cookie", f"csrftoken={'a' * 32}"),
        ("Content-Type", "application/x-www-form-urlencoded"),
        ("Content-Length", len(form)),
    ]

    def is_limited(real, claimed):
        headers = [("X-Forwarded-For", real), ("X_Forwarded_For", claimed)]
        return "too many" in ask(site, "POST", "/accounts/login/", fixed + headers, form)[1].lower()

    assert [is_limited("127.0.0.2", f"127.0.1.{number}") for number in range(11)] == [False] * 10 + [True]
    assert not is_limited("127.0.0.3", "127.0.0.2")


def patch_headers(site, length):
    return [("Authorization", f"Token {site.token}"), ("Content-Type", "application/json"), ("Content-Length", length)]


@pytest.mark.parametrize("padding", [0, PIECE - 30, 10 * PIECE])
def test_a_body_of_any_size_arrives_whole(site, padding):
    body = b" " * padding + b'{"flavour": "phpbb"}'
    status, text = ask(site, "PATCH", "/api/me/", patch_headers(site, len(body)), body)
    assert (status, "phpbb" in text) == (200, True)


@pytest.mark.parametrize("promised", [100, 10 * PIECE])
def test_a_request_that_is_cut_off_changes_nothing(site, promised):
    head = "".join(f"{name}: {value}\r\n" for name, value in patch_headers(site, promised))
    with socket.create_connection(("127.0.0.1", site.port), timeout=120) as link:
        link.sendall(f'PATCH /api/me/ HTTP/1.1\r\nHost: localhost\r\n{head}\r\n{{"away": true}}'.encode())
        link.shutdown(socket.SHUT_WR)
        assert b"200 OK" not in link.recv(100)
    assert site.get("/api/me/", Authorization=f"Token {site.token}").json()["preferences"]["away"] is False


def test_an_upload_that_is_too_large_is_refused_before_it_is_sent(site):
    assert ask(site, "PATCH", "/api/me/", patch_headers(site, 10**10))[0] == 413


def test_a_client_that_keeps_sending_never_stalls(site):
    body = bytes(8_000_000)
    assert {ask(site, "PATCH", "/api/me/", patch_headers(site, len(body)), body)[0] for _ in range(30)} == {413}


def test_a_long_file_arrives_whole(site):
    script = max((site.data / "static").rglob("*.js"), key=lambda path: path.stat().st_size)
    assert script.stat().st_size > 2 * PIECE
    assert ask(site, "GET", f"/{script.relative_to(site.data)}", []) == (200, script.read_text())


def test_a_download_that_its_reader_left_is_not_finished():
    made = []
    scope = {"method": "GET", "raw_path": b"/", "query_string": b"", "http_version": "1.1", "scheme": "http"}
    scope |= {"server": ("127.0.0.1", 80), "client": ("127.0.0.1", 81), "headers": []}

    def download(environ, start_response):
        start_response("200 OK", [])
        for number in range(100):
            made.append(number)
            yield bytes(PIECE)

    async def receive():
        return {"type": "http.disconnect"}

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one
        thread.submit(
            asyncio.run, as_asgi(download, ThreadPoolExecutor(1))(scope, receive, lambda message: asyncio.sleep(0))
        ).result()
    assert len(made) < 5
