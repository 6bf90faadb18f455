"""Provisions, generic and custom."""

from rules.command.editions import Edition
from rules.command.provisions import GENERIC, PHOENIX_BONUS, PHOENIX_TURNS, TENT_HP, TENT_POSTS
from rules.reference.topics import Row, Table, Topic, only

CLEANSES = "Cleanse with the High Roll."
SUMMARIES = {
    "potion": "Heals the High Roll.",
    "hi-potion": "Heals the High Roll plus 2.",
    "remedy": CLEANSES,
    "esuna": CLEANSES,
    "ether": "Charge with the High Roll.",
    "mega-potion": "Heals the High Roll plus 2, for as many as you like.",
    "mega-ether": "You, and as many others as you like, each Charge with the High Roll.",
    "elixir": "Cleanses with the High Roll and heals the Low Roll plus 2.",
    "megalixir": "You Charge with the High Roll. As many as you like do so too, and heal the Low Roll plus 2.",
    "phoenix-down": f"Falling to 0 HP within {PHOENIX_TURNS} turns heals you the High Roll plus {PHOENIX_BONUS}.",
    "tent": f"After {TENT_POSTS} restful posts, each camper heals {TENT_HP} HP and has every command ready.",
}
RULINGS = {
    "elixir": ("The cleansing comes first, so it can lift Zombie before it heals.",),
    "phoenix-down": (
        "Its three turns are counted as a condition's are, and it works one time.",
        "You do reach 0 HP and lose your conditions. Then you get up and face whatever else is incoming.",
    ),
    "tent": (
        "It can be pitched only between fights, and one person pays for everyone.",
        "Each camper's benefit arrives with their own second post of the downtime that follows.",
    ),
}


def topics(edition: Edition) -> tuple[Topic, ...]:
    generic = [
        Topic(
            id,
            GENERIC[id].name,
            SUMMARIES[id],
            ("Anyone can use it. It takes no action, and any roll is on the two provision dice.",),
            RULINGS.get(id, ()),
            see=("provisions",),
            tags=("Generic provision", f"{GENERIC[id].ip} IP"),
        )
        for id in edition.provisions
    ]
    rows = tuple(Row((each.title, str(GENERIC[each.id].ip), each.summary), each.id) for each in generic)
    overview = Topic(
        "provisions",
        "Provisions and IP",
        "Items paid for in Item Points (IP): one a turn, with no action spent.",
        (
            "You keep no inventory. Pay the IP and say where the item came from. Spent IP is gone for the thread.",
            "Provisions have no stat and roll two d6."
            + " A critical advancement makes those d8." * edition.provision_die_advancement,
            "A custom provision is built like a command, except that it may be cheaper. Its CP is its price in IP. "
            "You get one from an advancement, or in place of a starting command.",
            "A Key Item, chosen with a critical advancement, is 1 IP cheaper.",
        ),
        (
            "A provision never goes on cooldown, and you can use it on an ally.",
            "A custom one spends 1 CP or more, within the caps for a command.",
            "A Key Item may end up free, which the moderator is told about.",
            *only(edition.provision_die_advancement, "The d8 serves generic provisions as well. Cooldown stays a d6."),
        ),
        (Table("Generic provisions", ("Provision", "IP", "What it does"), rows),),
        ("commands", "advancements", "downtime"),
    )
    return (overview, *generic)
