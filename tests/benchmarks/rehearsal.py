"""Times 1,000 rehearsals of four characters against a boss and four minions: python -m tests.benchmarks.rehearsal"""

import argparse
import cProfile
import pstats
import time

from rules.common.state import Settings
from rules.registry import game_of
from rules.rehearsal.findings import findings_of
from rules.rehearsal.run import Progress, Run
from rules.rehearsal.stage import Entrant, line_up, set_stage

# The boss and the minion, from the ready-made enemies. A fight that can go either way runs longest.
ENEMIES = {"command-1.4": ("Admiral Undertow", "Bramble Hound"), "aimhack": ("Millstone Golem", "Ditch Newt")}
# An estimate from fewer fights is too rough to call one.
FIRST_ESTIMATE = 50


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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ruleset", choices=ENEMIES, help="only this one")
    parser.add_argument("--profile", action="store_true", help="print where the time goes")
    options = parser.parse_args()
    for ruleset in [options.ruleset] if options.ruleset else ENEMIES:
        if options.profile:
            with cProfile.Profile() as profile:
                measure(ruleset)
            pstats.Stats(profile).strip_dirs().sort_stats("tottime").print_stats(30)
        else:
            measure(ruleset)


if __name__ == "__main__":
    main()
