"""Asking allies for Cover, which takes no turn."""

from rules.command.fight.arena import Arena, Fight
from rules.command.fight.attacks import why_not_covered
from rules.command.fight.events import CoverAsked
from rules.command.fight.intents import AskCover
from rules.command.fight.refusals import would_fall
from rules.command.fight.state import Attack, Member
from rules.problems import Refusal


def could_cover(arena: Arena, one: Member) -> list[Member]:
    # Whether an NPC faces a knock-out would give its HP away, so it is asked either way.
    allies = (each for each in arena.allies(one) if each is not one and not (each.down or each.hidden))
    return [each for each in allies if each.npc or not would_fall(arena, each)]


def why_not_ask(arena: Arena, attack: Attack) -> str:
    return "Cover has been asked for already." if attack.asked else why_not_covered(arena.edition, attack)


def ask_cover(fight: Fight, one: Member, intent: AskCover) -> None:
    """With no attack named, it asks about every one that could be Covered."""
    meant = [attack for attack in one.incoming if intent.attack in ("", attack.id)]
    if not meant:
        raise Refusal("No such attack is incoming.", "attack", "cover")
    askable = [attack for attack in meant if not why_not_ask(fight, attack)]
    if not askable:
        raise Refusal(why_not_ask(fight, meant[0]), "attack", "cover")
    allies = could_cover(fight, one)
    if not allies:
        raise Refusal("No ally is in a state to Cover.", rule="cover")
    for attack in askable:
        attack.asked = True
        fight.tell(CoverAsked(subject=one.id, other=attack.by, name=attack.name))
    fight.play.outcome = {"asked": [] if one.hidden else [each.id for each in allies]}
