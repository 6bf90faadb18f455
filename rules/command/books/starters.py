"""Ready-made commands and provisions, legal in every edition, to add with one tap and then rename."""

from collections.abc import Iterator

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
    Stylish,
)
from rules.command.editions import Edition
from rules.command.style_language import Style
from rules.command.styles import grammar
from rules.command.styles.examples import EXAMPLES
from rules.command.terms import Element, Stat
from rules.limits import NAME_LENGTH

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


def companions(style: Style, stat: Stat, edition: Edition) -> Iterator[Command]:
    """Commands that put a style to work: a ready-made style's own, then one for each part that still lacks one."""
    examples = (each for each in EXAMPLES if each.style.name == style.name or each.style.features == style.features)
    known = {*edition.conditions, *style.conditions}
    own = [command for each in examples for command in each.commands if applied(command) <= known]
    yield from own
    for name, feature in style.conditions.items():
        if name and not any(name in applied(command) for command in own):
            if feature.kind == "positive":
                yield made(f"Grant {name}"[:NAME_LENGTH], None, Empowering(name), MANY, LONG)
            else:
                yield made(f"Inflict {name}"[:NAME_LENGTH], stat, Hindering(name), HURT, LONG)
    wanted = any(grammar.is_for_stylish(rule) for feature in style.features for rule in feature.rules)
    if wanted and not any(Stylish() in command.properties for command in own):
        yield made("Finisher", stat, HURT, HURT, HURT, Stylish())


def applied(command: Command) -> set[str]:
    return {each.condition for each in command.properties if isinstance(each, Empowering | Hindering)}
