"""Opening an encounter, and the GM's say over it and its members. None of this is a step."""

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from msgspec import UNSET, Struct, UnsetType

from combat.access import Seat
from combat.log import open_log
from combat.models import Encounter, Member, new_invite
from config.accounts.names import user_named
from rules.limits import Description, Name
from rules.problems import Forbidden, Refusal
from rules.registry import game_of
from rules.storage import dump
from rules.table.state import Settings, State


class Opening(Struct, forbid_unknown_fields=True):
    """With no `ruleset`, the site's default."""

    title: Name
    ruleset: Name = ""
    settings: Settings = Settings()
    public: bool = False


class Changes(Struct, forbid_unknown_fields=True):
    """A field that is left out stays as it is. `new_invite` revokes the old link."""

    title: Name | UnsetType = UNSET
    notes: Description | UnsetType = UNSET
    public: bool | UnsetType = UNSET
    archived: bool | UnsetType = UNSET
    new_invite: bool = False


def checked_title(title: str) -> str:
    if not title.strip():
        raise Refusal("Give the encounter a title.", "title")
    return title.strip()


@transaction.atomic
def open_encounter(gm: User, opening: Opening) -> Encounter:
    game, state = game_of(opening.ruleset or settings.DEFAULT_RULESET), dump(State(opening.settings))
    encounter = Encounter.objects.create(
        title=checked_title(opening.title), ruleset=game.id, opening=state, state=state, public=opening.public
    )
    Member.objects.create(encounter=encounter, user=gm, gm=True)
    return encounter


def change_encounter(seat: Seat, changes: Changes) -> None:
    seat.require_gm()
    fields = {
        name: value
        for name in ("title", "notes", "public", "archived")
        if (value := getattr(changes, name)) is not UNSET
    }
    if "title" in fields:
        fields["title"] = checked_title(fields["title"])
    if changes.new_invite:
        fields["invite"] = new_invite()
    with open_log(seat) as log:
        Encounter.objects.filter(id=seat.encounter.id).update(**fields)
        if fields.keys() - {"notes", "invite"}:
            log.touch()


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
    """Their combatants pass to the GMs. The invite is renewed, or it would let someone who was removed back in."""
    seat.require_member()
    with open_log(seat) as log:
        member = member_named(seat, name)
        if member.user != seat.user:
            seat.require_gm()
            Encounter.objects.filter(id=seat.encounter.id).update(invite=new_invite())
        keep_a_gm(seat, member)
        for holders in (log.ledger.players, log.ledger.stand_ins):
            for id in [id for id, user in holders.items() if user == member.user_id]:
                del holders[id]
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
