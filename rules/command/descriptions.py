"""What a command does, in sentences generated from its properties."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rules.command.behaviour import Amount, Behaviour, behaviours_of, deals_damage
from rules.command.commands import AnyProperty, Command, Commanding, Empowering, Hindering, Versatile
from rules.command.editions import ORDINARY, Edition
from rules.command.style_language import Style
from rules.command.styles.grammar import is_for_stylish
from rules.command.styles.wording import word_rule, word_stylish
from rules.command.terms import RollKind
from rules.names import capitalised

ROLL_NAMES: dict[RollKind, str] = {
    "damage": "damage",
    "healing": "healing",
    "dodge": "Dodge",
    "guard": "Guard",
    "cover": "Cover",
    "inflict": "inflicting conditions",
    "cooldown": "the cooldown roll",
    "charge": "Charge",
    "cleanse": "Cleanse",
}


def describe_command(command: Command, edition: Edition, style: Style | None = None) -> str:
    """Its owner's style lets a Stylish property call the resource by its name."""
    first, *others = (
        describe_behaviour(command, behaviour, edition, style) for behaviour in behaviours_of(command, edition)
    )
    return first + "".join(f" Or instead: {each}" for each in others)


def describe_behaviour(command: Command, behaviour: Behaviour, edition: Edition, style: Style | None) -> str:
    said = "; ".join(clauses(command, behaviour, edition))
    if said and behaviour.rolls and command.stat:
        said = f"Roll {command.stat.upper()}: {said}"
    sentences = [f"{capitalised(said)}."] if said else []
    if behaviour.overcharged == 1 and behaviour.attacks and behaviour.helps:
        sentences.append("It may reach any number of enemies or any number of allies, but not both.")
    if behaviour.extra_turns:
        sentences.append(f"Its effects last {behaviour.extra_turns} more turns.")
    if behaviour.stylish:
        sentences += (f"Stylish: {word_stylish([rule], style or Style(), edition)}" for rule in behaviour.stylish)
    elif "stylish" in behaviour.types and style:
        rules = (rule for each in style.features if not each.is_condition for rule in each.rules)
        wanted = filter(is_for_stylish, rules)
        sentences += (f"Stylish, from the style: {word_rule(rule, style, edition, 'feature')}" for rule in wanted)
    sentences += [f"{each.name}: {each.text}" for each in dict.fromkeys(behaviour.homebrew)]
    for granted in behaviour.grants:
        sentences.append(f"{granted.name or 'The temporary command'}: {describe_command(granted, edition, style)}")
    return " ".join(sentences) or "It does nothing yet."


def clauses(command: Command, behaviour: Behaviour, edition: Edition) -> Iterator[str]:
    many = behaviour.overcharged >= max(1, behaviour.attacks + behaviour.helps)
    die = {each: each if behaviour.fixed is None else str(behaviour.fixed) for each in ("HR", "LR")}
    enemies, allies = ("any number of enemies", "any number of allies") if many else ("one enemy", "one ally")
    if behaviour.empowers:
        yield f"give {allies} {' and '.join(effect_text(each, edition) for each in behaviour.empowers)}"
    if behaviour.action and not deals_damage(behaviour.action, edition):
        whom = f" for {allies}" if behaviour.shared else ""
        yield f"{behaviour.action.title()} with {die[behaviour.action_die]}{whom}"
    if behaviour.damage:
        element = f"{command.element.title()} " if command.element else ""
        damage = f"{amount_text(behaviour.damage, behaviour.fixed)} {element}damage"
        if behaviour.action and deals_damage(behaviour.action, edition):
            whom = "the attacker" if behaviour.action == "counterattack" else enemies
            yield f"{behaviour.action.title()} {whom} for {damage}"
        else:
            yield f"deal {damage} to {enemies}"
    for place, each in enumerate(behaviour.hinders):
        whom = "" if behaviour.damage or place else f" on {enemies}"
        yield f"inflict {effect_text(each.effect, edition)}{whom} if {die[each.die]} is {ORDINARY.inflict} or more"
    if behaviour.healing:
        yield f"heal {allies} for {amount_text(behaviour.healing, behaviour.fixed)}"
    if behaviour.quickening:
        yield "gain one more basic action each turn"
    for granted in behaviour.grants:
        yield f"gain {granted.name or 'a temporary command'} while it lasts"


def list_properties(properties: Sequence[AnyProperty]) -> str:
    """All that its CP is spent on, in order. Some properties add nothing to the sentence that says what it does."""

    def name(each: AnyProperty) -> str:
        if isinstance(each, Versatile):
            return f"Versatile ({list_properties(each.properties)})"
        if isinstance(each, Commanding) and each.command:
            return f"Commanding ({list_properties(each.command.properties)})"
        return each.label

    runs = ((text, len(list(run))) for text, run in groupby(map(name, properties)))
    return ", ".join(text + f" × {times}" * (times > 1) for text, times in runs) or "none"


def amount_text(amount: Amount, fixed: int | None = None) -> str:
    if fixed is not None:
        return str(fixed)
    return f"{amount.die} + {amount.bonus}" if amount.bonus else amount.die


def effect_text(effect: Empowering | Hindering, edition: Edition) -> str:
    if effect.condition or not effect.roll:
        return edition.term_name(effect.condition) or "a condition still to be chosen"
    return f"{'+2' if isinstance(effect, Empowering) else '−2'} to {ROLL_NAMES[effect.roll]}"
