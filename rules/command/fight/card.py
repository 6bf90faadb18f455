"""A combatant's card on the board, built from what one viewer may know."""

from rules.command.fight import conditions, cooldown
from rules.command.fight.affinities import nullifies
from rules.command.fight.arena import Arena
from rules.command.fight.attacks import amount_of, why_not_dodged
from rules.command.fight.kit import LABELS, Kit, affinity_texts
from rules.command.fight.moves import basic_moves
from rules.command.fight.odds import dodge_chance
from rules.command.fight.refusals import actions_left, hp_at_stake
from rules.command.fight.rolls import NEXT, modifier_in
from rules.command.fight.state import Attack, Aura, Held, Member, Status
from rules.command.names import mark_name
from rules.command.style_language import TIMED_VALUE
from rules.common.board import Ability, Card, Chip, Incoming, Pool, hp_pool
from rules.common.lines import plural, spell_list
from rules.common.state import Viewer
from rules.limits import STYLE_CHECKS

# A board has up to a hundred cards, so each gets a small share of what a menu may work out.
CARD_CHECKS = STYLE_CHECKS // 10


def card(arena: Arena, one: Member, viewer: Viewer) -> Card:
    arena.allowance.checks = CARD_CHECKS
    kit, knows, settings = arena.kit(one), viewer.knows(one), arena.state.settings
    at_stake = hp_at_stake(arena, one, one.incoming, viewer) if one.incoming and viewer.knows_hp(one, settings) else 0
    pools = hp_pool(one, one.hp, max(1, kit.fighter.hp), settings, viewer, 0 if arena.allowance.is_spent else at_stake)
    deck = [name for name in arena.deck(one) if knows or not cooldown.is_secret(one, name)]
    return Card(
        pools=pools + own_pools(kit, one) if knows else pools,
        conditions=tuple([chip_of(held, knows) for held in one.conditions.values()]),
        commands=tuple([Ability(name, name not in one.cooling) for name in deck]),
        incoming=tuple([incoming_of(arena, one, attack, viewer) for attack in one.incoming]),
        marks=marks_of(arena, one, knows),
        facts=facts_of(arena, one, viewer),
    )


def own_pools(kit: Kit, one: Member) -> tuple[Pool, ...]:
    ip = Pool("ip", "IP", one.ip, kit.fighter.ip, fill=share(one.ip, kit.fighter.ip))
    resource = kit.resource
    if resource is None:
        return (ip,)
    name, value = resource.name or "Resource", one.resource
    if resource.labels:
        return (ip, Pool("resource", name, value, band=resource.label(value)))
    return (ip, Pool("resource", name, value, resource.top, fill=share(value, resource.top)))


def share(value: int, maximum: int) -> int:
    return 100 * value // maximum if maximum else 0


def topic_of(status: Status) -> str:
    if status.key.startswith((conditions.CUSTOM, NEXT, TIMED_VALUE)):
        return "styles"
    if conditions.granted_by(status.key):
        return "commanding"
    if modifier_in(status.key):
        return "empowering" if status.good else "hindering"
    return "quickening" if status == conditions.QUICK else status.key


def label_of(status: Status, knows: bool) -> str:
    """The command that Commanding gives is as secret as any other."""
    granted = conditions.granted_by(status.key)
    return f"{status.name} ({granted})" if granted and knows else status.name


def chip_of(held: Held, knows: bool) -> Chip:
    status = held.status
    label = label_of(status, knows)
    # A made-up key can hold a combatant's id or a secret command's name.
    id = label if ":" in status.key else status.key
    return Chip(id, label, held.turns or None, "good" if status.good else "bad", topic_of(status))


def attack_name(arena: Arena, attack: Attack, viewer: Viewer) -> str:
    return f"{viewer.name(arena.state.combatants[attack.by])}'s {attack.name}" if attack.by else attack.name


def attack_text(arena: Arena, one: Member, attack: Attack, viewer: Viewer) -> str:
    parts = [rider.status.name for rider in attack.riders]
    if attack.die:
        element = f" {attack.element.title()}" if attack.element else ""
        parts.insert(0, f"{amount_of(arena, one, attack, viewer)}{element} damage")
    if nullified := nullifies(arena, one, attack.element, viewer):
        parts.append("no effect" if nullified == "immune" else "absorbed")
    elif attack.die and not attack.dodgeable:
        parts.append("no Dodge")
    parts += ["passes Guard by"] * attack.pierces
    note = " (Covered)" if attack.cover is not None else " (asks for Cover)" if attack.asked else ""
    return f"{attack_name(arena, attack, viewer)}: {', '.join(parts)}{note}"


def incoming_of(arena: Arena, one: Member, attack: Attack, viewer: Viewer) -> Incoming:
    chance = None
    if viewer.knows(one):
        dodge = basic_moves(arena.edition)["dodge"]
        chance = 0.0 if why_not_dodged(arena.edition, attack) else dodge_chance(arena, one, dodge, attack, viewer)
    amount = amount_of(arena, one, attack, viewer) if attack.die else None
    return Incoming(
        attack.id, attack_text(arena, one, attack, viewer), amount, None if arena.allowance.is_spent else chance
    )


def marks_of(arena: Arena, one: Member, knows: bool) -> tuple[Chip, ...]:
    turn = one.turn
    defended = one.guard or one.recoil or one.shell or one.shield
    if not (turn or defended or one.breach or one.tents or one.invoked or one.asked or one.auras or one.remembered):
        return ()
    amounts = [
        ("guard", "Guard", one.guard, "guard"),
        ("recoil", "Recoil deals", one.recoil, "recoil"),
        ("shell", "Shell", one.shell, "shell"),
        ("shield", "Shield", one.shield, "styles"),
        ("breach", "Breach", one.breach or 0, "breach"),
    ]
    if turn:
        amounts += [
            ("next-guard", "Next Guard", turn.guard, "guard"),
            ("next-shell", "Next Shell", turn.shell, "shell"),
        ]
    chips = [Chip(id, f"{label} {amount}", tone="good", rule=rule) for id, label, amount, rule in amounts if amount]
    if turn and knows:
        chips.append(Chip("actions", f"{plural(max(0, actions_left(arena, one)), 'action')} left", rule="turns"))
    if one.tents:
        chips.append(Chip("tent", f"Tent: {plural(min(one.tents), 'post')} to go", rule="tent"))
    if one.invoked:
        chips.append(Chip("mark", f"Invokes {mark_name(one.invoked)}", tone="style", rule="marks"))
    chips += (aura_chip(arena, aura) for aura in one.auras)
    if one.remembered and knows:
        chips.append(Chip("remembered", f"Remembers {one.remembered.title()}", tone="style", rule="styles"))
    if one.asked:
        stats = spell_list(request.stat.upper() for request in one.requests)
        chips.append(Chip("asked", f"To roll {stats}", tone="style", rule="stats"))
    return tuple(chips)


def aura_chip(arena: Arena, aura: Aura) -> Chip:
    if aura.term:
        gives, good = f"{LABELS[aura.roll]} {arena.edition.term_name(aura.term)}", aura.roll != "weak"
    else:
        status = conditions.modifier_status(aura.roll, aura.amount)
        gives, good = status.name + " with some actions" * bool(aura.ifs), status.good
    return Chip("aura", f"{aura.name}: {gives}", tone="good" if good else "bad", rule="styles")


def facts_of(arena: Arena, one: Member, viewer: Viewer) -> tuple[str, ...]:
    kit = arena.kit(one)
    if viewer.knows(one):
        facts = [kit.dice_text, *kit.affinity_texts]
    else:
        facts = affinity_texts(arena.edition, {term: kit.affinities.get(term, "") for term in one.known_affinities})
    if one.conditions:
        facts += compulsions(arena, one, viewer)
    if one.tents and not arena.state.fighting:
        facts.append(f"The Tent gives its rest after {plural(min(one.tents), 'more post')} of story.")
    if one.reminders:
        cast = arena.state.combatants
        facts += [f"{each.name}: {each.text}" for each in one.reminders if viewer.knows(cast[each.owner])]
    return tuple(facts)


def compulsions(arena: Arena, one: Member, viewer: Viewer) -> list[str]:
    """The reminders for conditions such as Berserk and Panic."""
    cast = arena.state.combatants
    return [
        f"{held.status.name}: {condition.describe(viewer.name(cast[held.by]) if held.by else 'its source')}"
        for id, condition in arena.edition.conditions.compelling.items()
        if (held := one.conditions.get(id))
    ]
