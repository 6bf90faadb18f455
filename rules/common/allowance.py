"""How much the rules that players write may do in one step, or in working out one menu's odds.

Rules that answer each attack on each ally by reaching every enemy grow as the cube of the cast. Past its allowance a
step goes on without them, since a refusal would be a free reroll, or leave an attack that can never be settled.
"""

from msgspec import Struct

from rules.limits import STYLE_CHECKS, STYLE_EFFECTS


class Allowance(Struct):
    """What is left. A check is one rule tried for one combatant, and an effect is a rule reaching one."""

    checks: int = STYLE_CHECKS
    effects: int = STYLE_EFFECTS
    # The conditions and reminders that the board can still take. It is counted only once a rule would add one.
    room: int | None = None
    # Why rules have been left out, each of which the log says once.
    told: tuple[str, ...] = ()

    @property
    def is_spent(self) -> bool:
        return self.checks <= 0 or self.effects <= 0
