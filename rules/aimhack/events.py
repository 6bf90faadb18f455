"""What happens in AIMhack."""

from rules.common.events import Event
from rules.common.lines import Die, Term


class Checked(Event, tag="checked"):
    """`terms` are added to `die`. `success` is None where the GM is left to judge."""

    skill: str = ""
    spell: str = ""
    purpose: str = ""
    die: int = 0
    terms: tuple[Term, ...] = ()
    difficulty: int | None = None
    secret_difficulty: bool = False
    success: bool | None = None
    # Those on whom the spell is cast.
    targets: tuple[str, ...] = ()
    healing_dice: tuple[Die, ...] = ()


class Attacked(Event, tag="attacked"):
    """`subject` is the target and `other` the attacker, so that an attack from hiding is still felt."""

    means: str = ""
    against: str = ""
    die: int = 0
    terms: tuple[Term, ...] = ()
    defence: int = 0
    hit: bool = False
    damage_dice: tuple[Die, ...] = ()


class Exerted(Event, tag="exerted"):
    spent: int = 0
    stamina: int = 0


class Reminded(Event, tag="reminded"):
    """The moment has come for a perk that the GM applies."""

    perk: str = ""
    text: str = ""


class Bled(Event, tag="bled"):
    stamina: int = 0


class Collapsed(Event, tag="collapsed"):
    pass


class Died(Event, tag="died"):
    pass


class Asked(Event, tag="asked"):
    skill: str = ""
    purpose: str = ""
    difficulty: int | None = None
    secret_difficulty: bool = False


class Withdrawn(Event, tag="withdrawn"):
    skill: str = ""


class Granted(Event, tag="granted"):
    bonus: int = 0
    stamina_bonus: int | None = None


class Rested(Event, tag="rested"):
    stamina: int = 0


class Prepared(Event, tag="prepared"):
    spells: tuple[str, ...] = ()


EVENTS = (Checked, Attacked, Exerted, Reminded, Bled, Collapsed, Died, Asked, Withdrawn, Granted, Rested, Prepared)
