"""A signed-in browser on one kept-alive loopback connection, and the arithmetic of timing it."""

import gzip
import http.client
import json
import random
import statistics
import time
from urllib.parse import urlencode

from bs4 import BeautifulSoup

CSRF = "b" * 32
WORDS = "the ash blade lantern rain bridge quiet *struck* she he turned against a of and **fell** stone smoke over"


def story(length=1500):
    """Prose in paragraphs, with some emphasis. It is never the same twice, since Spirit drops a repeated post."""
    sentences = (" ".join(random.choices(WORDS.split(), k=12)).capitalize() + "." for _ in range(length // 40))
    return "".join(sentence + (" " if place % 6 else "\n\n") for place, sentence in enumerate(sentences, 1))[:length]


class Visitor:
    def __init__(self, port, session="", token=""):
        self.link = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
        self.headers = {"Accept-Encoding": "gzip, br", "Cookie": f"sessionid={session}; csrftoken={CSRF}"}
        if token:
            self.headers["Authorization"] = f"Token {token}"
        self.used = 0

    def send(self, method, path, body=None, headers=None, expect=(200,)):
        """`took` is the milliseconds from sending to the last byte, and `size` the bytes that came."""
        if time.monotonic() - self.used > 10:  # the server may have dropped an idle connection
            self.link.close()
        started = time.perf_counter()
        self.link.request(method, path, body, self.headers | (headers or {}))
        answer = self.link.getresponse()
        answer.body = answer.read()
        answer.took, answer.size = (time.perf_counter() - started) * 1000, len(answer.body)
        self.used = time.monotonic()
        if answer.getheader("Content-Encoding") == "gzip":
            answer.body = gzip.decompress(answer.body)
        assert answer.status in expect, (method, path, answer.status, answer.body[-600:])
        return answer

    def get(self, path):
        return self.send("GET", path)

    def submit(self, path, fields, expect=(302,), headers=None):
        body = urlencode({**fields, "csrfmiddlewaretoken": CSRF}, doseq=True).encode()
        return self.send(
            "POST", path, body, {"Content-Type": "application/x-www-form-urlencoded", **(headers or {})}, expect
        )

    def call(self, method, path, data=None, expect=(200, 201, 204)):
        body = None if data is None else json.dumps(data).encode()
        answer = self.send(method, path, body, {"Content-Type": "application/json"}, expect)
        answer.data = json.loads(answer.body or "null")
        return answer


def parsed(answer):
    return BeautifulSoup(answer.body.decode(), "html.parser")


def median(times):
    return statistics.median(times)


def p95(times):
    return statistics.quantiles(times, n=20)[-1]
