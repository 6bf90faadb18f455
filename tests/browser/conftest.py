"""A real Chromium against a live server."""

import os
import shutil
import threading

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.test import Client
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        reason = "Browser tests need `chromium` on PATH."
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        launched = playwright.chromium.launch(executable_path=chromium)
        yield launched
        launched.close()


def wait_for_last_requests():
    """A closed page's request may still be running, and would deadlock with the emptying of the database."""
    for thread in threading.enumerate():
        if "process_request_thread" in thread.name and thread.is_alive():
            thread.join(timeout=15)


@pytest.fixture
def open_page(browser, live_server, transactional_db, settings):
    """`open_page(user, "/path/", width=360)` is a page in a browser of that user's own; `None` is a visitor.

    Other options (`color_scheme`, `java_script_enabled`, `permissions`) go to Playwright's `new_context`.
    The test fails on any script error, CSP violation, missing asset or 5xx answer. `drops` is for a test that cuts
    off requests on purpose, which htmx logs as errors.
    """
    contexts, faults = [], []
    settings.SITE_URL = live_server.url

    def note_console(message):
        # Chromium logs every 4xx, but a refused form is no fault; `note_response` judges those.
        if message.type == "error" and not message.text.startswith(("Failed to load resource", "Response Status")):
            faults.append(message.text)

    def note_response(response):
        is_asset = response.request.resource_type in ("script", "stylesheet", "image", "font")
        if response.status >= (400 if is_asset else 500):
            faults.append(f"{response.status} from {response.url}")

    def open_(user, path="/", width=1280, drops=False, **options):
        context = browser.new_context(base_url=live_server.url, viewport={"width": width, "height": 800}, **options)
        context.set_default_timeout(15_000)
        contexts.append(context)
        if user is not None:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live_server.url}])
        page = context.new_page()
        cut_off = ("htmx:afterRequest,", "htmx:sendError,") if drops else ()
        page.on("console", lambda message: message.text.startswith(cut_off) or note_console(message))
        page.on("response", note_response)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(path)
        return page

    yield open_
    for context in contexts:
        context.close()
    wait_for_last_requests()
    assert not faults


@pytest.fixture
def check_accessible():
    """`check_accessible(page)` fails on anything axe finds, and on a page wider than its window."""

    def check(page):
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth <= window.innerWidth"), "The page scrolls sideways."

    return check
