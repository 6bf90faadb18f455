"""Times the GM's batch of a horde's turns, through the page and the API: python -m tests.benchmarks.batch"""

import argparse
import json
import statistics
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from itertools import product
from pathlib import Path

from tests.benchmarks import batch_player
from tests.benchmarks.batch_player import LINE_UPS, WAYS
from tests.benchmarks.checkouts import HERE, add_beside_option, python_of
from tests.config.conftest import Site

PLAY = f"import runpy; runpy.run_path({batch_player.__file__!r})['answer_requests']()"


@contextmanager
def player_in(checkout):
    """A process with a new site of that checkout's, and the function that asks it a question."""
    with tempfile.TemporaryDirectory() as folder:
        environment = Site(Path(folder) / "turnpost", TURNPOST_RATE_LIMITS="off").environment
        manage, where = [python_of(checkout), "manage.py"], {"cwd": checkout, "env": environment, "text": True}
        subprocess.run([*manage, "migrate"], check=True, stdout=subprocess.DEVNULL, **where)
        shell = [*manage, "shell", "-v0", "-c", PLAY]
        with subprocess.Popen(shell, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **where) as process:

            def ask(*request):
                print(json.dumps(request), file=process.stdin, flush=True)
                return json.loads(process.stdout.readline())

            yield ask


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_beside_option(parser)
    parser.add_argument("--batches", type=int, default=7, help="how many to time of each kind")
    options = parser.parse_args()
    with ExitStack() as stack:
        players = [stack.enter_context(player_in(each)) for each in (HERE, options.beside) if each]
        for line_up, way in product(LINE_UPS, WAYS):
            # The checkouts take turns, so that a change in the machine's load falls on both. The first warms up.
            _, *rounds = ([ask(line_up, way) for ask in players] for _ in range(options.batches + 1))
            here, *beside = (statistics.median(seconds for _, seconds in each) for each in zip(*rounds, strict=True))
            ratios = "".join(f"; beside it {other * 1000:.0f} ms, {other / here:.1f}×" for other in beside)
            print(f"{line_up}, {rounds[0][0][0]} turns, {way}: {here * 1000:.0f} ms of processor time{ratios}")


if __name__ == "__main__":
    main()
