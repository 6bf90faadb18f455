"""Running the WSGI application behind granian's ASGI interface, which alone hands over headers as they were sent.

Its WSGI interface blanks a header that holds any byte outside ASCII, so one such cookie from a parent domain would
lock a visitor out. It also lets `X_Forwarded_For` overwrite `X-Forwarded-For`. Django's own ASGI handler would give
each request a new thread and database connection, and read an upload whole before any limit could refuse it.
"""

import asyncio
import io
import sys
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar
from urllib.parse import unquote_to_bytes

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[dict[str, Any], Any], Any]
AsgiApplication = Callable[[Message, Receive, Send], Awaitable[None]]
Result = TypeVar("Result")

THREADS = 8  # each keeps a database connection
PIECE = 64 * 1024  # a body below this size passes between the event loop and a thread in one go
PATIENCE_SECONDS = 5


def environ_of(scope: Message) -> dict[str, Any]:
    environ: dict[str, Any] = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        if b"_" in name:  # it would pass for the header that is spelled with hyphens
            continue
        key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        if key in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            environ[key] = text
        elif (key := f"HTTP_{key}") in environ:
            environ[key] += ("; " if key == "HTTP_COOKIE" else ",") + text
        else:
            environ[key] = text
    return environ


class Exchange(io.RawIOBase):
    """One request and its answer. Read as a file, it is the request's body."""

    def __init__(self, scope: Message, receive: Receive, send: Send) -> None:
        self._receive, self._send = receive, send
        self._loop = asyncio.get_running_loop()
        self._environ = environ_of(scope)
        self._length = int(self._environ.get("CONTENT_LENGTH", 0))  # granian has refused any that is no number
        self._more_to_come = self._length > 0 or "HTTP_TRANSFER_ENCODING" in self._environ
        self._count = 0
        self._cut_off = False
        self._received = bytearray()
        self._head: Message | None = None
        self._watch: asyncio.Task[None] | None = None

    async def run(self, application: Application, threads: ThreadPoolExecutor) -> None:
        while self._more_to_come and 0 < self._length < PIECE:
            await self._fetch()
        try:
            last = await self._loop.run_in_executor(threads, self._answer, application)
        finally:
            if self._watch:
                self._watch.cancel()
        if self._more_to_come:
            await self._refuse_upload(last)
        else:
            await self._write(last, more=False)

    async def _refuse_upload(self, content: bytes) -> None:
        """Read it to its end, or a client that is still sending would stall, and never see the answer."""
        if self._head:  # granian stops reading once an answer of a known length is out
            self._head["headers"] = [pair for pair in self._head["headers"] if pair[0].lower() != b"content-length"]
        await self._write(content, more=True)
        with suppress(TimeoutError):
            while self._more_to_come:
                await asyncio.wait_for(self._fetch(), PATIENCE_SECONDS)
                self._received.clear()
        await self._write(b"", more=False)

    async def _fetch(self) -> None:
        message = await self._receive()
        body = message.get("body", b"")
        self._received += body
        self._count += len(body)
        # Granian marks a body's end with one more message, which is not worth the wait when its length is known.
        self._more_to_come = message.get("more_body", False) and not 0 < self._length <= self._count
        self._cut_off = message["type"] == "http.disconnect"

    async def _write(self, content: bytes, more: bool) -> None:
        if self._head:
            await self._send(self._head)
            self._head = None
        await self._send({"type": "http.response.body", "body": content, "more_body": more})

    async def _stream(self, content: bytes) -> None:
        if not self._watch and not self._more_to_come:
            self._watch = asyncio.create_task(self._notice_leaving())
        await self._write(content, more=True)

    async def _notice_leaving(self) -> None:
        """Sending to a client that has left is no error, so a download would otherwise be made to its end."""
        while not self._cut_off:
            await self._fetch()

    # All below runs in a thread.

    def _wait_for(self, work: Coroutine[Any, Any, Result]) -> Result:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while self._more_to_come and not self._received:
            self._wait_for(self._fetch())
        if self._cut_off:
            raise ConnectionResetError("The client left before it had sent the whole request.")
        count = min(len(buffer), len(self._received))
        buffer[:count] = self._received[:count]
        del self._received[:count]
        return count

    def _start_response(self, status: str, headers: list[tuple[str, str]]) -> None:
        encoded = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]
        self._head = {"type": "http.response.start", "status": int(status[:3]), "headers": encoded}

    def _answer(self, application: Application) -> bytes:
        """Return what is left to send. A download is made in this one thread, whose connection its queries use."""
        pieces = application(self._environ | {"wsgi.input": io.BufferedReader(self)}, self._start_response)
        unsent = bytearray()
        try:
            for piece in pieces:
                if len(unsent) >= PIECE:
                    self._wait_for(self._stream(bytes(unsent)))
                    unsent.clear()
                    if self._cut_off:
                        break
                unsent += piece
        finally:
            if hasattr(pieces, "close"):
                pieces.close()
        return bytes(unsent)


def as_asgi(application: Application, threads: ThreadPoolExecutor) -> AsgiApplication:
    async def answer(scope: Message, receive: Receive, send: Send) -> None:
        await Exchange(scope, receive, send).run(application, threads)

    return answer
