"""The disk fills, the database goes down or a worker dies while someone is typing a post."""

import os
import resource
import signal
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg
import pytest
from playwright.sync_api import expect

from tests.browser import conftest as browsing
from tests.browser.fight_steps import option
from tests.config.conftest import wait_until
from tests.config.crowd import Crowd

PROSE = "Ash ducks under the </textarea> & runs."

browser = pytest.fixture(scope="module")(browsing.browser.__wrapped__)


@contextmanager
def full_disk(site):
    """No process of the site can write a byte to any file."""
    if site.environment["DATABASE_URL"]:
        pytest.skip("PostgreSQL writes to a disk of its own.")
    _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    for pid in site.living():
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, most))
    try:
        yield
    finally:
        for pid in site.living():
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (most, most))


@contextmanager
def database_down(site):
    if not (name := urlsplit(site.environment["DATABASE_URL"]).path[1:]):
        pytest.skip("SQLite has no server to go down.")
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as link:
        link.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        try:
            link.execute("SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE datname = %s", [name])
            yield
        finally:
            link.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


@contextmanager
def dead(site, *names):
    """The supervisor is held still meanwhile, so that they stay dead for as long as the test needs."""
    site.process.send_signal(signal.SIGSTOP)
    try:
        for name in names:
            for pid in site.running(name):
                os.kill(pid, signal.SIGKILL)
        wait_until(lambda: not any(map(site.running, names)))
        yield
    finally:
        site.process.send_signal(signal.SIGCONT)
        # Not the health check, which distrusts a process that has died twice.
        wait_until(lambda: site.answers("/accounts/login/"))


@pytest.fixture
def crowd(crowded_site):
    return Crowd(crowded_site, joined=1, order="sides")


@pytest.fixture(params=[True, False], ids=["scripts on", "scripts off"])
def scripts(request):
    return request.param


@pytest.fixture
def page(browser, crowd, scripts):
    """The player's page, with a post typed and not yet sent."""
    home = crowd.site.address
    with browser.new_context(java_script_enabled=scripts) as context:
        context.set_default_timeout(60_000)
        context.add_cookies([{"name": "sessionid", "value": crowd.players[0].session, "url": home}])
        page = context.new_page()
        page.goto(home + crowd.url)
        page.locator("#prose").fill(PROSE)
        yield page


def end_turn(page):
    option(page, "End turn").locator("button[name=step]").click()


def shows(page, words):
    expect(page.get_by_text(words)).to_be_visible(timeout=60_000)


def send_again(page, crowd, scripts):
    """With scripts off, reloading an error page sends its form again."""
    end_turn(page) if scripts else page.reload()
    expect(page.locator("#log")).to_contain_text("Ash ducks", timeout=60_000)
    assert [step["text"] for step in crowd.gm.log() if step["do"] == "end_turn"] == [PROSE]


@pytest.mark.parametrize("outage", [full_disk, database_down])
def test_a_post_that_cannot_be_saved_is_explained_and_kept(page, crowd, scripts, outage):
    with outage(crowd.site):
        end_turn(page)
        shows(page, "database is unavailable or its disk is full")
        expect(page.locator("#prose" if scripts else "#typed")).to_have_value(PROSE)
        assert crowd.gm.send("POST", "steps/", {"do": "end_fight"})[0] == 503
    send_again(page, crowd, scripts)


def test_a_post_outlives_the_web_server(page, crowd, scripts):
    with dead(crowd.site, "granian"):
        with page.expect_event("requestfailed", lambda request: request.method == "POST"):
            end_turn(page)
        if scripts:
            shows(page, "could not be reached")
        else:
            page.wait_for_url("chrome-error://**")  # only the browser is left to say so
    send_again(page, crowd, scripts)


def test_plans_deadlines_and_notices_resume_when_their_workers_do(crowded_site):
    crowd = Crowd(crowded_site, joined=2, order="fixed")
    planner, idler = crowd.players[:2]
    with dead(crowded_site, "keep_time", "turnpost work"):
        planner.ok("PUT", f"combatants/{planner.id}/plan/", {"steps": [], "text": "As planned."})
        rehearsal = crowd.gm.ok("POST", "rehearsals/", {"fights": 25})["id"]
        assert crowd.gm.log()[-1]["do"] == "start_fight"
    wait_until(lambda: crowd.gm.log()[-1]["text"] == "As planned.")
    wait_until(lambda: crowd.gm.ok("GET", f"rehearsals/{rehearsal}/")["status"] == "done")

    with dead(crowded_site, "keep_time"):
        crowd.gm.ok("PUT", "deadline/", {"hours": 1})
        crowded_site.python(f"from tests.config.crowd import wind_back; wind_back({crowd.id!r}, hours=2)")
    wait_until(lambda: crowd.gm.ok("GET", "")["waiting_on"] == [crowd.orc])
    assert crowd.gm.log()[-1]["manner"] == "automatic: deadline"
    assert "Time ran out" in str(idler.ok("GET", "/api/notices/"))
