"""Asking to join a listed encounter, and a GM's answer."""

from datetime import datetime

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from msgspec import Struct

from accounts.notices.delivery import notify, withdraw
from accounts.notices.kinds import Kind
from accounts.usernames import user_named
from combat.access import Seat
from combat.log import Log, open_log, refuse_if_archived
from combat.models import Encounter, Member
from combat.services.members import gms_of
from community.directory.follows import address_of
from community.models import JoinRequest
from core.storage_budget import spend
from rules.limits import Note
from rules.problems import Refusal


class Asking(Struct, forbid_unknown_fields=True):
    note: Note = ""


class JoinAnswer(Struct, forbid_unknown_fields=True):
    accept: bool


class SeenJoinRequest(Struct):
    name: str
    note: str
    created: datetime


@transaction.atomic
def ask_to_join(user: User, encounter: Encounter, asking: Asking) -> None:
    """For a listed encounter. Asking again only changes the note."""
    if encounter.archived:
        raise Refusal("This encounter has finished.")
    if encounter.members.filter(user=user).exists():
        raise Refusal("You are already a member of this encounter.")
    if encounter.entry.requests.filter(user=user, declined=True).exists():
        raise Refusal("Its GM has said no for now. You can ask again when it next looks for players.")
    spend(user.pk, len(asking.note))
    asked, is_new = encounter.entry.requests.update_or_create(user=user, defaults={"note": asking.note.strip()})
    if is_new:
        tell_gms(asked, encounter)


def tell_gms(asked: JoinRequest, encounter: Encounter) -> None:
    text, address = f"{asked.user.username} asks to join {encounter.title}.", reverse("listing", args=[encounter.id])
    notify(gms_of(encounter.id), text, address, topic=asked.topic, kind=Kind.REQUEST)


def take_back(user: User, encounter: Encounter) -> None:
    encounter.entry.requests.filter(user=user, declined=False).delete()


def waiting(seat: Seat) -> QuerySet[JoinRequest]:
    """Oldest first."""
    seat.require_gm()
    asked = JoinRequest.objects.filter(entry=seat.encounter.id, declined=False, user__is_active=True)
    return asked.select_related("user").order_by("id")


def see_request(asked: JoinRequest) -> SeenJoinRequest:
    return SeenJoinRequest(asked.user.username, asked.note, asked.created)


def answer(seat: Seat, name: str, verdict: JoinAnswer) -> None:
    seat.require_gm()
    encounter = seat.encounter
    with open_log(seat) as log:
        if (asked := waiting(seat).filter(user=user_named(name)).first()) is None:
            raise Refusal("That request has been answered or taken back.")
        if verdict.accept:
            refuse_if_archived(encounter)
            Member.objects.get_or_create(encounter=encounter, user=asked.user)
            log.touch()
            text = f"You have a seat in {encounter.title}. Choose your character."
            notify([asked.user], text, reverse("join", args=[encounter.id]), kind=Kind.INVITATION)
        else:
            asked.declined = True
            asked.save(update_fields=["declined"])
            forget_request(asked)
            text = f"{encounter.title} has no seat for you at present."
            notify([asked.user], text, address_of(encounter), kind=Kind.INVITATION)


def forget_request(instance: JoinRequest, **_: object) -> None:
    """Also hears that one is about to be deleted, as it is with its asker's account."""
    withdraw(instance.topic, gms_of(instance.entry_id))


def close_on_joining(instance: Member, **_: object) -> None:
    """Hears that a member is saved."""
    JoinRequest.objects.filter(entry=instance.encounter_id, user=instance.user_id).delete()


def pass_on_requests(log: Log, earlier: Encounter, **_: object) -> None:
    """Hears `encounter_continued`, once the new one is listed. Those who asked want to join the story where it is."""
    for asked in JoinRequest.objects.filter(entry=earlier.id).select_related("user"):
        forget_request(asked)
        asked.entry_id = log.encounter.id
        asked.save(update_fields=["entry"])
        if not asked.declined:
            tell_gms(asked, log.encounter)
