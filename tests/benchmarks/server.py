"""A default `serve`: its restart, its memory after play, and a load test. `python -m tests.benchmarks.server`."""

import argparse
import json
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.benchmarks.players import play_together, seat_table
from tests.benchmarks.processes import cpu_seconds, megabytes, megabytes_of, wait_until_idle
from tests.benchmarks.visitor import Visitor, median, p95
from tests.config.conftest import Site, wait_until

TABLE = 5
TURNS = 60
# Each checkout's own `sign_in` knows where its modules are.
ENROL = """
import json
from django.contrib.auth.models import User
from django.db import transaction
from tests.benchmarks.arena import sign_in
with transaction.atomic():
    people = [User.objects.get(), *(User.objects.create_user(f"player{{n}}") for n in range({count}))]
    print(json.dumps([sign_in(user) for user in people]))
"""


def new_site(scratch, checkout, workers):
    """It keeps its compiled Python, as an installed site does."""
    settings = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(scratch / "compiled")}
    site = Site(Path(tempfile.mkdtemp(dir=scratch)), TURNPOST_RATE_LIMITS="off", **settings)
    site.serve_options = [f"--workers={workers}"] if workers else []
    if checkout:
        site.manage = [str(checkout / ".venv/bin/python"), str(checkout / "manage.py")]
    return site


def restart(site):
    """The CPU seconds of a start with nothing to upgrade, until every process is waiting for work."""
    site.start()
    site.process.terminate()
    wait_until(lambda: not site.living())
    site.start()
    wait_until_idle(site)
    return cpu_seconds(site)


def play_an_evening(table):
    """Turns, notices, a rehearsal, a status card and exports. Each person's connection may reach any web worker."""
    for _ in range(TURNS * 10):
        for player in table:
            player.look()
            player.act()
        if sum(len(player.times["turn"]) for player in table) >= TURNS:
            break
    else:
        raise AssertionError("The fight has stalled.")
    gm, api = table[0].visitor, table[0].api
    rehearsal = gm.call("POST", api + "rehearsals/", {"fights": 100}).data["id"]
    card = gm.call("POST", api + "cards/", {}).data["id"]
    for player in table:
        for path in ("/", "/notices/", f"/card/{card}.png", api + "export/", api + "export/?as=html"):
            player.visitor.get(path)
    wait_until(lambda: gm.call("GET", f"{api}rehearsals/{rehearsal}/").data["status"] == "done", 300)
    assert any(player.visitor.call("GET", "/api/notices/").data["results"] for player in table)


def time_pages_beside_long_requests(table):
    """They may share one web worker, and so one GIL."""
    gm, reader = table[:2]
    transcript = gm.visitor.call("GET", gm.api + "export/").data
    chores = {
        "nothing else": lambda: time.sleep(0.1),
        "exports": lambda: gm.visitor.get(gm.api + "export/?as=markdown"),
        "imports": lambda: gm.visitor.call("POST", "/api/transcripts/", transcript),
    }

    def read():
        return [reader.visitor.get(reader.address).took for _ in range(20)]

    for name, chore in chores.items():
        with ThreadPoolExecutor(1) as pool:
            reading = pool.submit(read)
            while not reading.done():
                chore()
        print(f"A page beside {name}: {median(reading.result()):.0f} ms, and at most {max(reading.result()):.0f}")


def load_test(site, players, seconds, pause):
    before, began = cpu_seconds(site), time.monotonic()
    times, errors = play_together(players, seconds, pause)
    took = time.monotonic() - began
    steps = times["step"] + times["turn"]
    cells = [
        f"{len(players)} in {len(players) // TABLE} fights",
        f"{len(steps) / took:.1f}",
        f"{len(times['turn'])}",
        *(f"{median(each):.0f}, {p95(each):.0f}" for each in (times["poll"], times["page"], steps)),
        f"{len(times['stale'])}",
        f"{len(errors)}",
        f"{(cpu_seconds(site) - before) / took:.0%}",
        f"{megabytes(site):.0f}",
    ]
    print(f"| {' | '.join(cells)} |", *errors[:3], sep="\n")


def measure(site, crowds, seconds, pause):
    site.run("adduser", "moderator", "--moderator", "--token")
    people = json.loads(site.python(ENROL.format(count=max([TABLE, *crowds]))))
    moderator, *visitors = (Visitor(site.port, *keys) for keys in people)
    cpu = restart(site)
    print(f"A restart: {cpu:.1f} s of CPU\nIdle: {megabytes(site):.0f} MB")
    players = seat_table(moderator, *visitors[:TABLE])
    play_an_evening(players)
    wait_until_idle(site)
    memory = megabytes(site)
    print(f"After play: {memory:.0f} MB. By the kernel's count:")
    for pid, command in site.living().items():
        print(f"{megabytes_of(pid):6.0f} MB  {command[-60:]}")
    if crowds:
        time_pages_beside_long_requests(players)
        print("| Players | Steps a second | Turns | Poll, ms: median, 95th | Page | Step ", end="")
        print("| Stale steps | Errors | Of one core | MB |\n" + "|---" * 10 + "|")
    for crowd in sorted(crowds):
        while len(players) + TABLE <= crowd:
            players += seat_table(moderator, *visitors[len(players) :][:TABLE])
        wait_until_idle(site)
        load_test(site, players, seconds, pause)
    assert "Traceback" not in site.log.read_text(), site.log.read_text()
    return cpu, memory


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="*", default=[200, 500], help="a load test for each number")
    parser.add_argument("--seconds", type=int, default=30, help="of each load test")
    parser.add_argument("--pause", type=int, default=6, help="seconds that a player takes over a step, from 2")
    parser.add_argument("--workers", type=int, help="web processes, if not serve's default")
    parser.add_argument("--beside", type=Path, help="another checkout, with its .venv, for restart and memory")
    asked = parser.parse_args()
    runs = [(None, asked.players), *([(asked.beside.resolve(), [])] if asked.beside else [])]
    figures = []
    with tempfile.TemporaryDirectory() as scratch:
        for checkout, crowds in runs:
            print(f"\n{checkout or 'This checkout'}")
            site = new_site(Path(scratch), checkout, asked.workers)
            try:
                figures.append(measure(site, crowds, asked.seconds, asked.pause))
            finally:
                site.kill()
    if asked.beside:
        cpu, memory = (ours / theirs for ours, theirs in zip(*figures, strict=True))
        print(f"\nBeside it, a restart takes {cpu:.2f} of the CPU, and play {memory:.2f} of the memory.")


if __name__ == "__main__":
    main()
