"""What a site costs beyond one request: a first visit's bytes, open pages' CPU, and a worker's memory. Linux only."""

import asyncio
import re
import time
from pathlib import Path

from tests.benchmarks.processes import cpu_seconds
from tests.benchmarks.visitor import parsed

OPEN_PAGES = 1000
POLL_SECONDS = 2
SECONDS = 20


def peak_megabytes(site):
    """Of the web worker, which is the larger of granian's processes."""
    statuses = (Path(f"/proc/{pid}/status").read_text() for pid in site.running("granian"))
    return max(int(re.search(r"VmHWM:\s+(\d+)", status)[1]) for status in statuses) * 1024 / 1e6


def first_visit(person, path):
    page = person.get(path)
    addresses = {value for tag in parsed(page).find_all() for value in tag.attrs.values() if isinstance(value, str)}
    return page.size + sum(person.get(address).size for address in addresses if address.startswith("/static/"))


async def keep_polling(port, address, delay):
    await asyncio.sleep(delay)
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    for _ in range(SECONDS // POLL_SECONDS):
        writer.write(f"GET {address} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        assert b" 204 " in await reader.readuntil(b"\r\n\r\n")
        await asyncio.sleep(POLL_SECONDS)
    writer.close()


async def open_pages(port, addresses):
    delays = (POLL_SECONDS * number / OPEN_PAGES for number in range(OPEN_PAGES))
    await asyncio.gather(*(keep_polling(port, addresses[n % len(addresses)], delay) for n, delay in enumerate(delays)))


def report(site, fights):
    readers = [(person, fight) for fight in fights for person in (fight.gm, *fight.players.values())]
    print(f"\nA first visit: {max(first_visit(person, fight.page) for person, fight in readers) / 1000:.0f} KB at most")
    for form in ("json", "html", "bbcode", "markdown"):
        export = fights[-1].gm.get(f"{fights[-1].api}export/?as={form}")
        print(f"Export as {form}: {len(export.body) / 1e6:.1f} MB in {export.took / 1000:.1f} s")
    print(f"The web worker's peak memory: {peak_megabytes(site):.0f} MB")
    addresses = [parsed(person.get(fight.page)).select_one("[data-poll]")["data-poll"] for person, fight in readers]
    before, started = cpu_seconds(site), time.monotonic()
    asyncio.run(open_pages(site.port, addresses))
    share = (cpu_seconds(site) - before) / SECONDS
    print(f"{OPEN_PAGES:,} open pages: {share:.0%} of one core, all processes ({time.monotonic() - started:.0f} s)")
    print(f"Its peak memory with them open: {peak_megabytes(site):.0f} MB")
