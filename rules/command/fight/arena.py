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
from rules.common.play import Play
from rules.common.state import State

# Starts the key of a Commanding effect, which ends with the command's name.
GRANT = "grant:"
KITS_KEPT = 2_000
KITS: dict[tuple[Edition, str], Kit] = {}


class Arena:
    """Whatever takes one of these changes nothing and rolls nothing."""

    __slots__ = ("allowance", "edition", "kits", "sheets", "state")

    def __init__(
        self,
        edition: Edition,
        state: State[Member],
        sheets: Mapping[str, Any],
        kits: dict[str, Kit] | None = None,
        allowance: Allowance | None = None,
    ) -> None:
        self.edition = edition
        self.state = state
        self.sheets = sheets
        self.kits = {} if kits is None else kits
        self.allowance = allowance or Allowance()

    def kit(self, one: Member) -> Kit:
        return self.kits.get(one.sheet) or self.fetch_kit(one.sheet)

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


class Fight(Arena):
    __slots__ = ("dice", "note", "play", "tell")

    def __init__(self, edition: Edition, play: Play[Member]) -> None:
        super().__init__(edition, play.state, play.sheets, play.kits, play.allowance)
        self.play = play
        self.dice = play.dice
        self.tell = play.tell
        self.note: Callable[[Happening], None] = play.happened.append


def standing(one: Member) -> bool:
    return not (one.down or one.left)
