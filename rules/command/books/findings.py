"""The problems found in a sheet, as they are collected."""

from collections.abc import Iterable

from rules.problems import Problem


class Findings(list[Problem]):
    def error(self, path: str, message: str, rule: str = "") -> None:
        self.append(Problem("error", path, message, rule))

    def judgement(self, path: str, message: str, rule: str = "") -> None:
        self.append(Problem("judgement", path, message, rule))

    def hint(self, path: str, message: str, rule: str = "") -> None:
        self.append(Problem("hint", path, message, rule))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" + "s" * (number != 1)


def series(words: Iterable[str], joiner: str = "and") -> str:
    *others, last = words
    return f"{', '.join(others)} {joiner} {last}" if others else last
