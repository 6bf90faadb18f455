"""Polls are answered ahead of Django, each with its own answer."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from django.db import OperationalError

from config import polls


def ask(*paths):
    async def site(scope, receive, send):
        await send({"status": "from the site"})

    async def status_of(application, path):
        sent = asyncio.Queue()
        await application({"path": path}, None, sent.put)
        return sent.get_nowait()["status"]

    async def ask_all():
        application = polls.Polls(site, threads)
        together = await asyncio.gather(*(status_of(application, path) for path in paths[:-1]))
        return [*together, await status_of(application, paths[-1])]

    # Playwright may have left an event loop running in this thread.
    with ThreadPoolExecutor(2) as threads:
        return threads.submit(asyncio.run, ask_all()).result()


def test_each_poll_gets_its_own_answer_and_other_requests_go_to_the_site(monkeypatch):
    monkeypatch.setattr(polls, "is_unchanged", lambda ticket: ticket == "same")
    assert ask("/poll/same", "/", "/poll/old", "/poll/same", "/poll/old") == [204, "from the site", 205, 204, 205]


def test_the_site_answers_when_the_database_fails(monkeypatch):
    def is_unchanged(ticket):
        if ticket == "first":
            raise OperationalError
        return True

    monkeypatch.setattr(polls, "is_unchanged", is_unchanged)
    assert ask("/poll/first", "/poll/second") == ["from the site", 204]
