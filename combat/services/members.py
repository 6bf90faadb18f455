"""An encounter's members: their roles, and who runs which combatant. None of this is a step."""

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from accounts.usernames import user_named
from combat.access import Seat
from combat.log import Log, open_log
from combat.models import Encounter, Member, Step, new_invite
from rules.problems import Forbidden, Refusal


def member_named(seat: Seat, name: str) -> Member:
    member = seat.encounter.members.filter(user=user_named(name)).select_related("user").first()
    if member is None:
        raise Refusal(f"“{name}” is not a member of this encounter. Send them the invite link first.", "user")
    return member


def gms_of(encounter_id: str) -> QuerySet[Member, int]:
    """Their user ids."""
    return Member.objects.filter(encounter=encounter_id, gm=True).values_list("user", flat=True)


def encounters_run_by(user: User) -> set[str]:
    return set(Member.objects.filter(user=user, gm=True).values_list("encounter", flat=True))


def encounters_involving(user: User) -> QuerySet[Encounter]:
    """Those that they belong to or have posted in, in the order in which to lock them."""
    posted_in, member_of = Step.objects.filter(author=user), Member.objects.filter(user=user)
    involved = Q(id__in=posted_in.values("encounter")) | Q(id__in=member_of.values("encounter"))
    return Encounter.objects.filter(involved).order_by("id")


def require_another_gm(seat: Seat, leaving: Member) -> None:
    if leaving.gm and not seat.encounter.members.filter(gm=True).exclude(id=leaving.id).exists():
        raise Refusal("An encounter needs a GM. Make someone else one first.")


def set_role(seat: Seat, name: str, gm: bool) -> None:
    seat.require_gm()
    with open_log(seat) as log:
        member = member_named(seat, name)
        if not gm:
            require_another_gm(seat, member)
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
        require_another_gm(seat, member)
        release(log, member.user_id)
        member.delete()
        member.user.notices.filter(address__startswith=seat.encounter.get_absolute_url()).delete()
        log.touch()


def release(log: Log, user_id: int) -> None:
    """Their combatants pass to the GMs."""
    give_whole_time(log, [id for id, user in log.ledger.players.items() if user == user_id])
    log.ledger.release(user_id)


def give_whole_time(log: Log, combatants: list[str]) -> None:
    """Whoever takes a turn over has not used any of its time."""
    log.ledger.handed_over = log.ledger.still_waited_on(log.ledger.handed_over | dict.fromkeys(combatants, log.touch()))


def hand_over(seat: Seat, combatant: str, name: str) -> None:
    """Make a member a combatant's player or, with no name, give it back to the GMs."""
    seat.require_gm()
    with open_log(seat) as log:
        players, id = log.ledger.players, log.find(combatant).id
        before = players.get(id)
        assign(seat, players, id, name)
        if players.get(id) != before:
            give_whole_time(log, [id])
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
