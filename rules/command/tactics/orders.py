"""The Command System's standing orders: their shapes, their menus and their sentences."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.command.fight.arena import Arena
from rules.command.fight.state import Member
from rules.common.menu import Option
from rules.common.state import Scene, Viewer
from rules.fields import Choice, Field, choices
from rules.limits import Name
from rules.names import capitalised
from rules.tactics import AIMS, Aimed, Order, ask_whom, name_in, word_whom

Percent = Annotated[int, Meta(ge=0, le=100)]


class DodgeOrder(Order, frozen=True, tag="dodge"):
    over: Percent = 50
    when: Literal["always", "knock_out"] = "always"


class CoverOrder(Order, frozen=True, tag="cover"):
    """`whom` is an ally's id, or empty for any."""

    whom: Name = ""
    when: Literal["knock_out", "asked", "always"] = "knock_out"


class HealOrder(Order, frozen=True, tag="heal"):
    whom: Name = ""
    under: Percent = 50
    using: Literal["any", "command", "provision"] = "any"


class AttackOrder(Aimed, frozen=True, tag="attack"):
    """`using` is a key of MEANS, or a command's name."""

    using: Name = "any"


class EmpowerOrder(Order, frozen=True, tag="empower"):
    pass


class CleanseOrder(Order, frozen=True, tag="cleanse"):
    when: Literal["always", "lasting"] = "always"


class ChargeOrder(Order, frozen=True, tag="charge"):
    when: Literal["always", "spent"] = "always"


class GuardOrder(Order, frozen=True, tag="guard"):
    when: Literal["always", "hurt", "wind_up"] = "always"


class StyleOrder(Order, frozen=True, tag="style"):
    pass


ORDERS = (
    DodgeOrder,
    CoverOrder,
    HealOrder,
    AttackOrder,
    EmpowerOrder,
    CleanseOrder,
    ChargeOrder,
    GuardOrder,
    StyleOrder,
)

SHARES = {25: "a quarter", 50: "half", 75: "three quarters"}
MEANS = {"any": "my best attack", "command": "my best command", "strike": "a Strike", "raid": "a Raid"}
REMEDIES = {"any": "my best healing or a provision", "command": "my best healing command", "provision": "a provision"}
WHENS: dict[type[Order], dict[str, str]] = {
    DodgeOrder: {"always": "whenever I am attacked", "knock_out": "when I face a knock-out"},
    CoverOrder: {
        "knock_out": "when it would knock them out",
        "asked": "when they ask for it",
        "always": "whenever they are attacked",
    },
    CleanseOrder: {"always": "when I have a negative condition", "lasting": "when a negative condition will linger"},
    ChargeOrder: {"always": "when a command could come back", "spent": "when all my commands are cooling"},
    GuardOrder: {
        "always": "if I have an action left",
        "hurt": "when I am under half HP",
        "wind_up": "when an enemy is winding up",
    },
}
STYLE = "Use my style's buttons and offers, unless they cost HP or IP"
EMPOWER = "Use a command that empowers me"


def share(percent: int) -> str:
    return SHARES.get(percent, f"{percent}%")


def word_order(scene: Scene[Member], order: Order, viewer: Viewer) -> str:
    when = WHENS.get(type(order), {}).get(getattr(order, "when", ""), "")
    match order:
        case DodgeOrder():
            chance = f"if my chance is over {share(order.over)}" if order.over else "if I have any chance"
            return f"Dodge the biggest attack {chance}" + (f", {when}" if order.when != "always" else "")
        case CoverOrder():
            return f"Cover {name_in(scene, order.whom, viewer) if order.whom else 'an ally'} {when}"
        case HealOrder():
            whom = name_in(scene, order.whom, viewer) if order.whom else "myself or an ally"
            hurt = "when hurt at all" if order.under == 100 else f"when under {share(order.under)} HP"
            return f"Heal {whom} {hurt}, with {REMEDIES[order.using]}"
        case AttackOrder():
            return f"Attack {word_whom(scene, order.whom, viewer)} with {MEANS.get(order.using, order.using)}"
        case EmpowerOrder():
            return EMPOWER
        case StyleOrder():
            return STYLE
    return f"{order.do.title()} {when}"


def ask(name: str, label: str, answers: dict[str, str], value: str = "") -> Field:
    offered = choices({value: capitalised(text) for value, text in answers.items()})
    return Field(name, label, "one", value or offered[0].value, offered)


def order_menu(scene: Scene[Member], arena: Arena, one: Member, viewer: Viewer) -> list[Option]:
    kit = arena.kit(one)
    allies = [Choice(each.id, each.name) for each in arena.allies(one) if viewer.sees(each)]
    others = [each for each in allies if each.value != one.id]
    attacking = {name: name for name in arena.deck(one) if any(move.behaviour.attacks for move in kit.commands[name])}
    shares = {str(percent): text for percent, text in SHARES.items()}
    fields: dict[type[Order], tuple[Field, ...]] = {
        DodgeOrder: (ask("over", "If my chance is over", {"0": "nothing: any chance will do", **shares}, "50"),),
        CoverOrder: (Field("whom", "Whom", "one", "", (Choice("", "Any ally"), *others)),),
        HealOrder: (
            Field("whom", "Whom", "one", "", (Choice("", "Myself or any ally"), *allies)),
            ask("under", "When their HP is under", {**shares, "100": "full"}, "50"),
            ask("using", "With", REMEDIES),
        ),
        AttackOrder: (ask_whom(scene, one, AIMS, viewer), ask("using", "With", MEANS | attacking)),
    }
    details = {EmpowerOrder: f"{EMPOWER}.", StyleOrder: f"{STYLE}."}
    return [
        Option(
            kind().do.title(),
            kind(),
            "Orders",
            (*fields.get(kind, ()), *((ask("when", "When", WHENS[kind]),) if kind in WHENS else ())),
            detail=details.get(kind, ""),
        )
        for kind in ORDERS
        if kind is not StyleOrder or kit.styled
    ]
