"""Where the marks of each chart go. Places are percentages, so that a chart stretches and its text does not."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from characters.charts import draw_chart
from combat.analysis.fairness import Sample
from combat.analysis.recap import Point, Recap
from rules.common.lines import percent
from rules.forms import Bar, Chart
from rules.rehearsal.findings import Findings
from rules.rehearsal.totals import Estimate

MOST_LABELS = 12
PIN_ROOM = 11
# The style sheet has this many pairs of colour and dash.
STROKES = 4


def across(post: int, posts: int) -> float:
    return round(100 * (post - 1) / max(posts - 1, 1), 1)


def path_of(points: Sequence[Point], posts: int) -> str:
    """It starts with a dot, so that a single reading shows."""
    places = [f"{across(point.post, posts):g} {100 - point.fill}" for point in points]
    return f"M{places[0]}L{' '.join(places)}" if places else ""


def spell_points(points: Sequence[Point], unit: str) -> str:
    """Only the readings that differ from the one before."""
    runs = groupby(points, key=lambda point: point.band or f"{point.fill if point.hp is None else point.hp}{unit}")
    return ", ".join(f"{reading} at post {next(run).post}" for reading, run in runs)


def plot_recap(recap: Recap, rank: Callable[[str], int]) -> dict[str, Any]:
    strokes = {side.side: rank(side.side) % STROKES for side in recap.sides}
    turns = [
        (across(post, recap.posts), post, " ".join(turn.text for turn in turns))
        for post, turns in groupby(recap.turning_points, key=lambda turn: turn.post)
    ]
    return {
        "scored": bool(recap.sides) or any(part.taken or part.healing for part in recap.combatants),
        "sides": [
            (side, strokes[side.side], path_of(side.hp, recap.posts), spell_points(side.hp, "%"))
            for side in recap.sides
        ],
        "parts": [
            (part, strokes.get(part.side, 0), path_of(part.hp, recap.posts), spell_points(part.hp, " HP"))
            for part in recap.combatants
        ],
        "turns": [(f"{x:g}", post, text) for x, post, text in turns],
        "pins": pins_at([x for x, _, _ in turns]),
    }


def pins_at(places: list[float]) -> list[tuple[str, str]]:
    """Each turning point's number. Those that would overlap on a phone share a label, such as 2–4."""
    runs: list[list[int]] = []
    for index, x in enumerate(places):
        if runs and x - places[runs[-1][0]] < PIN_ROOM:
            runs[-1].append(index)
        else:
            runs.append([index])
    return [(f"{places[run[0]]:g}", f"{run[0] + 1}–{run[-1] + 1}" if len(run) > 1 else str(run[0] + 1)) for run in runs]


def plot_falls(sample: Sample) -> list[dict[str, Any]]:
    """A bar for each face, and a mark at the height that it was due."""
    step = 100 / len(sample.falls)
    scale = 96 / max(max(fall.count, fall.due) for fall in sample.falls)
    every = 1 if len(sample.falls) <= MOST_LABELS else 2 if sample.falls[0].faces == "1" else 5
    return [
        {
            "fall": fall,
            "bar": f"M{step * (place + 0.12):.1f} 100v{-fall.count * scale:.1f}h{step * 0.76:.1f}V100z",
            "due": f"M{step * place:.1f} {100 - fall.due * scale:.1f}h{step:.1f}",
            "middle": f"{step * (place + 0.5):.1f}" if place % every == every // 2 else "",
        }
        for place, fall in enumerate(sample.falls)
    ]


def plot_estimate(estimate: Estimate) -> dict[str, str]:
    return {
        "chance": percent(estimate.chance),
        "margin": f"{100 * estimate.margin:.1f}",
        "fill": f"{100 * estimate.chance:.1f}",
        "low": f"{100 * estimate.low:.1f}",
        "high": f"{100 * estimate.high:.1f}",
        "width": f"{100 * (estimate.high - estimate.low):.1f}",
    }


def plot_findings(found: Findings) -> dict[str, Any]:
    bars = tuple(Bar(str(rounds), share) for rounds, share in found.length.shares.items()) if found.length else ()
    return {
        "outlook": plot_estimate(found.party),
        "suggested": found.suggestion and plot_estimate(found.suggestion.party),
        "rounds": draw_chart(Chart("Rounds until it is decided", bars)),
        "fates": [(fate, percent(fate.knocked_out)) for fate in found.characters],
        "clocks": [(each.name, percent(each.share)) for each in found.clocks],
        "triggers": [(each.name, percent(each.share)) for each in found.triggers],
    }
