"""Answering open pages' polls ahead of Django, many at a time.

Handing a poll to a thread costs more than answering it, so those that arrive together share one hand-over.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from combat.polling import PREFIX, is_unchanged
from config.gateway import AsgiApplication, Message, Receive, Send

PAUSE_SECONDS = 0.04
HEADERS = [(b"cache-control", b"no-store")]


def statuses_of(tickets: list[str]) -> list[int | None]:
    try:
        return [204 if is_unchanged(ticket) else 205 for ticket in tickets]
    except Exception:  # the site's own view then tries with a new connection, and reports what still fails
        connection.close()
        return [None] * len(tickets)


class Polls:
    """An ASGI application around the site's, which answers a poll too when this cannot."""

    def __init__(self, site: AsgiApplication, threads: ThreadPoolExecutor) -> None:
        self.site, self.threads = site, threads
        self._waiting: list[tuple[str, asyncio.Future[int | None]]] = []
        self._task: asyncio.Task[None] | None = None

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        status = await self._status_of(scope["path"].removeprefix(PREFIX)) if scope["path"].startswith(PREFIX) else None
        if status is None:
            return await self.site(scope, receive, send)
        await send({"type": "http.response.start", "status": status, "headers": HEADERS})
        return await send({"type": "http.response.body"})

    def _status_of(self, ticket: str) -> asyncio.Future[int | None]:
        answer: asyncio.Future[int | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((ticket, answer))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._answer_all())
        return answer

    async def _answer_all(self) -> None:
        while batch := self._waiting:
            self._waiting = []
            tickets = [ticket for ticket, _ in batch]
            statuses = await asyncio.get_running_loop().run_in_executor(self.threads, statuses_of, tickets)
            for (_, answer), status in zip(batch, statuses, strict=True):
                if not answer.done():
                    answer.set_result(status)
            await asyncio.sleep(PAUSE_SECONDS)
