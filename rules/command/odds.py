"""The odds of a command on its own, outside any fight."""

from dataclasses import dataclass

from rules.command.behaviour import Amount, behaviours_of, deals_damage
from rules.command.commands import Command
from rules.command.distributions import Spread, results, throws_of
from rules.command.editions import ORDINARY, Edition


@dataclass(frozen=True)
class CommandOdds:
    """For one list of a command's properties, against a target with no affinity, Guard or condition."""

    damage: Spread | None
    healing: Spread | None
    # The result of an Essential that deals no damage.
    action: Spread | None
    # The chance that each Hindering lands, in the order listed.
    lands: tuple[float, ...]
    # The mean number of cooldown rolls until it is back. None if only a Charge can bring it back.
    turns_to_return: float | None


def command_odds(command: Command, sides: int, edition: Edition) -> list[CommandOdds]:
    """One for each mode of a command or provision that rolls dice of this size."""

    def spread(amount: Amount) -> Spread:
        return results(((throws_of(sides), min(amount.bonus, edition.modifier_cap)),), amount.die == "LR")

    faces_that_return_it = edition.cooldown_die + 1 - max(1, edition.prices.cp(command))
    turns = edition.cooldown_die / faces_that_return_it if faces_that_return_it > 0 else None
    return [
        CommandOdds(
            damage=spread(behaviour.damage) if behaviour.damage else None,
            healing=spread(behaviour.healing) if behaviour.healing else None,
            action=spread(Amount(behaviour.action_die))
            if behaviour.action and not deals_damage(behaviour.action, edition)
            else None,
            lands=tuple(spread(Amount(each.die)).at_least(ORDINARY.inflict) for each in behaviour.hinders),
            turns_to_return=turns,
        )
        for behaviour in behaviours_of(command, edition)
    ]
