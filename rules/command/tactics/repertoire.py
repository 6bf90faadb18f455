"""A sheet's moves, sorted by what they are good for. It is worked out once for each sheet."""

from functools import lru_cache

from rules.command.behaviour import Amount
from rules.command.fight.kit import Kit
from rules.command.fight.moves import Move, basic_moves

# What a chance at a condition is taken to be worth, in damage.
HINDRANCE = 2.0
ANSWERS = ("dodge", "cover", "counterattack")

Rated = list[tuple[float, Move]]


class Repertoire:
    """Each list has its best move first. The ratings only rank moves; no rule reads them."""

    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.basic = basic_moves(kit.edition)
        commands = [move for moves in kit.commands.values() for move in moves]
        provisions = [move for moves in kit.provisions.values() for move in moves]
        moves = [*commands, *self.basic.values()]
        attacks = [move for move in moves if move.behaviour.attacks and move.behaviour.action not in ANSWERS]
        harmless = [
            move
            for move in (*moves, *provisions)
            if not move.behaviour.attacks and move.behaviour.action not in ANSWERS
        ]

        rated = ranked(
            [
                (self.mean(move, move.behaviour.damage) + HINDRANCE * len(move.behaviour.hinders), move)
                for move in attacks
            ]
        )
        # By what an order may name: a kind of attack, or one command.
        self.attacks: dict[str, Rated] = {
            **{
                name: [each for each in rated if each[1].kind == "command" and each[1].name == name]
                for name in kit.commands
            },
            "any": rated,
            "command": [each for each in rated if each[1].kind == "command"],
            **{name: [each for each in rated if each[1] is self.basic[name]] for name in ("strike", "raid")},
        }
        self.heals = ranked(
            [(self.mean(move, move.behaviour.healing), move) for move in harmless if move.behaviour.healing]
        )
        self.empowering = [
            move
            for move in harmless
            if move.kind == "command"
            and (move.behaviour.empowers or move.behaviour.quickening or move.behaviour.grants)
        ]
        self.doing = {
            action: [
                move
                for _, move in ranked(
                    [
                        (self.mean(move, Amount(move.behaviour.action_die)), move)
                        for move in moves
                        if move.behaviour.action == action and not move.behaviour.attacks
                    ]
                )
            ]
            for action in ("dodge", "cover", "cleanse", "charge", "guard")
        }
        self.used = {*attacks, *self.empowering, *(move for _, move in self.heals)}.union(*self.doing.values())

    def mean(self, move: Move, amount: Amount | None) -> float:
        """Near enough: the higher of two dice is about two thirds of the way up, and the lower one third."""
        if amount is None:
            return 0
        if move.behaviour.fixed is not None:
            return move.behaviour.fixed
        sides = self.kit.dice[move.stat] if move.stat else self.kit.fighter.provision_die
        return sides * (2 if amount.die == "HR" else 1) / 3 + 0.5 + amount.bonus


def ranked(rated: Rated) -> Rated:
    """Of two that are as good, a command goes first, and then the cheaper."""
    return sorted(rated, key=lambda each: (-each[0], each[1].kind != "command", each[1].cost))


repertoire_of = lru_cache(maxsize=2_000)(Repertoire)
