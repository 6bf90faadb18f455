"""`uv run python tests/benchmarks/horde.py`: what a fight of 50 against 50 costs, beside one of 4 against 4.

It plays through the API alone, on SQLite, with Django's test client. So it also measures another checkout, when it is
run from that one's folder. Times are the processor's.
"""

import gc
import os
import sys
import time
import tracemalloc
import uuid
from statistics import median

import django
from django.db import connection
from django.test.utils import setup_test_environment

BATCHES = 20
REPEATS = 5
SINGLE_STEPS = 400
ENEMIES = ("Hollow Duellist", "Toll Toad", "Bramble Hound", "Belfry Golem")


def timed(call):
    began = time.process_time()
    result = call()
    return result, (time.process_time() - began) * 1000


def disk():
    """Every page in use, of tables and indexes alike."""
    with connection.cursor() as cursor:
        pages, free, size = (
            cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "freelist_count", "page_size")
        )
    return (pages - free) * size


class Fight:
    """Two like sides that act in any order, with so much HP that nobody falls."""

    def __init__(self, gm, size):
        self.gm, self.path = gm, "/api/encounters/"
        opening = {"title": f"{size} combatants", "ruleset": "command-1.4", "settings": {"order": "free"}}
        self.id = self.call("post", "", opening)["id"]
        self.path += f"{self.id}/"
        from rules.registry import game_of
        from rules.storage import plain

        sheets = {sheet.name: plain(sheet) for sheet in game_of("command-1.4").npcs.examples()}
        for side in ("heroes", "foes"):
            for place, name in enumerate(ENEMIES):
                count = len(range(place, size // 2, len(ENEMIES)))
                self.call("post", "combatants/", {"sheet": sheets[name] | {"hp": 999}, "side": side, "count": count})
        self.call("post", "steps/", {"do": "start_fight"})

    def call(self, method, path, body=None):
        options = {"content_type": "application/json", "headers": {"Idempotency-Key": uuid.uuid4().hex}}
        answer = getattr(self.gm, method)(self.path + path, body, **options)
        assert answer.status_code < 300, answer.content
        return answer.json()

    def steps(self):
        from combat.models import Step

        return Step.objects.filter(encounter=self.id).count()

    def batch(self):
        """Its milliseconds for each turn."""
        body = self.call("get", "batch/")
        return timed(lambda: self.call("post", "batch/", body))[1] / sum(len(each["actors"]) for each in body["turns"])

    def turns(self):
        """Endless steps, each sent by itself: the milliseconds of each."""
        while True:
            cast = self.call("get", "")["combatants"]
            for turn in self.call("get", "batch/")["turns"]:
                for actor in turn["actors"]:
                    place = next(place for place, one in enumerate(cast) if one["id"] == actor)
                    foe = cast[(place + len(cast) // 2) % len(cast)]["id"]
                    for step in ({"do": "settle"}, {"do": "strike", "targets": [foe]}, {"do": "end_turn"}):
                        answer, took = timed(lambda step=step | {"actor": actor}: self.send(step))
                        if answer.status_code == 201:
                            yield took

    def send(self, step):
        headers = {"Idempotency-Key": uuid.uuid4().hex}
        return self.gm.post(self.path + "steps/", step, content_type="application/json", headers=headers)

    def view(self):
        answer = self.gm.get(f"/e/{self.id}/")
        assert answer.status_code == 200
        return len(answer.content)


def per_step(fight, play):
    """What `play` returns, and the bytes of disk for each step that it took."""
    size, steps = disk(), fight.steps()
    result = play()
    return result, (disk() - size) / (fight.steps() - steps)


def peak_megabytes(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def forget_drawings():
    for each in gc.get_objects():
        if type(each).__name__ == "SizedCache":
            each.clear()
    gc.collect()


def first_view(fight):
    fight.view()  # compiles the templates
    return median(forget_drawings() or timed(fight.view)[1] for _ in range(REPEATS))


def measure(gm, size):
    by_hand, in_batches = Fight(gm, size), Fight(gm, size)
    turns = by_hand.turns()
    writes, alone = per_step(by_hand, lambda: [next(turns) for _ in range(SINGLE_STEPS)])
    batches, together = per_step(in_batches, lambda: [in_batches.batch() for _ in range(BATCHES)])
    return {
        "Disk for a step that is sent alone, bytes": alone,
        "Disk for a step of a batch, bytes": together,
        "A step's write, ms": median(writes),
        "A batch, ms for each turn": median(batches),
        f"First view after {SINGLE_STEPS} steps sent alone, ms": first_view(by_hand),
        f"First view after {BATCHES} batches, ms": first_view(in_batches),
        "Its peak of memory, MB": forget_drawings() or peak_megabytes(in_batches.view),
        "Its page, KB": in_batches.view() / 1024,
        "A page of the API's log, ms": median(
            timed(lambda: in_batches.call("get", "steps/"))[1] for _ in range(REPEATS)
        ),
    }


def sign_in():
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.test import Client

    call_command("migrate", verbosity=0)
    call_command("createcachetable", verbosity=0)
    gm = Client()
    gm.force_login(User.objects.create_user("gm"))
    return gm


def set_up():
    sys.path[0] = os.getcwd()  # noqa: PTH109
    os.environ.pop("DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a throwaway data folder
    django.setup()
    setup_test_environment()


def main():
    set_up()
    gm = sign_in()
    small, large = measure(gm, 8), measure(gm, 100)
    print("| | 8 combatants | 100 combatants | Ratio |\n|---|---|---|---|")
    for name in small:
        print(f"| {name} | {small[name]:,.1f} | {large[name]:,.1f} | {large[name] / small[name]:.1f} |")


if __name__ == "__main__":
    main()
