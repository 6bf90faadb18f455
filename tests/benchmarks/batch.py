"""Times the GM's batch of a horde's turns, through the page and the API: python -m tests.benchmarks.batch"""

import argparse
import statistics
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from itertools import product
from pathlib import Path

from tests.benchmarks import batch_player
from tests.benchmarks.batch_player import LINE_UPS, WAYS
from tests.benchmarks.checkouts import HERE, add_beside_option, answering, python_of
from tests.config.conftest import Site

PLAY = f"import runpy; runpy.run_path({batch_player.__file__!r})['answer_requests']()"


@contextmanager
def player_in(checkout):
    """A new site of that checkout's, and the function that has it play a batch."""
    with tempfile.TemporaryDirectory() as folder:
        env = Site(Path(folder) / "turnpost", TURNPOST_RATE_LIMITS="off").environment
        migrate = [python_of(checkout), "manage.py", "migrate"]
        subprocess.run(migrate, check=True, stdout=subprocess.DEVNULL, cwd=checkout, env=env)
        with answering(checkout, "manage.py", "shell", "-v0", "-c", PLAY, env=env) as ask:
            yield ask


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_beside_option(parser)
    parser.add_argument("--batches", type=int, default=5, help="how many to time of each kind")
    options = parser.parse_args()
    with ExitStack() as stack:
        players = [stack.enter_context(player_in(each)) for each in (HERE, options.beside) if each]
        for line_up, way in product(LINE_UPS, WAYS):
            # The first warms up.
            _, *rounds = ([ask(line_up, way) for ask in players] for _ in range(options.batches + 1))
            here, *beside = (statistics.median(seconds for _, seconds in each) for each in zip(*rounds, strict=True))
            ratios = "".join(f"; beside it {other * 1000:.0f} ms, {other / here:.1f}×" for other in beside)
            print(f"{line_up}, {rounds[0][0][0]} turns, {way}: {here * 1000:.0f} ms of processor time{ratios}")


if __name__ == "__main__":
    main()
