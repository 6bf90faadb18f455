"""The steps of the Command System."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.command.fight.moves import Move
from rules.command.terms import Action, Stat
from rules.common.intents import AskToRoll, EndTurn, GmIntent, Intent
from rules.common.state import Combatant
from rules.limits import COMBATANTS, Count, Name, Names, Note

# Each names an offered style rule. "Name=2" also says how much to spend on it.
Uses = Annotated[tuple[Note, ...], Meta(max_length=COMBATANTS)]


class Act(Intent, frozen=True):
    """`ally` and `enemy` are for style rules that let the player pick one."""

    attack: Name = ""
    prefer: Names = ()
    use: Uses = ()
    ally: Name = ""
    enemy: Name = ""


class Strike(Act, frozen=True, tag="strike"):
    """Under Cleave, a second target takes the Low Roll."""


class Raid(Act, frozen=True, tag="raid"):
    pass


class Breach(Act, frozen=True, tag="breach"):
    pass


class Guard(Act, frozen=True, tag="guard"):
    pass


class Cover(Act, frozen=True, tag="cover"):
    pass


class Dodge(Act, frozen=True, tag="dodge"):
    pass


class Counterattack(Act, frozen=True, tag="counterattack"):
    pass


class Charge(Act, frozen=True, tag="charge"):
    pass


class Cleanse(Act, frozen=True, tag="cleanse"):
    pass


class Use(Act, frozen=True):
    """`mode` 2 picks a Versatile one's second list."""

    name: Name = ""
    mode: Count = 1


class UseCommand(Use, frozen=True, tag="command"):
    pass


class UseProvision(Use, frozen=True, tag="provision"):
    pass


class Settle(Intent, frozen=True, tag="settle"):
    """Those in `order` go first. Guard is held back from those in `hold`, and spent on those in `spend`."""

    order: Names = ()
    hold: Names = ()
    spend: Names = ()


class FinishTurn(EndTurn, frozen=True, tag="end_turn"):
    """End turn, with the choices that a style can add to it."""

    use: Uses = ()
    ally: Name = ""
    enemy: Name = ""


class AskCover(Intent, frozen=True, tag="ask_cover"):
    attack: Name = ""


class ChangeDeck(Intent, frozen=True, tag="deck"):
    commands: Names = ()


class Invoke(Intent, frozen=True, tag="invoke"):
    """`name` is a Mark of Mastery."""

    name: Name = ""
    request: Note = ""


class Press(Intent, frozen=True, tag="style"):
    """Press a style rule's button. `choice` is the stance or value for a rule that asks for one."""

    name: Name = ""
    spend: Count | None = None
    choice: Name = ""
    ally: Name = ""
    enemy: Name = ""


Adjustment = Literal["damage", "heal", "shield", "apply", "end", "ready", "gain", "lose"]


class FollowReminder(Intent, frozen=True, tag="reminder"):
    """The logged adjustment that stands beside a style's reminder."""

    name: Name = ""
    effect: Adjustment = "damage"
    amount: Annotated[int, Meta(ge=0, le=99)] = 2
    condition: Name = ""


class Check(Intent, frozen=True, tag="check"):
    """It answers the actor's oldest request."""


class Ask(AskToRoll, frozen=True, tag="ask"):
    stat: Stat | None = None
    difficulty: Count | None = None

    def can_reach(self, one: Combatant) -> bool:
        return not one.down

    def spelled(self, whom: str) -> str:
        return f"ask {whom} to roll {(self.stat or '').upper()} against {self.difficulty}"


class Withdraw(GmIntent, frozen=True, tag="withdraw"):
    """The GM no longer wants the checks that the targets were asked for."""


class AboutOne(GmIntent, frozen=True):
    """`name` belongs to the one target. With no target it is written "combatant id/name"."""

    name: Note = ""
    reason: Note = ""


class ReadyCommand(AboutOne, frozen=True, tag="ready_command"):
    pass


class CoolCommand(AboutOne, frozen=True, tag="cool_command"):
    pass


class RevealAffinity(AboutOne, frozen=True, tag="reveal_affinity"):
    pass


class DropAttack(GmIntent, frozen=True, tag="drop_attack"):
    attack: Name = ""
    reason: Note = ""


class AnswerMark(GmIntent, frozen=True, tag="answer_mark"):
    answer: Note = ""


BASIC: dict[Action, type[Act]] = {
    "strike": Strike,
    "raid": Raid,
    "breach": Breach,
    "guard": Guard,
    "cover": Cover,
    "dodge": Dodge,
    "counterattack": Counterattack,
    "charge": Charge,
    "cleanse": Cleanse,
}


def intent_for(
    actor: str, move: Move, targets: tuple[str, ...] = (), attack: str = "", use: tuple[str, ...] = ()
) -> Act:
    """The step that makes this move."""
    if move.kind == "basic":
        assert move.behaviour.action
        return BASIC[move.behaviour.action](actor=actor, targets=targets, attack=attack, use=use)
    kind = UseCommand if move.kind == "command" else UseProvision
    return kind(actor=actor, targets=targets, attack=attack, use=use, name=move.name, mode=move.mode)
