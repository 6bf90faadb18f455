"""Times 1,000 rehearsals of four characters against a boss and four minions: python -m tests.benchmarks.rehearsal"""

import argparse
import cProfile
import pstats
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from rules.common.state import Settings
from rules.registry import game_of
from rules.rehearsal.run import Progress, Run
from rules.rehearsal.stage import Entrant, line_up, set_stage
from tests.benchmarks.arena import new_site
from tests.benchmarks.checkouts import add_beside_option
from tests.benchmarks.processes import cpu_seconds, megabytes, wait_until_idle
from tests.benchmarks.visitor import Visitor, median

# The boss and the minion, from the ready-made enemies. A fight that can go either way runs longest.
ENEMIES = {"command-1.4": ("Admiral Undertow", "Bramble Hound"), "aimhack": ("Millstone Golem", "Ditch Newt")}
COUNTS = (1, 4)
PARTY_SIZE = 4
# As often as its page asks. That is too coarse to time it by, so the end is read from the worker's own record.
SECONDS_A_LOOK = 0.7
LATEST_END = """from django_tasks_db.models import DBTaskResult
print(DBTaskResult.objects.filter(queue_name="rehearsals").latest("finished_at").finished_at.timestamp())"""


def stage_for(game):
    books, beasts = game.books.examples(), {sheet.name: sheet for sheet in game.npcs.examples()}
    party = [Entrant(books[place % len(books)], npc=False) for place in range(PARTY_SIZE)]
    enemies = [Entrant(beasts[name], True, count) for name, count in zip(ENEMIES[game.id], COUNTS, strict=True)]
    return set_stage(game, line_up(game, Settings(), party, enemies))


def profile(ruleset):
    game = game_of(ruleset)
    run = Run(game, stage_for(game), Progress(seed=1))
    with cProfile.Profile() as found:
        while run.play_next():
            pass
    pstats.Stats(found).strip_dirs().sort_stats("tottime").print_stats(30)


class Gm:
    """One who rehearses through the API of a default `serve`."""

    def __init__(self, site):
        token = site.run("adduser", "gm", "--moderator", "--token").split()[-1]
        site.start()
        self.site, self.visitor = site, Visitor(site.port, token=token)

    def rehearse(self, ruleset, at_each_look=lambda: None):
        """The seconds until it is done, those of the processor, and the results."""
        call = self.visitor.call
        api = f"/api/encounters/{call('POST', '/api/encounters/', {'title': 'Soon', 'ruleset': ruleset}).data['id']}/"
        offered = call("GET", api + "rehearsal-candidates/").data
        ids = {each["name"]: each["id"] for each in offered["enemies"]}
        brief = {
            "party": [offered["party"][place % len(offered["party"])]["id"] for place in range(PARTY_SIZE)],
            "enemies": [{"enemy": ids[name], "count": n} for name, n in zip(ENEMIES[ruleset], COUNTS, strict=True)],
            "seed": 1,
        }
        wait_until_idle(self.site)
        before, began = cpu_seconds(self.site), time.time()
        seen = call("POST", api + "rehearsals/", brief).data
        while not seen["finished"]:
            time.sleep(SECONDS_A_LOOK)
            seen = call("GET", f"{api}rehearsals/{seen['id']}/").data
            at_each_look()
        assert seen["status"] == "done", seen["status"]
        wait_until_idle(self.site)
        cpu, found = cpu_seconds(self.site) - before, seen["findings"]
        return float(self.site.python(LATEST_END)) - began, cpu, (found["wins"], found["length"]["shares"])

    def most_megabytes(self, ruleset):
        """In a rehearsal of its own, since reading them takes a core from it."""
        readings = []
        self.rehearse(ruleset, lambda: readings.append(megabytes(self.site)))
        return max(readings)


def measure(ruleset, gms, rounds):
    results = [[gm.rehearse(ruleset) for gm in gms] for _ in range(rounds)]
    (took, cpu), *others = ([median([row[n] for row in each]) for n in range(2)] for each in zip(*results, strict=True))
    memory = gms[0].most_megabytes(ruleset)
    print(f"{game_of(ruleset).name}: {took:.2f} s, {cpu:.1f} s of processor time, {memory:.0f} MB meanwhile")
    for their_took, their_cpu in others:
        same = "the same" if all(ours[-1] == theirs[-1] for ours, theirs in results) else "other"
        ratios = f"{their_took / took:.2f}× the wait and {their_cpu / cpu:.2f}× the processor time"
        print(f"  beside it {their_took:.2f} s: {ratios}, with {same} results")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ruleset", choices=ENEMIES, help="only this one")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--profile", action="store_true", help="print where the time goes")
    add_beside_option(parser)
    options = parser.parse_args()
    rulesets = [options.ruleset] if options.ruleset else ENEMIES
    if options.profile:
        for ruleset in rulesets:
            profile(ruleset)
        return
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        checkouts = [None, options.beside] if options.beside else [None]
        gms = [Gm(stack.enter_context(new_site(Path(tempfile.mkdtemp(dir=scratch)), each))) for each in checkouts]
        for ruleset in rulesets:
            measure(ruleset, gms, options.rounds)


if __name__ == "__main__":
    main()
