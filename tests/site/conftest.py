"""Real `turnpost` processes on loopback, each with a data folder of its own."""

import http.client
import json
import os
import signal
import socket
import subprocess
import sys
import time
import uuid
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "Gave up waiting."
        time.sleep(0.1)


class Site:
    def __init__(self, data, **environment):
        inherited = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
        self.data, self.environment = data, {**inherited, "TURNPOST_DATA": str(data), **environment}
        self.log, self.process = data.with_suffix(".log"), None
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    def attempt(self, *arguments, typed=""):
        command = [*MANAGE, *map(str, arguments)]
        return subprocess.run(command, env=self.environment, input=typed, capture_output=True, text=True, timeout=300)

    def run(self, *arguments, typed=""):
        done = self.attempt(*arguments, typed=typed)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def python(self, code):
        return self.run("shell", "-v0", "-c", code)

    def get(self, path, **headers):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as link:
            link.request("GET", path, headers=headers)
            response = link.getresponse()
            response.body = response.read()
            return response

    def answers(self, path="/healthz"):
        with suppress(OSError):
            return self.get(path).status == 200
        return False

    def start(self, *options):
        command = [*MANAGE, "serve", "--port", str(self.port), "--workers", "1", *options]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command, cwd=self.data.parent, env=self.environment, stdout=log, stderr=log, start_new_session=True
            )
        wait_until(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, self.log.read_text()

    def living(self):
        """Its processes, as {pid: command line}."""
        listing = subprocess.run(["ps", "-Aww", "-o", "pid=,pgid=,stat=,args="], capture_output=True, text=True).stdout
        rows = (line.split(None, 3) for line in listing.splitlines())
        return {
            int(pid): args for pid, group, state, args in rows if int(group) == self.process.pid and state[0] != "Z"
        }

    def running(self, words):
        return sorted(pid for pid, command in self.living().items() if words in command)

    def kill(self):
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            wait_until(lambda: not self.living())


@pytest.fixture
def new_site(tmp_path):
    """`new_site()` is a SQLite site with an empty data folder; keywords become its environment."""
    sites = []

    def make(**environment):
        sites.append(Site(tmp_path / f"site{len(sites)}", **environment))
        return sites[-1]

    yield make
    for site in sites:
        site.kill()


@contextmanager
def new_database():
    """The address of a new database on the server that DATABASE_URL names, or "" if that is not set."""
    if not (server := os.environ.get("DATABASE_URL")):
        yield ""
        return
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as link:
        link.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            link.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def empty_postgresql():
    with new_database() as address:
        yield address or pytest.skip("Set DATABASE_URL to test against PostgreSQL.")


@pytest.fixture(scope="package")
def crowded_site(tmp_path_factory):
    """A running site with two web workers, on the database under test. `people` are a moderator and 16 players."""
    with new_database() as address:
        site = Site(tmp_path_factory.mktemp("crowded") / "data", DATABASE_URL=address)
        try:
            site.start("--workers", "2")
            site.people = json.loads(site.python("from tests.site.crowd import enrol; enrol()"))
            yield site
        finally:
            site.kill()
