"""The generic provisions, which everyone can use. An edition lists the ones it has."""

from msgspec import Struct

from rules.command.commands import AnyProperty, Command, Essential, Healing, Overcharged
from rules.command.pricing import price

PHOENIX_TURNS = 3
PHOENIX_BONUS = 4
TENT_HP = 10
TENT_POSTS = 2


class Generic(Struct, frozen=True):
    """`command` is None where no list of properties does the same; `text` then says what it does."""

    name: str
    ip: int
    command: Command | None = None
    text: str = ""


def priced(name: str, *properties: AnyProperty) -> Generic:
    return Generic(name, price(properties), Command(name=name, properties=properties))


HEAL, MANY, CHARGE, CLEANSE = Healing(), Overcharged(), Essential("charge"), Essential("cleanse")

GENERIC: dict[str, Generic] = {
    "potion": priced("Potion", HEAL),
    "hi-potion": priced("Hi-Potion", HEAL, HEAL),
    "remedy": priced("Remedy", CLEANSE),
    "esuna": priced("Esuna", CLEANSE),
    "ether": priced("Ether", CHARGE),
    "mega-potion": priced("Mega-potion", HEAL, HEAL, MANY),
    "mega-ether": priced("Mega-ether", CHARGE, MANY),
    "elixir": priced("Elixir", CLEANSE, HEAL, HEAL),
    "megalixir": priced("Megalixir", CHARGE, HEAL, HEAL, MANY),
    "phoenix-down": Generic(
        "Phoenix Down",
        5,
        text=f"Once in the next {PHOENIX_TURNS} turns, an ally who drops to 0 HP recovers HR + {PHOENIX_BONUS} HP.",
    ),
    "tent": Generic(
        "Tent",
        5,
        text=f"Between fights: after {TENT_POSTS} posts, each ally named recovers {TENT_HP} HP and all its commands.",
    ),
}
