"""What a die must do in each world, and how Tippers move it."""

from typing import Literal

from msgspec import Struct

World = Literal["waking", "dreaming"]
WORLDS: dict[World, str] = {"waking": "the Waking", "dreaming": "the Dreaming"}


class Goal(Struct, frozen=True):
    world: World
    sides: int
    base: int
    margin: int = 0

    @property
    def towards(self) -> int:
        """The way that helps: up in the Dreaming and down in the Waking."""
        return 1 if self.world == "dreaming" else -1

    @property
    def mark(self) -> int:
        """The number to get past. A tie fails."""
        return self.base + self.towards * self.margin

    @property
    def possible(self) -> bool:
        """Whether any face succeeds."""
        return self.met_by(1) or self.met_by(self.sides)

    def shortfall(self, die: int) -> int:
        """How many Tippers would turn it into a success, if the die had the faces."""
        return max((self.mark - die) * self.towards + 1, 0)

    def met_by(self, die: int) -> bool:
        return not self.shortfall(die)

    def tipped(self, die: int, tippers: int) -> int:
        """Negative Tippers hinder. A die stays within its faces."""
        return min(max(die + self.towards * tippers, 1), self.sides)

    def chance(self, against: int = 0, tippers: int = 0) -> float:
        faces = range(1, self.sides + 1)
        return sum(self.met_by(self.tipped(self.tipped(die, -against), tippers)) for die in faces) / self.sides


def spell_goal(world: World, mark: int) -> str:
    return f"{'over' if world == 'dreaming' else 'under'} {mark}"
