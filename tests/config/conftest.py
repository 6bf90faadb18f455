"""Real `turnpost` processes on loopback, each with a data folder of its own."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import psycopg
import pytest
import requests

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]


def wait_until(condition, seconds=120):
    began = time.monotonic()
    while not condition():
        if time.monotonic() - began > seconds:
            raise TimeoutError(f"Still waiting after {seconds} seconds.")
        time.sleep(0.1)


def spare_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        _host, port = listener.getsockname()
        return port


def direct_session():
    """It ignores any proxy that the environment names."""
    session = requests.Session()
    session.trust_env = False
    return session


class Site:
    """It answers at `address` between `start` and `kill`. What it prints is kept in `log`."""

    def __init__(self, data, **settings):
        self.data = data
        self.log = data.with_suffix(".log")
        self.port = spare_port()
        self.address = f"http://127.0.0.1:{self.port}"
        self.process = None
        self.manage, self.serve_options = MANAGE, ["--workers=1"]
        self.environment = dict(os.environ, TURNPOST_DATA=str(data))
        self.environment.pop("DATABASE_URL", None)
        self.environment |= settings

    def attempt(self, *arguments, typed=""):
        command = [*self.manage, *map(str, arguments)]
        return subprocess.run(command, env=self.environment, input=typed, capture_output=True, text=True, timeout=300)

    def run(self, *arguments, typed=""):
        outcome = self.attempt(*arguments, typed=typed)
        assert outcome.returncode == 0, outcome.stderr
        return outcome.stdout.strip()

    def python(self, code):
        return self.run("shell", "-v0", "-c", code)

    def request(self, method, path, **options):
        """Each has a new connection, so that any worker may take it."""
        with direct_session() as session:
            return session.request(method, urljoin(self.address, path), allow_redirects=False, timeout=120, **options)

    def get(self, path, **headers):
        return self.request("GET", path, headers=headers)

    def answers(self, path="/healthz"):
        try:
            return self.get(path).status_code == 200
        except requests.RequestException:
            return False

    def start(self, *options):
        serve = [*self.manage, "serve", f"--port={self.port}", *self.serve_options, *options]
        with self.log.open("w") as output:
            # In a process group of its own, which is how `living` finds its children.
            self.process = subprocess.Popen(
                serve, process_group=0, cwd=self.data.parent, env=self.environment, stdout=output, stderr=output
            )

        def is_up():
            assert self.process.poll() is None, self.log.read_text()
            return self.answers()

        wait_until(is_up)

    def living(self):
        """Its processes, as {pid: command line}."""
        listing = subprocess.check_output(["ps", "-Aww", "-o", "pid=,pgid=,stat=,args="], text=True)
        rows = (line.split(None, 3) for line in listing.splitlines())
        return {
            int(pid): args for pid, group, state, args in rows if int(group) == self.process.pid and state[0] != "Z"
        }

    def running(self, words):
        return sorted(pid for pid, command in self.living().items() if words in command)

    def kill(self):
        """All its processes at once and without warning, as in a power cut."""
        if self.process is None:
            return
        if self.living():
            os.kill(-self.process.pid, signal.SIGKILL)
        wait_until(lambda: not self.living())
        self.process.wait()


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
            site.people = json.loads(site.python("from tests.config.crowd import enrol; enrol()"))
            yield site
        finally:
            site.kill()
