"""An encounter's members: their roles, and who runs which combatant. None of this is a step."""

from combat.access import Seat
from combat.log import open_log
from combat.models import Encounter, Member, new_invite
from config.accounts.names import user_named
from rules.problems import Forbidden, Refusal


def member_named(seat: Seat, name: str) -> Member:
    member = seat.encounter.members.filter(user=user_named(name)).select_related("user").first()
    if member is None:
        raise Refusal(f"“{name}” is not a member of this encounter. Send them the invite link first.", "user")
    return member


def keep_a_gm(seat: Seat, leaving: Member) -> None:
    if leaving.gm and not seat.encounter.members.filter(gm=True).exclude(id=leaving.id).exists():
        raise Refusal("An encounter needs a GM. Make someone else one first.")


def set_role(seat: Seat, name: str, gm: bool) -> None:
    seat.require_gm()
    with open_log(seat) as log:
        member = member_named(seat, name)
        if not gm:
            keep_a_gm(seat, member)
        member.gm = gm
        member.save()
        log.touch()


def remove_member(seat: Seat, name: str) -> None:
    """The invite is renewed, or it would let someone who was removed back in."""
    seat.require_member()
    with open_log(seat) as log:
        member = member_named(seat, name)
        if member.user != seat.user:
            seat.require_gm()
            Encounter.objects.filter(id=seat.encounter.id).update(invite=new_invite())
        keep_a_gm(seat, member)
        log.ledger.release(member.user_id)
        member.delete()
        log.touch()


def hand_over(seat: Seat, combatant: str, name: str) -> None:
    """Make a member a combatant's player or, with no name, give it back to the GMs."""
    seat.require_gm()
    with open_log(seat) as log:
        assign(seat, log.ledger.players, log.find(combatant).id, name)
        log.ledger.stand_ins.pop(combatant, None)
        log.touch()


def name_stand_in(seat: Seat, combatant: str, name: str) -> None:
    """Let another member act for a combatant as well or, with no name, stop them."""
    seat.require_member()
    with open_log(seat) as log:
        one = log.find(combatant)
        if not seat.gm and log.ledger.players.get(one.id) != seat.person.pk:
            raise Forbidden(f"Only {one.name}'s own player can name a stand-in.")
        assign(seat, log.ledger.stand_ins, one.id, name)
        log.touch()


def assign(seat: Seat, holders: dict[str, int], combatant: str, name: str) -> None:
    if name:
        holders[combatant] = member_named(seat, name).user_id
    else:
        holders.pop(combatant, None)


def seat_of_member(seat: Seat, name: str) -> Seat:
    """For a GM to look through: a member's seat or, with no name, a spectator's."""
    seat.require_gm()
    if not name:
        return Seat(seat.encounter, None)
    member = member_named(seat, name)
    return Seat(seat.encounter, member.user, member=True, gm=member.gm)
