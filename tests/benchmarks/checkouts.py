"""Timing another checkout beside this one."""

from pathlib import Path

HERE = Path(__file__).parents[2]


def add_beside_option(parser):
    about = "another checkout, in which `uv sync` has been run, to time by turns with this one"
    parser.add_argument("--beside", type=lambda path: Path(path).resolve(), metavar="FOLDER", help=about)


def python_of(checkout):
    return str(checkout / ".venv" / "bin" / "python")
