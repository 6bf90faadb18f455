"""`uv run python -m tests.benchmarks.transcript` exports and imports two long transcripts through a real server.

For each request it prints the time, the processor time and the peak memory of the process that answered. While an
import runs, someone posts in another encounter, and the longest that a post took is printed too. It needs Linux.
"""

import argparse
import json
import os
import re
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from rules.registry import game_of
from rules.storage import plain
from tests.benchmarks.arena import in_shell, new_site, sign_in
from tests.benchmarks.visitor import Visitor, story

RULESET = "command-1.4"
FORMS = ("json", "html", "bbcode", "markdown")


def enrol():
    from django.contrib.auth.models import User

    return sign_in(User.objects.create_user("gm"))


def open_encounter(gm, title):
    return f"/api/encounters/{gm.call('POST', '/api/encounters/', {'title': title, 'ruleset': RULESET}).data['id']}/"


def play_horde(gm, batches):
    """Fifty against fifty. All are healed after each round, so that every batch has fifty turns or more."""
    path, ids = open_encounter(gm, "The horde"), []
    sheet = plain(next(each for each in game_of(RULESET).npcs.examples() if each.name == "Hollow Duellist"))
    for side in ("heroes", "foes") * 5:
        ids += gm.call("POST", path + "combatants/", {"sheet": sheet, "side": side, "count": 10}).data["ids"]
    heal = {"do": "adjust", "targets": ids, "hp": gm.call("GET", path).data["combatants"][0]["maximums"]["hp"]}
    gm.call("POST", path + "steps/", {"do": "start_fight"})
    for _ in range(batches):
        gm.call("POST", path + "batch/", gm.call("GET", path + "batch/").data | {"text": story(300)})
        gm.call("POST", path + "steps/", heal | {"reason": "A second wind"})
    return path


def write_story(horde, file, posts):
    """A players' transcript in which each post is one of the horde's turns, with 1,500 characters of prose."""
    transcript = json.loads(horde.read_bytes())
    turns = [step for post in transcript["posts"] for step in post["steps"] if step.get("source")]
    steps = (turns[n % len(turns)] | {"seq": n + 1, "text": story(), "markup": "markdown"} for n in range(posts))
    file.write_text(json.dumps(transcript | {"posts": [{"steps": [step]} for step in steps]}), encoding="utf-8")


def processor_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(pid, name):
    return int(re.search(rf"{name}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


class Meter:
    def __init__(self, site, keys):
        self.site, self.keys, self.gm = site, keys, Visitor(site.port, *keys)
        self.headers = {"Authorization": self.gm.headers["Authorization"], "Content-Type": "application/json"}
        self.elsewhere = open_encounter(self.gm, "Elsewhere")
        print(f"{'':44}{'file':>10}{'time':>9}{'CPU':>9}{'memory before':>15}{'peak':>9}")

    @contextmanager
    def measuring(self, name, file):
        before = {pid: (processor_seconds(pid), megabytes(pid, "VmRSS")) for pid in self.site.living()}
        for pid in before:
            Path(f"/proc/{pid}/clear_refs").write_text("5")  # starts its peak afresh
        began = time.perf_counter()
        yield
        took = time.perf_counter() - began
        spent, pid = max((processor_seconds(pid) - before[pid][0], pid) for pid in before.keys() & self.site.living())
        size, held, peak = file.stat().st_size / 2**20, before[pid][1], megabytes(pid, "VmHWM")
        print(f"{name:44}{size:7.1f} MB{took:7.1f} s{spent:7.1f} s{held:12.0f} MB{peak:6.0f} MB", flush=True)

    def download(self, name, path, file):
        with self.measuring(name, file):
            file.write_bytes(self.gm.get(path).body)

    def upload(self, name, file):
        waits, done = [], threading.Event()

        def keep_posting():
            poster = Visitor(self.site.port, *self.keys)
            while not done.wait(0.25):
                waits.append(poster.call("POST", self.elsewhere + "steps/", {"do": "post", "text": "Meanwhile."}).took)

        poster = threading.Thread(target=keep_posting, daemon=True)
        with self.measuring(name, file), file.open("rb") as body:
            poster.start()
            answer = self.site.request("POST", "/api/transcripts/", data=body, headers=self.headers)
            done.set()
        poster.join()
        assert answer.status_code == 201, answer.text
        print(f"    the slowest of {len(waits)} posts made meanwhile took {max(waits, default=0):.0f} ms")
        return f"/api/encounters/{answer.json()['id']}/"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batches", type=int, default=41)
    parser.add_argument("--posts", type=int, default=5_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, new_site(Path(folder)) as site:
        keys, file = in_shell(site, "tests.benchmarks.transcript", "enrol()"), Path(folder, "transcript")
        site.start()
        horde = play_horde(Visitor(site.port, *keys), options.batches)
        site.kill()  # so that what play has left in memory hides nothing
        site.start()
        meter, name = Meter(site, keys), f"{options.batches} batches"
        meter.download(f"{name}: export JSON with the secrets", horde + "export/?secrets=true", file)
        meter.upload(f"{name}: import that", file)
        meter.download(f"{name}: export HTML", horde + "export/?as=html", file)
        meter.download(f"{name}: the GM's own data", "/api/me/data/", file)
        meter.download(f"{name}: export JSON for players", horde + "export/", file)
        write_story(file, file, options.posts)
        long = meter.upload(f"{options.posts:,} posts: import", file)
        for form in FORMS:
            meter.download(f"{options.posts:,} posts: export {form}", f"{long}export/?as={form}", file)


if __name__ == "__main__":
    main()
