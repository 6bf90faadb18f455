"""Running every tour, and reporting what they timed and what they did not."""

import re
import traceback

from tests.benchmarks.tour import accounts, coverage, discord, encounters, posts, reads, sheets, turns
from tests.benchmarks.visitor import median

# Not ordinary: each is as long as a whole log or account, opens or draws a picture, or hashes a password on purpose.
HEAVY = {
    "GET": ("/export/", "/data/", ".png"),
    "POST": ("/api/transcripts/", "/portrait/", "/pictures/", "/accounts/"),
    "PUT": ("/portrait/", "/logo/"),
}


def tours(world):
    """Each with its label and arguments. One whose name starts with `time_fight_` is run in each encounter."""
    for module in (reads, posts, turns, encounters, sheets, accounts, discord):
        for name, tour in list(vars(module).items()):
            if name.startswith("time_fight_"):
                for label, fight in world.fights.items():
                    if module is not turns or fight.game.fights.has_turns:
                        yield tour, label, (world, fight)
            elif name.startswith("time_"):
                yield tour, "", (world,)


def run_tours(world, rounds, only, between):
    """The number of tours that failed. `between` is called after each."""
    failed = set()
    for _ in range(rounds):
        for tour, label, arguments in tours(world):
            world.label = label
            if re.search(only, f"{tour.__name__} {label}") and (tour, label) not in failed:
                try:
                    tour(*arguments)
                except Exception:
                    print(f"{tour.__name__} failed. {label}\n{traceback.format_exc(limit=3)}")
                    failed.add((tour, label))
                between()
    return len(failed)


def is_heavy(request):
    return request.route == "/import/" or any(part in request.route for part in HEAVY.get(request.method, ()))


def print_table(headings, rows):
    print(f"\n| Request | {' | '.join(headings)} |\n|---|{'---|' * len(headings)}")
    for figures, (method, route, about) in rows:
        name = f"{method} {coverage.short(route)} ({about})"
        print(f"| {name} | {' | '.join(f'{figure:,.0f}' for figure in figures)} |")


def report_times(world, peer, most):
    times = {request: [took for took, *_ in answers] for request, answers in world.answers.items()}
    rows = sorted((((median(took), took[0]), request) for request, took in times.items()), reverse=True)
    ordinary = [row for row in rows if not is_heavy(row[1])]
    medians = [figures[0] for figures, _ in ordinary]
    slower = sum(took > peer for took in medians)
    print(f"Spirit's thread page: {peer:.1f} ms. Of {len(medians)} ordinary requests, {slower} are slower.")
    print(f"The middle one takes {median(medians):.1f} ms.")
    print_table(["Median ms", "First time, ms"], ordinary[:most])
    print_table(["Median ms", "First time, ms"], [row for row in rows if is_heavy(row[1])][:most])


def report_counts(world, most):
    rows = [([*map(median, zip(*answers, strict=True))][1:], request) for request, answers in world.answers.items()]
    for column in range(3):
        worst = sorted(rows, key=lambda row: -row[0][column])[:most]
        print_table(["CPU ms", "Queries", "SQLite's instructions"], worst)
    print("\nTables that are read from end to end:\n")
    for scan, requests in sorted(world.scans.items()):
        names = sorted(f"{method} {coverage.short(route)}" for method, route in requests)
        print(f"- {scan}, by {len(names)}: {', '.join(names[:6])}")


def report_gaps(world):
    """The number of requests that were not timed and have no excuse."""
    every, timed = coverage.requests(), {request[:2] for request in world.answers}
    missed = [(method, route, coverage.excuse_for(route)) for method, route in every if (method, route) not in timed]
    print(f"\nTimed {len(every) - len(missed)} of {len(every)} methods of routes. Not timed:\n")
    for method, route, excuse in missed:
        print(f"- {method} {coverage.short(route)}: {excuse or 'NO TOUR REACHES IT'}")
    return sum(not excuse for _, _, excuse in missed)
