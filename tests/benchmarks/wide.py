"""Every route and every write on a full site, slowest first: `uv run python -m tests.benchmarks.wide`.

It fails if a request is refused, or if a method of a route was not timed.
"""

import argparse
import json
import os
import random
import shutil
import sys
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path

import django

from tests.benchmarks.arena import in_shell, new_site
from tests.benchmarks.forum import DATABASE_OPTIONS, THREAD
from tests.benchmarks.spirit import running_spirit
from tests.benchmarks.visitor import median
from tests.config.conftest import Site

SETTINGS = {"TURNPOST_RATE_LIMITS": "off", "TURNPOST_ACCOUNT_MEGABYTES": "10000", "no_proxy": "127.0.0.1"}


def read_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="1 is 2,000 users and 200,000 steps")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the filled site; later runs use a copy of it")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="for the prose, enemies and rules")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", help="a pattern for the tours to run, such as grid|searches")
    parser.add_argument("--count", action="store_true", help="count queries and the database's work; no Spirit")
    parser.add_argument("--rows", type=int, default=25)
    return parser.parse_args()


def fill_once(folder, scale, seed):
    """What the tours need to know of the site in that folder."""
    if not (made := folder / "turnpost/made.json").exists():
        folder.mkdir(exist_ok=True)
        with new_site(folder) as site:
            made.write_text(json.dumps(in_shell(site, "tests.benchmarks.crowd", f"fill({scale}, {seed})")))
    return json.loads(made.read_text())


@contextmanager
def serving(site):
    """With a stand-in for Discord. This process opens the site's database too, to find what only an email tells."""
    os.environ.pop("DATABASE_URL", None)
    os.environ.update(site.environment, DJANGO_SETTINGS_MODULE="config.settings")
    django.setup()
    from django.conf import settings

    from tests.accounts.notices.discord import BOT_TOKEN, Channel
    from tests.combat.discord.players import KEY

    with Channel() as discord:
        threading.Thread(target=discord.serve_forever, daemon=True).start()
        bot = {"API": f"http://127.0.0.1:{discord.server_port}", "BOT_TOKEN": BOT_TOKEN}
        for name, value in (bot | {"PUBLIC_KEY": KEY.public_key().public_bytes_raw().hex()}).items():
            site.environment[f"TURNPOST_DISCORD_{name}"] = value
            setattr(settings, f"DISCORD_{name}", value)
        try:
            site.start()
            yield
        finally:
            site.kill()


def tour(site, made, asked):
    """The number of failures and gaps. The tours can be imported only once Django is set up."""
    from tests.benchmarks.tour import rounds
    from tests.benchmarks.tour.inside import Inside
    from tests.benchmarks.tour.world import World, census

    print(f"{census()}, {(site.data / 'turnpost.sqlite3').stat().st_size / 1e6:.0f} MB. Seed {asked.seed}.")
    random.seed(asked.seed)
    if asked.count:
        world = World(site.port, made, lambda _: Inside())
        failed = rounds.run_tours(world, asked.rounds, asked.only, lambda: None)
        rounds.report_counts(world, asked.rows)
    else:
        with running_spirit(site.data.parent, site.python(DATABASE_OPTIONS)) as spirit:
            # Spirit's page is timed between our requests, so that both meet the same machine.
            world, peer = World(site.port, made), []
            failed = rounds.run_tours(world, asked.rounds, asked.only, lambda: peer.append(spirit.get(THREAD).took))
        rounds.report_times(world, median(peer), asked.rows)
    return failed + (0 if asked.only else rounds.report_gaps(world))


def main():
    asked = read_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        made = fill_once(asked.keep or Path(scratch), asked.scale, asked.seed)
        site = Site(Path(scratch) / "turnpost", **SETTINGS)
        if asked.keep:
            shutil.copytree(asked.keep / "turnpost", site.data)
        with serving(site):
            sys.exit(tour(site, made, asked) > 0)


if __name__ == "__main__":
    main()
