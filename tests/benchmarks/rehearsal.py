"""Times 1,000 rehearsals of four characters against a boss and four minions: python -m tests.benchmarks.rehearsal"""

import argparse
import cProfile
import pstats
import time

from rules.common.state import Settings
from rules.registry import game_of
from rules.rehearsal.findings import findings_of
from rules.rehearsal.run import FIGHTS, Progress, Run
from rules.rehearsal.stage import Entrant, line_up, set_stage
from tests.benchmarks.checkouts import HERE, add_beside_option, answering

# The boss and the minion, from the ready-made enemies. A fight that can go either way runs longest.
ENEMIES = {"command-1.4": ("Admiral Undertow", "Bramble Hound"), "aimhack": ("Millstone Golem", "Ditch Newt")}
# An estimate from fewer fights is too rough to call one.
FIRST_ESTIMATE = 50
FIGHTS_A_TURN = 20
# Each checkout runs this with its own copy of this module, which knows where it keeps its rehearsals.
REHEARSER = """
import json, sys, time
from tests.benchmarks.rehearsal import Progress, Run, game_of, stage_for

game = game_of(sys.argv[1])
run = Run(game, stage_for(game), Progress(seed=1))
for line in sys.stdin:
    began = time.process_time()
    for _ in range(*json.loads(line)):
        run.play_next()
    tally = run.progress.tally
    print(json.dumps([time.process_time() - began, [tally.wins, tally.rounds, tally.falls, tally.spent]]), flush=True)
"""


def stage_for(game):
    books, beasts = game.books.examples(), {sheet.name: sheet for sheet in game.npcs.examples()}
    boss, minion = (beasts[name] for name in ENEMIES[game.id])
    party = [Entrant(books[place % len(books)], npc=False) for place in range(4)]
    return set_stage(game, line_up(game, Settings(), party, [Entrant(boss, True), Entrant(minion, True, 4)]))


def measure(ruleset):
    game, began = game_of(ruleset), time.process_time()
    run = Run(game, stage_for(game), Progress(seed=1))
    while run.play_next():
        if run.progress.played == FIRST_ESTIMATE:
            early, first = findings_of(run, 2).party, time.process_time() - began
    found, seconds = findings_of(run, 2), time.process_time() - began
    print(f"{game.name}: four characters against {' and four of '.join(ENEMIES[ruleset])}")
    print(f"  {FIRST_ESTIMATE} fights in {first:.2f} s of processor time: {early.chance:.0%} ± {early.margin:.0%}")
    print(f"  {found.fights:,} fights in {seconds:.2f} s: {found.party.chance:.1%} ± {found.party.margin:.1%}")
    print(f"  usually {found.length.rounds.usual} rounds; {found.stalemates} stalemates")


def compare(ruleset, checkout):
    arguments = "-c", REHEARSER, ruleset
    with answering(HERE, *arguments) as ours, answering(checkout, *arguments) as theirs:
        turns = [(ours(FIGHTS_A_TURN), theirs(FIGHTS_A_TURN)) for _ in range(FIGHTS // FIGHTS_A_TURN)]
    here, beside = (sum(seconds for seconds, _ in each) for each in zip(*turns, strict=True))
    results = "the same results" if all(one[1] == other[1] for one, other in turns) else "other results"
    print(f"{game_of(ruleset).name}: {FIGHTS:,} fights in {here:.2f} s of processor time")
    print(f"  beside it {beside:.2f} s, {beside / here:.2f}×, with {results}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ruleset", choices=ENEMIES, help="only this one")
    parser.add_argument("--profile", action="store_true", help="print where the time goes")
    add_beside_option(parser)
    options = parser.parse_args()
    for ruleset in [options.ruleset] if options.ruleset else ENEMIES:
        if options.beside:
            compare(ruleset, options.beside)
        elif options.profile:
            with cProfile.Profile() as profile:
                measure(ruleset)
            pstats.Stats(profile).strip_dirs().sort_stats("tottime").print_stats(30)
        else:
            measure(ruleset)


if __name__ == "__main__":
    main()
