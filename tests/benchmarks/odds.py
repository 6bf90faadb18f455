"""What the odds add to a turn page whose menu is new: `uv run python -m tests.benchmarks.odds`."""

import ast
import tempfile
import time
from pathlib import Path

from tests.benchmarks.arena import new_site, stage_fight

STEPS = 600


class Stopwatch:
    """Counts the time inside the functions that it wraps, once, however they call each other."""

    def __init__(self):
        self.seconds, self.running = 0.0, False

    def wrap(self, function):
        def timed(*arguments, **options):
            if self.running:
                return function(*arguments, **options)
            self.running, started = True, time.perf_counter()
            try:
                return function(*arguments, **options)
            finally:
                self.running, self.seconds = False, self.seconds + time.perf_counter() - started

        return timed


def measure():
    """Milliseconds for a page, and for its odds. This runs inside the site's own shell."""
    from django.contrib.auth.models import User
    from django.test import RequestFactory

    from combat.access import seat_at
    from combat.services.steps import Envelope, take_step
    from config.wsgi import application
    from rules.command.fight import card
    from rules.command.fight.menu import hints, moves
    from rules.common.intents import Adjust
    from rules.tactics import tactics_of

    watch = Stopwatch()
    for module, names in {
        hints: ["at_foes", "for_friends", "for_itself"],
        moves: ["Forecast", "dodge_chance", "depends_on_target"],
        card: ["dodge_chance"],
    }.items():
        for name in names:
            setattr(module, name, watch.wrap(getattr(module, name)))

    id, gm_keys, players = stage_fight(40)
    gm, pages, odds = User.objects.get(username="gm-40"), 0.0, 0.0
    for _ in range(STEPS):
        seat = seat_at(gm, id)
        game, actor = seat.encounter.game, seat.encounter.ledger.waiting[0].id
        request = RequestFactory().get(
            f"/e/{id}/",
            headers={
                "host": "localhost",
                "cookie": f"sessionid={players.get(actor, gm_keys)[0]}",
                "accept-encoding": "gzip",
            },
        )
        watch.seconds, started, statuses = 0.0, time.perf_counter(), []
        application(request.environ, lambda status, headers, seen=statuses: seen.append(status))
        pages, odds = pages + time.perf_counter() - started, odds + watch.seconds
        assert statuses == ["200 OK"]

        tactics = tactics_of(game)
        intent = tactics.next_step(seat.scene, actor, tactics.sensible_orders(seat.scene, actor), seat.viewer)
        if fallen := [one for one in seat.scene.state.present() if one.down]:
            full = game.fights.pools(seat.scene, fallen[0])[0].maximum
            intent = Adjust(targets=(fallen[0].id,), hp=full, reason="A second wind")
        take_step(seat, intent, Envelope())
    return 1000 * pages / STEPS, 1000 * odds / STEPS


def main():
    with tempfile.TemporaryDirectory() as scratch, new_site(Path(scratch)) as site:
        page, odds = ast.literal_eval(site.python("from tests.benchmarks.odds import measure; print(measure())"))
    print(f"Of a page's {page:.2f} ms the odds take {odds:.2f}, and so add {odds / (page - odds):.0%}.")


if __name__ == "__main__":
    main()
