"""The commands that the fight tests use."""

from rules.command.commands import (
    Command,
    Commanding,
    Damaging,
    Empowering,
    Essential,
    Healing,
    Hindering,
    Lingering,
    Overcharged,
    Quickening,
    Versatile,
)
from rules.command.style_language import Feature, Style
from rules.command.styles.examples import EXAMPLES

HARM, HEAL, MANY, LONG = Damaging(), Healing(), Overcharged(), Lingering()
MINION = {"reacts": False}


def command(name, stat, *properties, **more):
    return Command(name, stat=stat, properties=properties, **more)


def knowing(*commands, **sheet):
    return {"commands": commands, **sheet}


SCORCH = command("Scorch", "mag", HARM, HARM, Hindering("dot"), element="fire")
CURSE = command("Curse", "mag", Hindering("slow"), Hindering("silence"), LONG)
DAZE = command("Daze", "str", Hindering("stun"), HARM, LONG)
CRUSH = command("Crush", "str", HARM, HARM, HARM)
TREMOR = command("Tremor", "str", HARM, HARM, MANY, element="earth")
BALM = command("Balm", "mag", HEAL, HEAL, MANY)
LEECH = command("Leech", "mag", HARM, HARM, HEAL)
WARD = command("Ward", None, Empowering("regen"), Empowering("mine"), LONG)
JAB = command("Jab", "mag", Essential("raid"), HARM)
THORNS = command("Thorns", "def", Essential("guard"), Empowering("recoil"))
BLINK = command("Blink", "mag", Essential("dodge"), HEAL)
RESCUE = command("Rescue", "str", Essential("cover"), HEAL)
TAUNT = command("Taunt", "def", Hindering("berserk"), Hindering("panic"), LONG)
DOOM = command("Doom", "str", *[HARM] * 8)
BITE = command("Bite", "agl", HARM, HARM, HARM)
FAMILIAR = command("Familiar", None, Quickening(), LONG, Commanding(BITE), mastered=True)
TWO_FACES = command("Two Faces", "mag", HARM, HARM, HARM, HARM, Versatile((HEAL, HEAL, HEAL)), mastered=True)
FOCUS = command("Focus", "str", HARM, Empowering(roll="damage"), Hindering(roll="dodge"))

EVERYTHING = (
    *(SCORCH, CURSE, DAZE, CRUSH, TREMOR, BALM, LEECH, WARD, JAB, THORNS),
    *(BLINK, RESCUE, TAUNT, DOOM, FAMILIAR, TWO_FACES, FOCUS),
)


def styled(name, *commands, **sheet):
    """A sheet with one of the ready-made styles and its commands."""
    example = next(each for each in EXAMPLES if each.style.name == name)
    return {"style": example.style, "commands": (*example.commands, *commands), **sheet}


def ruled(*rules, commands=(), resource=None, **sheet):
    """A sheet whose style is just these rules."""
    feature = Feature("resource", "Knack", rules, resource) if resource else Feature("support", "Knack", rules)
    return {"style": Style("Homemade", features=(feature,)), "commands": commands, **sheet}
