"""Between fights: what a fight leaves behind, Tents, and changing a deck or a sheet."""

from collections.abc import Iterator, Sequence

from rules.command.fight import conditions, cooldown, health, settlement
from rules.command.fight.arena import Arena, Fight, needs_of
from rules.command.fight.events import DeckChanged
from rules.command.fight.intents import ChangeDeck, CoolCommand
from rules.command.fight.kit import Kit
from rules.command.fight.state import Member
from rules.command.fighter import Fighter, Npc
from rules.command.provisions import TENT_HP
from rules.common.intents import Intent
from rules.common.lines import Term, plural
from rules.names import named
from rules.problems import Refusal


def clear_fight_state(fight: Fight, one: Member) -> None:
    """Only HP, IP and cooldowns carry over from a fight."""
    kit = fight.kit(one)
    one.turn = None
    health.lose_effects(fight, one)
    one.incoming, one.fired, one.reminders, one.last_action_kinds, one.last_targets = [], {}, [], (), ()
    one.resource, one.styled = kit.starting_resource, kit.styled
    one.remembered, one.auras, one.history, one.attacked_last_turn = None, (), [], ()


def count_post(fight: Fight, one: Member) -> None:
    if fight.state.fighting:
        return
    rested = one.tents.count(1)
    one.tents = [posts - 1 for posts in one.tents if posts > 1]
    for _ in range(rested):
        bonus, one.tent_bonus = one.tent_bonus, 0
        health.heal(fight, one, (Term(TENT_HP), *[Term(bonus, "bonus")] * bool(bonus)), "the Tent")
        for name in list(one.cooling):
            cooldown.ready(fight, one, name, "Tent")


def why_deck_is_fixed(arena: Arena, one: Member) -> str:
    if isinstance(arena.kit(one).sheet, Npc):
        return "All of an NPC's commands are in its deck."
    return "A deck changes only between fights." if arena.state.fighting else ""


def why_overfull(arena: Arena, fighter: Fighter, deck: Sequence[str]) -> str:
    for mirage, room, label in ((False, fighter.deck_slots, "deck"), (True, arena.edition.mirage_slots, "Extra Deck")):
        slots = fighter.slots_for(deck, mirage)
        if slots > room:
            return f"Those commands take {plural(slots, 'slot')}, and the {label} has {room}."
    return ""


def change_deck(fight: Fight, one: Member, intent: ChangeDeck) -> None:
    if why := why_deck_is_fixed(fight, one):
        raise Refusal(why, rule="deck")
    fighter = fight.kit(one).fighter
    deck: list[str] = []
    for typed in intent.commands:
        name = named(typed, fighter.commands)
        if name is None:
            raise Refusal(f"{one.name} has no command “{typed}”.", "commands", "deck")
        if name in deck:
            raise Refusal(f"{name} can be in the deck only once.", "commands", "deck")
        deck.append(name)
    if why := why_overfull(fight, fighter, deck):
        raise Refusal(why, "commands", "deck")
    one.deck = tuple(deck)
    fight.tell(DeckChanged(subject=one.id, commands=one.deck))


def refit(fight: Fight, one: Member, earlier: Kit) -> None:
    """It keeps the damage taken, the IP spent, its cooldowns and, if that still fits, the deck that it chose."""
    kit = fight.kit(one)
    before, after = earlier.fighter, kit.fighter
    if not one.down:
        one.hp = max(1, one.hp + after.hp - before.hp)
    one.ip = max(0, one.ip + after.ip - before.ip)
    one.cooling = [name for typed in one.cooling if (name := named(typed, kit.commands))]
    if one.deck is not None:
        fits = all(name in after.commands for name in one.deck) and not why_overfull(fight, after, one.deck)
        one.deck = one.deck if fits and after.deck == before.deck else None
    # These name parts of the earlier sheet.
    for key in [key for key in one.conditions if (name := conditions.granted_by(key)) and name not in kit.commands]:
        conditions.end(fight, one, key)
    keeps_resource = fight.state.fighting and earlier.resource and kit.resource
    one.resource = min(one.resource, kit.resource.top) if keeps_resource and kit.resource else kit.starting_resource
    one.styled |= kit.styled
    one.watches |= kit.watches
    one.reads_history |= kit.reads_history
    fight.needs = fight.play.needs = needs_of(fight.state)
    # What the players learned of the earlier sheet must not tell them of this one.
    one.known_affinities = [
        term for term in one.known_affinities if kit.affinities.get(term) == earlier.affinities.get(term)
    ]
    one.thing = not after.actions
    if one.thing and one.acting:
        health.close_turn(fight, one)
    while one.incoming and not kit.reacts:
        settlement.land(fight, one, one.incoming.pop(0))


def carry_over(arena: Arena, one: Member, earlier: Member, cooldowns: bool) -> Iterator[Intent]:
    """The deck that it chose, unless its sheet's has changed or it no longer fits, and what is cooling in that."""
    fighter, deck, chosen = arena.kit(one).fighter, tuple(arena.deck(one)), earlier.deck
    if chosen is not None and chosen != deck:
        fits = all(name in fighter.commands for name in chosen) and not why_overfull(arena, fighter, chosen)
        if fits and fighter.deck == arena.kit(earlier).fighter.deck:
            deck = chosen
            yield ChangeDeck(actor=one.id, commands=deck)
    for typed in earlier.cooling if cooldowns else ():
        if name := named(typed, deck):
            yield CoolCommand(targets=(one.id,), name=name, reason="carried over")
