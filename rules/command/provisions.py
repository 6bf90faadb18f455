"""The generic provisions, which everyone can use. An edition lists the ones it has."""

from msgspec import Struct

from rules.command.commands import AnyProperty, Command, Essential, Healing, Overcharged
from rules.command.prices import RULEBOOK

PHOENIX_TURNS = 3
PHOENIX_BONUS = 4
TENT_HP = 10
TENT_POSTS = 2


class Generic(Struct, frozen=True):
    """`command` is None where no list of properties does the same."""

    name: str
    ip: int
    text: str
    command: Command | None = None
    # Its user Charges, named or not.
    charges_user: bool = False
    # What it comes to, in place of a roll.
    amount: int | None = None


def priced(name: str, text: str, *properties: AnyProperty, charges_user: bool = False) -> Generic:
    return Generic(name, RULEBOOK.total(properties), text, Command(name=name, properties=properties), charges_user)


HEAL, MANY, CHARGE, CLEANSE = Healing(), Overcharged(), Essential("charge"), Essential("cleanse")
CLEANSES = "End up to two conditions on you or an ally."

GENERIC: dict[str, Generic] = {
    "potion": priced("Potion", "Heal you or an ally for the higher die.", HEAL),
    "hi-potion": priced("Hi-Potion", "Heal you or an ally for the higher die + 2.", HEAL, HEAL),
    "remedy": priced("Remedy", CLEANSES, CLEANSE),
    "esuna": priced("Esuna", CLEANSES, CLEANSE),
    "ether": priced("Ether", "Bring a command off cooldown, for you or an ally.", CHARGE),
    "mega-potion": priced("Mega-potion", "Heal everyone named for the higher die + 2.", HEAL, HEAL, MANY),
    "mega-ether": priced(
        "Mega-ether", "You and everyone named each bring a command off cooldown.", CHARGE, MANY, charges_user=True
    ),
    "elixir": priced("Elixir", "End up to two conditions, then heal the lower die + 2.", CLEANSE, HEAL, HEAL),
    "megalixir": priced(
        "Megalixir",
        "A Mega-ether that also heals everyone named for the lower die + 2.",
        *(CHARGE, HEAL, HEAL, MANY),
        charges_user=True,
    ),
    "phoenix-down": Generic(
        "Phoenix Down",
        5,
        f"Once in the next {PHOENIX_TURNS} turns, an ally who drops to 0 HP recovers HR + {PHOENIX_BONUS} HP.",
    ),
    "tent": Generic(
        "Tent",
        5,
        f"Between fights: after {TENT_POSTS} posts, each ally named recovers {TENT_HP} HP and all its commands.",
    ),
}
