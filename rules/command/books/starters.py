"""Ready-made commands and provisions, legal in every edition, to add with one tap and then rename."""

from rules.command.commands import (
    AnyProperty,
    Command,
    Damaging,
    Empowering,
    Essential,
    Healing,
    Hindering,
    Lingering,
    Overcharged,
)
from rules.command.terms import Element, Stat

HURT, HEAL, MANY, LONG = Damaging(), Healing(), Overcharged(), Lingering()


def made(
    name: str, stat: Stat | None, *properties: AnyProperty, element: Element | None = None, flavour: str = ""
) -> Command:
    return Command(name=name, flavour=flavour, stat=stat, element=element, properties=properties)


COMMANDS = (
    made("Heavy Blow", "str", HURT, HURT, HURT),
    made("Wide Sweep", "str", HURT, HURT, MANY),
    made("Firebolt", "mag", HURT, HURT, Hindering("dot"), element="fire"),
    made("Healing Light", "mag", HEAL, HEAL, HEAL),
    made("Binding Hex", "mag", Hindering("weaken"), MANY, LONG),
    made("Hold the Line", "def", Essential("guard"), Empowering("recoil")),
    made("Quick Cut", "agl", Essential("raid"), HURT),
    made("Rallying Cry", None, Empowering("regen"), MANY, LONG),
)
PROVISIONS = (
    made("Firecracker", None, HURT, MANY, element="fire"),
    made("Smoke Pellet", None, Hindering("slow")),
    made("Strong Tea", None, HEAL, Empowering("haste")),
)
