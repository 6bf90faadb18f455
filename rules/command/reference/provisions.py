"""Provisions, generic and custom."""

from rules.command.descriptions import describe_command
from rules.command.editions import Edition
from rules.command.provisions import GENERIC
from rules.reference.topics import Row, Table, Topic, only

USER_CHARGES = "You Charge whether or not you name yourself."
RULINGS = {
    "mega-ether": (USER_CHARGES,),
    "megalixir": (USER_CHARGES, "It heals only those you name."),
    "elixir": ("The cleansing comes first, so it can lift Zombie before it heals.",),
    "phoenix-down": (
        "Its three turns are counted as a condition's are, and it works one time.",
        "You do reach 0 HP and lose your conditions. Then you get up and face whatever else is incoming.",
        "It does not work when the GM sets your HP to 0.",
    ),
    "tent": (
        "It can be pitched only between fights, and one person pays for everyone.",
        "Each camper's benefit arrives with their own second post of the downtime that follows. Talk that is out of "
        "character does not count.",
    ),
}


def generic_topic(id: str, edition: Edition) -> Topic:
    generic = edition.generics[id]
    exactly = (describe_command(generic.command, edition),) if generic.command and generic == GENERIC.get(id) else ()
    dice = "any roll is on the two provision dice" if generic.amount is None else "rolls no dice"
    return Topic(
        id,
        generic.name,
        generic.text,
        (*exactly, f"Anyone can use it. It takes no action, and {dice}."),
        RULINGS.get(id, ()) if id in GENERIC and generic.command == GENERIC[id].command else (),
        see=("provisions",),
        tags=("Generic provision", f"{generic.ip} IP"),
    )


def topics(edition: Edition) -> tuple[Topic, ...]:
    generic = [generic_topic(id, edition) for id in edition.provisions]
    rows = tuple(Row((each.title, str(edition.generics[each.id].ip), each.summary), each.id) for each in generic)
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
            "A provision never goes on cooldown, and you can use it on an ally. Between fights, use all you like.",
            "A custom one spends 1 CP or more, within the caps for a command.",
            "A Key Item may end up free, which the moderator is told about.",
            *only(
                edition.provision_die_advancement,
                "The d8 serves generic provisions as well. Cooldown keeps its own die.",
            ),
        ),
        (Table("Generic provisions", ("Provision", "IP", "What it does"), rows),),
        ("commands", "advancements", "downtime"),
    )
    return (overview, *generic)
