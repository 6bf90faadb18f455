"""Turnpost beside the Spirit forum, in turns, in one run: `uv run python -m tests.benchmarks.forum`."""

import argparse
import random
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

from tests.benchmarks import load
from tests.benchmarks.arena import Fight, ending_form, in_shell, new_site
from tests.benchmarks.checkouts import add_beside_option
from tests.benchmarks.spirit import running_spirit
from tests.benchmarks.visitor import median, p95, parsed, story

THREAD = "/topic/1/read/?page=25"
PEERS = {"end a turn": "reply", "end a turn and page": "reply and page", "end a turn and page, live": "reply and page"}
DATABASE_OPTIONS = "from django.conf import settings; print(settings.DATABASES['default']['OPTIONS'])"


def visit_forum(spirit, times):
    times["thread page"].append(spirit.get(THREAD).took)
    reply = spirit.submit("/comment/1/publish/", {"comment": story()}).took
    times["reply"].append(reply)
    # A full page, as Turnpost's always is, and without the redirect by which Spirit finds the new post.
    times["reply and page"].append(reply + spirit.get(THREAD).took)


def play_turn(fight, times, is_live):
    """Each page is timed on its reader's first view since the last step, and again on a reload.

    With scripts on, the page `is_live`: it sends the turn's end and gets its new parts in one request.
    """
    actor, person = fight.next_up()
    role = "GM" if person is fight.gm else "player"
    times[f"{role}'s page"].append(person.get(fight.page).took)
    times[f"{role}'s page, reloaded"].append(person.get(fight.page).took)
    times["first page of the log"].append(person.get(fight.page + "?after=0").took)
    for kinds in (["settle"], ["command", "strike"], ["raid", "guard"]):
        if not fight.take(person, actor, kinds):
            return
        page = person.get(f"{fight.page}?as={actor}")
        times[f"{role}'s page"].append(page.took)
    form = ending_form(parsed(page), story())
    # Spirit's reply comes straight after its page. Ours must too: parsing leaves the processor's caches cold.
    person.get(fight.page)
    if is_live:
        times["end a turn and page, live"].append(person.submit(fight.page, form, (200,), {"HX-Request": "true"}).took)
    else:
        write = person.submit(fight.page, form).took
        times["end a turn"].append(write)
        times["end a turn and page"].append(write + person.get(fight.page).took)


def report(forum, fights):
    print("| Work | Median ms | 95th ms | Spirit's median over ours | At the 95th |\n|---|---|---|---|---|")
    for name, times in forum.items():
        print(f"| Spirit: {name} | {median(times):.1f} | {p95(times):.1f} | | |")
    for label, rows in fights.items():
        for name, times in sorted(rows.items()):
            peer = forum[PEERS.get(name, "thread page")]
            ratios = f"{median(peer) / median(times):.1f}× | {p95(peer) / p95(times):.1f}×"
            print(f"| {label}: {name} | {median(times):.1f} | {p95(times):.1f} | {ratios} |")


def open_fights(site, lengths, label=""):
    staged = {posts: in_shell(site, "tests.benchmarks.arena", f"stage_fight({posts})") for posts in lengths}
    site.start()
    return {f"{label}{posts:,} posts": Fight(site, *keys) for posts, keys in staged.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=300)
    parser.add_argument("--posts", type=int, nargs="+", default=[500, 5000])
    parser.add_argument("--no-load", action="store_true", help="leave out polling, page weight and memory")
    add_beside_option(parser)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        site = stack.enter_context(new_site(Path(scratch)))
        own = open_fights(site, asked.posts)
        fights = dict(own)
        if asked.beside:
            other = stack.enter_context(new_site(Path(tempfile.mkdtemp(dir=scratch)), asked.beside))
            fights |= open_fights(other, asked.posts[:1], f"{asked.beside.name}, ")
        with running_spirit(Path(scratch), site.python(DATABASE_OPTIONS)) as spirit:
            for turns in (16, asked.turns):  # the first lot warms the sites up
                forum, ours = defaultdict(list), {label: defaultdict(list) for label in fights}
                for _ in range(turns):
                    visit_forum(spirit, forum)
                    is_live = random.random() < 0.5
                    for label, fight in fights.items():
                        play_turn(fight, ours[label], is_live)
        report(forum, ours)
        if not asked.no_load:
            load.report(site, list(own.values()))


if __name__ == "__main__":
    main()
