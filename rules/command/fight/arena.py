"""A fight as the rules read it, and as a step changes it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from rules.command.conditions import Condition
from rules.command.editions import Edition
from rules.command.fight.kit import Kit
from rules.command.fight.moves import Move
from rules.command.fight.state import Attack, Held, Member
from rules.command.style_language import Moment
from rules.common.allowance import Allowance
from rules.common.events import Event
from rules.common.play import Play
from rules.common.state import State
from rules.dice import Dice

# Starts the key of a Commanding effect, which ends with the command's name.
GRANT = "grant:"
KITS_KEPT = 2_000
KITS: dict[tuple[Edition, str], Kit] = {}


class Arena(Struct, eq=False):
    """Whatever takes one of these changes nothing and rolls nothing."""

    edition: Edition
    state: State[Member]
    sheets: Mapping[str, Any]
    kits: dict[str, Kit]
    allowance: Allowance

    def kit(self, one: Member) -> Kit:
        try:
            return self.kits[one.sheet]
        except KeyError:
            return self.fetch_kit(one.sheet)

    def fetch_kit(self, key: str) -> Kit:
        sheet, kit = self.sheets[key], KITS.get((self.edition, key))
        # The sheet is compared as well, since two encounters may give different sheets one key.
        if kit is None or (kit.sheet is not sheet and kit.sheet != sheet):
            if len(KITS) >= KITS_KEPT:
                KITS.clear()
            kit = KITS[self.edition, key] = Kit(sheet, self.edition)
        kit.sheet = sheet
        self.kits[key] = kit
        return kit

    def allies(self, one: Member) -> list[Member]:
        """Everyone on its side, itself and the fallen included."""
        return [each for each in self.state.combatants.values() if each.side == one.side and not each.left]

    def enemies(self, one: Member) -> list[Member]:
        """Everyone who is standing on another side."""
        return [each for each in self.state.combatants.values() if each.side != one.side and standing(each)]

    def attackers(self, attack: Attack) -> tuple[Member, ...]:
        """Its one attacker, or nobody for a hazard."""
        return (self.state.combatants[attack.by],) if attack.by else ()

    def healing_reversed_by(self, one: Member) -> Condition | None:
        return self.edition.conditions.reversing_healing.first_in(one.conditions) if one.conditions else None

    def deck(self, one: Member) -> tuple[str, ...]:
        """The commands that it has in this fight, with any that Commanding gives."""
        deck = self.kit(one).fighter.deck if one.deck is None else one.deck
        for key in one.conditions:
            if key.startswith(GRANT) and (name := key.removeprefix(GRANT)) not in deck:
                deck += (name,)
        return deck


class Happening(Struct):
    """Something that has happened to `one`, which style rules have yet to answer. `by` caused it."""

    when: Moment
    one: Member
    by: str = ""
    amount: int = 0
    held: Held | None = None
    move: Move | None = None
    targets: Sequence[Member] = ()
    # The conditions that it had, if this came with its fall.
    fell_with: Mapping[str, Held] | None = None
    # Shared by the happenings that follow from one another: each rule that has answered them, whose, and about whom.
    answered: set[tuple[str, str, str]] | None = None


class Needs(Struct):
    """Work that is done only if somebody's rules call for it. Most fights have no such rule."""

    happenings: bool = False
    history: bool = False


def needs_of(state: State[Member]) -> Needs:
    needs = Needs()
    for one in state.combatants.values():
        if one.watches:
            needs.happenings = True
        if one.reads_history:
            needs.history = True
    return needs


class Fight(Arena):
    """An arena that a step is changing."""

    needs: Needs
    play: Play[Member]
    dice: Dice
    tell: Callable[[Event], None]
    note: Callable[[Happening], None]


def standing(one: Member) -> bool:
    return not (one.down or one.left)
