"""What the GM can set by hand."""

from collections.abc import Callable, Sequence

from rules.command.editions import Edition
from rules.command.fight import conditions, cooldown, health
from rules.command.fight.affinities import show_affinity
from rules.command.fight.arena import Arena, Fight, Happening
from rules.command.fight.card import label_of
from rules.command.fight.events import AffinityShown, AttackDropped
from rules.command.fight.intents import AboutOne, CoolCommand, DropAttack, ReadyCommand, RevealAffinity
from rules.command.fight.rolls import NEXT
from rules.command.fight.state import Member, Status
from rules.common.board import Pool
from rules.fields import Choice
from rules.names import named
from rules.problems import Refusal


def pools(arena: Arena, one: Member) -> list[Pool]:
    kit = arena.kit(one)
    found = [
        Pool("hp", "HP", one.hp, kit.fighter.hp),
        Pool("ip", "IP", one.ip, kit.fighter.ip),
        Pool("guard", "Guard", one.guard),
        Pool("shell", "Shell", one.shell),
    ]
    if arena.edition.breach == "boosts_next_attack":
        found.append(Pool("breach", "Breach", one.breach or 0))
    if kit.resource:
        found.append(Pool("resource", kit.resource.name or "Resource", one.resource, kit.resource.top))
    return found


def set_pool(fight: Fight, one: Member, pool: str, value: int) -> None:
    if pool == "breach":
        one.breach = value or None
    elif pool != "hp":
        setattr(one, pool, value)
    elif value:
        if value != one.hp:
            fight.note(Happening("healed" if value > one.hp else "hurt", one, amount=abs(value - one.hp)))
        health.raise_hp(fight, one, value)
    elif not one.down:
        fight.note(Happening("hurt", one, amount=one.hp))
        fight.note(Happening("falls", one, fell_with=one.conditions))
        # The GM's word is no blow, so a Phoenix Down does not answer it.
        one.hp = 0
        health.knock_out(fight, one)


def statuses(arena: Arena) -> dict[str, Status]:
    """Every condition that the GM can give or end, by key."""
    present = arena.state.present()
    found = [*conditions.standard_statuses(arena), conditions.QUICK]
    if conditions.PHOENIX.key in arena.edition.provisions:
        found.append(conditions.PHOENIX)
    for one in present:
        found += conditions.custom_statuses(arena, one)
    found += conditions.MODIFIERS
    found += (held.status for one in present for held in one.conditions.values())
    return {status.key: status for status in found}


def condition_choices(arena: Arena) -> list[Choice]:
    return [Choice(key, label_of(status, knows=False)) for key, status in statuses(arena).items()]


def element_choices(edition: Edition) -> list[Choice]:
    return [Choice(element, edition.term_name(element)) for element in edition.elements]


def set_condition(fight: Fight, one: Member, key: str, turns: int) -> None:
    if not turns:
        if key in one.conditions:
            conditions.remove(fight, one, key)
        return
    if one.down:
        raise Refusal(f"{one.name} is knocked out, and the fallen hold no conditions.", "targets", "knock-out")
    status = statuses(fight)[key]
    if (command := conditions.granted_by(key)) and command not in fight.kit(one).commands:
        raise Refusal(f"{one.name} has no command that gives {command}.", "condition")
    held = one.conditions.get(key) or conditions.hold(fight, one, status, turns)
    held.turns = 0 if key.startswith(NEXT) else turns


def unready(arena: Arena, one: Member) -> list[str]:
    return one.cooling


def ready(arena: Arena, one: Member) -> list[str]:
    return [name for name in arena.deck(one) if name not in one.cooling]


def unknown_affinities(arena: Arena, one: Member) -> list[str]:
    return sorted(arena.kit(one).affinities.keys() - one.known_affinities) if one.npc else []


Listing = Callable[[Arena, Member], list[str]]


def subject_of(fight: Fight, intent: AboutOne, listing: Listing, lacking: str) -> tuple[Member, str]:
    id, _, typed = (intent.targets[0], "", intent.name) if intent.targets else intent.name.partition("/")
    if len(intent.targets) > 1:
        raise Refusal("Choose one combatant.", "targets")
    one = fight.play.find(id)
    names = listing(fight, one)
    name = named(typed, names) or named(fight.edition.term_id(typed), names)
    if name is None:
        raise Refusal(f"{one.name} has no {lacking} “{typed[:100]}”.", "name")
    return one, name


def ready_command(fight: Fight, intent: ReadyCommand) -> None:
    one, name = subject_of(fight, intent, unready, "cooling command")
    cooldown.ready(fight, one, name, by_the_gm(intent.reason))


def cool_command(fight: Fight, intent: CoolCommand) -> None:
    one, name = subject_of(fight, intent, ready, "ready command")
    cooldown.cool(fight, one, name, by_the_gm(intent.reason))


def set_cooldowns(fight: Fight, one: Member, cooling: Sequence[str], reason: str) -> None:
    known, wanted = (*fight.deck(one), *one.cooling), []
    for typed in cooling:
        if (name := named(typed, known)) is None:
            raise Refusal(f"{one.name} has no command “{typed}” in the deck.", "cooldown", "cooldown")
        wanted.append(name)
    for name in [name for name in one.cooling if name not in wanted]:
        cooldown.ready(fight, one, name, by_the_gm(reason))
    for name in dict.fromkeys(name for name in wanted if name not in one.cooling):
        cooldown.cool(fight, one, name, by_the_gm(reason))


def by_the_gm(reason: str) -> str:
    return f"the GM: {reason.strip()}" if reason.strip() else "the GM"


def reveal_affinity(fight: Fight, intent: RevealAffinity) -> None:
    one, term = subject_of(fight, intent, unknown_affinities, "secret affinity to")
    found = show_affinity(fight, one, term)
    name = fight.edition.term_name(term)
    fight.tell(AffinityShown(subject=one.id, name=name, affinity=found, reason=intent.reason.strip()))


def drop_attack(fight: Fight, intent: DropAttack) -> None:
    for one in fight.state.present():
        for attack in one.incoming:
            if attack.id == intent.attack:
                one.incoming.remove(attack)
                fight.tell(
                    AttackDropped(subject=one.id, other=attack.by, name=attack.name, reason=intent.reason.strip())
                )
                return
    raise Refusal("No such attack is incoming.", "attack")
