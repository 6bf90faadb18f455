"""The only source of chance in the rules: dice that are rolled, entered or seeded."""

import random
import secrets
from collections.abc import Sequence
from math import floor
from typing import Literal

from msgspec import Struct

from rules.problems import Refusal

Source = Literal["rolled", "entered", "imported"]


class Face(Struct, frozen=True, array_like=True):
    sides: int
    value: int
    source: Source


class Dice:
    """Rolled by the server. `faces` records everything that fell."""

    def __init__(self) -> None:
        self.faces: list[Face] = []

    def roll(self, sides: int) -> int:
        return self.record(sides, secrets.randbelow(sides) + 1, "rolled")

    def record(self, sides: int, value: int, source: Source) -> int:
        self.faces.append(Face(sides, value, source))
        return value

    def new_id(self) -> str:
        """Random, because gaps in a count would betray secrets."""
        return secrets.token_hex(6)

    def relax(self) -> None:
        """How many faces the step needs now depends on a secret, so a wrong count must not be refused."""

    def finish(self) -> None:
        """The step needs no more faces."""

    def hand_over(self) -> None:
        """The step's own dice have fallen, and the site rolls any more."""


class EnteredDice(Dice):
    """Faces that someone rolled elsewhere, or that a test scripts."""

    def __init__(self, values: Sequence[int]) -> None:
        super().__init__()
        self.values = values
        self.relaxed = False

    def roll(self, sides: int) -> int:
        place = len(self.faces)
        if place >= len(self.values):
            if self.relaxed:
                return super().roll(sides)
            raise Refusal(f"Too few dice: {len(self.values)} entered, and this also needs a d{sides}.", "dice")
        value = self.values[place]
        if 1 <= value <= sides:
            return self.record(sides, value, "entered")
        if self.relaxed:
            return super().roll(sides)
        raise Refusal(f"Die {place + 1} is a d{sides}, which has no {value}.", "dice")

    def relax(self) -> None:
        self.relaxed = True

    def finish(self) -> None:
        if len(self.faces) < len(self.values) and not self.relaxed:
            raise Refusal(f"Too many dice: {len(self.values)} entered, and this needs {len(self.faces)}.", "dice")

    def hand_over(self) -> None:
        self.finish()
        self.values, self.relaxed = (), True


class ReusedDice(Dice):
    """The faces of an undone step, for mending a slip without a reroll."""

    def __init__(self, earlier: Sequence[Face]) -> None:
        super().__init__()
        self.earlier = earlier

    def roll(self, sides: int) -> int:
        place = len(self.faces)
        if place < len(self.earlier) and self.earlier[place].sides == sides:
            return self.record(sides, self.earlier[place].value, self.earlier[place].source)
        return super().roll(sides)


class SeededDice(Dice):
    """Repeatable and unrecorded, for rehearsals and property tests."""

    def __init__(self, seed: int) -> None:
        super().__init__()
        self.random = random.Random(seed)

    def roll(self, sides: int) -> int:
        return floor(self.random.random() * sides) + 1

    def new_id(self) -> str:
        return self.random.getrandbits(48).to_bytes(6).hex()
