"""Timing another checkout beside this one. They take turns, so that a change in the machine's load falls on both."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path

HERE = Path(__file__).parents[2]


def add_beside_option(parser):
    about = "another checkout, in which `uv sync` has been run, to time by turns with this one"
    parser.add_argument("--beside", type=lambda path: Path(path).resolve(), metavar="FOLDER", help=about)


def python_of(checkout):
    return str(checkout / ".venv" / "bin" / "python")


@contextmanager
def answering(checkout, *arguments, env=None):
    """That checkout's Python, which answers each line of JSON with another. It gives the function that asks."""
    command, pipe = [python_of(checkout), *arguments], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=checkout, env=env, text=True) as process:

        def ask(*request):
            print(json.dumps(request), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield ask
