"""Refusals and findings."""

from typing import Any, Literal

from msgspec import Struct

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
