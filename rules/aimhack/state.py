"""An AIMhack combatant, and what stops it from acting."""

from msgspec import Struct

from rules.aimhack.events import Collapsed, Died
from rules.aimhack.terms import STAMINA_BONUS
from rules.common import order
from rules.common.play import Play
from rules.common.requests import Roller
from rules.common.state import State


class Request(Struct, frozen=True, omit_defaults=True):
    """A check that the GM has asked for. `skill` is its label, or bare "Magic" where any school will do."""

    skill: str
    difficulty: int | None = None
    secret_difficulty: bool = False
    purpose: str = ""
    # The clocks that each result moves, which may be secret.
    success: str = ""
    failure: str = ""


class Fighter(Roller[Request], kw_only=True):
    hp: int
    stamina: int
    prepared: list[str] = []
    # Has rested since it last chose its spells or fought.
    rested: bool = False
    # The total of its latest First Aid check since a rest or a fight, for the GM to weigh at the next rest.
    first_aid: int | None = None
    # What the GM has named for its next roll.
    bonus: int = 0
    stamina_bonus: int = STAMINA_BONUS
    # Melee hits since its latest turn began.
    hits: int = 0

    @property
    def dead(self) -> bool:
        return not self.hp and not self.stamina


def why_not_act(one: Fighter) -> str:
    return f"{one.name} has no Stamina left and can do nothing." if one.down else ""


def why_not_attack(state: State[Fighter], one: Fighter) -> str:
    return why_not_act(one) or order.why_not_turn(state, one)


def why_not_end_turn(state: State[Fighter], one: Fighter) -> str:
    """Whoever spends their last Stamina may still finish the post."""
    return "" if one.acting else why_not_attack(state, one)


def open_turn(one: Fighter) -> None:
    if not one.acting:
        one.acting, one.hits = True, 0


def set_hp(play: Play[Fighter], one: Fighter, hp: int) -> None:
    before, one.hp = one.hp, max(hp, 0)
    if before and one.dead:
        play.tell(Died(subject=one.id))


def set_stamina(play: Play[Fighter], one: Fighter, stamina: int) -> None:
    was_down, one.stamina, one.down = one.down, stamina, not stamina
    if was_down and stamina:
        one.acting = False
    elif one.down and not was_down:
        one.hold([])
        if one.acting and one.id not in play.state.done:
            play.state.done.append(one.id)
        play.tell(Collapsed(subject=one.id) if one.hp else Died(subject=one.id))
