"""Refusals and findings."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct

from rules.names import key, repeats

Severity = Literal["error", "judgement", "hint"]


class Problem(Struct, frozen=True):
    """`path` is dotted, as in `commands.0.stat`. `rule` names a topic of the rules reference."""

    severity: Severity
    path: str
    message: str
    rule: str = ""


class Report(Struct):
    """What checking a sheet finds."""

    problems: list[Problem]
    totals: dict[str, Any]

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]


class Refusal(Exception):
    """The request breaks a rule, and nothing has changed."""

    def __init__(self, cause: str | list[Problem], path: str = "", rule: str = "") -> None:
        self.problems = [Problem("error", path, cause, rule)] if isinstance(cause, str) else cause
        super().__init__(" ".join(problem.message for problem in self.problems))


class Forbidden(Exception):
    """The rules may allow it, but not from this person."""


class Findings(list[Problem]):
    """The problems found in a sheet, as they are collected."""

    def error(self, path: str, message: str, rule: str = "") -> None:
        self.append(Problem("error", path, message, rule))

    def judgement(self, path: str, message: str, rule: str = "") -> None:
        self.append(Problem("judgement", path, message, rule))

    def hint(self, path: str, message: str, rule: str = "") -> None:
        self.append(Problem("hint", path, message, rule))


def name_problems(names: Sequence[str], path: str, noun: str, rule: str = "") -> Iterator[Problem]:
    """For a list whose entries each need a name of their own."""
    for place, name in enumerate(names):
        if not key(name):
            yield Problem("error", f"{path}.{place}.name", f"Name this {noun}.", rule)
    for place, name in repeats(names):
        yield Problem("error", f"{path}.{place}.name", f"Another {noun} is called {name}. Rename one.", rule)
