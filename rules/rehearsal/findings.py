"""What a rehearsal has found, for the GM to read."""

from collections.abc import Iterable

from msgspec import Struct

from rules.rehearsal.fight import MOST_FIGHT_STEPS, MOST_ROUNDS
from rules.rehearsal.hp_search import BATCH
from rules.rehearsal.run import Run
from rules.rehearsal.stage import pool_of, scaled, tunable
from rules.rehearsal.totals import Estimate, Tally, estimate
from rules.triggers.setting import label_of

# HP comes in whole points, so a suggestion counts as found if its interval comes this near to what was wanted.
NEAR = 0.05
CAVEAT = "Everyone follows plain standing orders. People plan together, improvise and run away, and orders do not."


class Spread(Struct):
    """One fight in ten is over by `short`, half by `usual` and nine in ten by `long`."""

    short: int
    usual: int
    long: int


class Length(Struct):
    """Of the fights that were decided. `shares` maps a number of rounds to the share that lasted so long."""

    rounds: Spread
    days: Spread
    days_a_round: int
    shares: dict[int, float]


class Fate(Struct):
    """`spent` is the mean of a fight, out of the `had` that it began with."""

    name: str
    knocked_out: float
    pool: str
    spent: float
    had: int


class EnemyHp(Struct):
    """`maximum` is the one that goes with the `suggested` HP."""

    name: str
    hp: int
    suggested: int
    id: str = ""
    maximum: int = 0


class Share(Struct):
    """The share of the fights in which a clock filled, or a trigger fired."""

    name: str
    share: float


class Suggestion(Struct):
    """`party` was measured at the suggested HP. Unless `found`, this is only the nearest of those tried."""

    wanted: float
    found: bool
    percent: int
    party: Estimate
    enemies: list[EnemyHp]


class Findings(Struct):
    """`party` is its chance to win. A stalemate is no win."""

    fights: int
    party: Estimate
    wins: int
    losses: int
    stalemates: int
    length: Length | None
    characters: list[Fate]
    unmodelled: list[str]
    suggestion: Suggestion | None
    clocks: list[Share] = []
    triggers: list[Share] = []


def findings_of(run: Run, days_a_round: int) -> Findings:
    """For a run that has played at least one fight."""
    tally, cast = run.progress.tally, run.scene.state.combatants
    fates = [
        Fate(
            cast[id].name,
            tally.falls.get(id, 0) / tally.fights,
            reserve.label,
            tally.spent[id] / tally.fights,
            reserve.value or 0,
        )
        for id, reserve in run.setup.reserves.items()
    ]
    notes = [*run.stage.notes, CAVEAT]
    notes += [
        f"{cast[id].name}: In {count} of the fights its orders were refused, which ended a turn early."
        for id, count in sorted(tally.balks.items())
    ]
    if tally.stalemates:
        notes.append(f"A fight is called a stalemate after {MOST_ROUNDS} rounds or {MOST_FIGHT_STEPS:,} steps.")
    return Findings(
        fights=tally.fights,
        party=estimate(tally.wins, tally.fights),
        wins=tally.wins,
        losses=tally.fights - tally.wins - tally.stalemates,
        stalemates=tally.stalemates,
        length=length_of(tally, days_a_round),
        characters=fates,
        unmodelled=notes,
        suggestion=suggestion_of(run),
        clocks=shares_of(run.scene.state.clocks, tally.filled, tally.fights),
        triggers=shares_of((label_of(run.scene, each) for each in run.scene.state.triggers), tally.fired, tally.fights),
    )


def shares_of(staged: Iterable[str], counts: dict[str, int], fights: int) -> list[Share]:
    """Those that were staged come first, and then those that came in play."""
    return [Share(name, counts.get(name, 0) / fights) for name in dict.fromkeys((*staged, *counts))]


def length_of(tally: Tally, days_a_round: int) -> Length | None:
    if not tally.rounds:
        return None
    marks = [tally.rounds_at(share) for share in (0.1, 0.5, 0.9)]
    decided = tally.fights - tally.stalemates
    shares = {each: tally.rounds.get(each, 0) / decided for each in range(min(tally.rounds), max(tally.rounds) + 1)}
    return Length(Spread(*marks), Spread(*(mark * days_a_round for mark in marks)), days_a_round, shares)


def suggestion_of(run: Run) -> Suggestion | None:
    search = run.progress.search
    if not (search and search.proof and search.proof.fights >= BATCH):
        return None
    percent, party = search.proof.percent, search.proof.estimate
    pools = ((one, pool_of(run.game, run.scene, one, "hp")) for one in tunable(run.game, run.scene, run.stage.party))
    enemies = [
        EnemyHp(one.name, hp.value or 0, scaled(hp.value, percent), one.id, scaled(hp.maximum, percent))
        for one, hp in pools
    ]
    return Suggestion(search.wanted, party.low - NEAR <= search.wanted <= party.high + NEAR, percent, party, enemies)
