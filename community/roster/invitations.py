"""A GM's invitation to a character on the roster, and its player's answer."""

from datetime import datetime

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.urls import reverse
from msgspec import Struct

from accounts.notices.delivery import notify
from accounts.notices.kinds import Kind
from accounts.notices.models import Notice
from characters.library import why_not_seated
from characters.models import Book
from combat.access import Seat, seat_at
from combat.log import Log, open_log, refuse_if_archived
from combat.models import Encounter, JoinedSheet, Member
from combat.services.combatants import add_character, join_with_book
from combat.services.members import gms_of
from community.appearances import books_present
from community.models import CharacterInvitation
from community.roster.characters import approved_of, on_roster
from community.summaries import LONG_COLUMNS
from core.transactions import queued_transaction
from rules.limits import COMBATANTS, Name
from rules.problems import Refusal


class Inviting(Struct, forbid_unknown_fields=True):
    book: Name


class InvitationAnswer(Struct, forbid_unknown_fields=True):
    accept: bool


class Invited(Struct):
    """A character with no player yet is seated at once, as `combatant`. Otherwise its player has been asked."""

    combatant: str | None


class SeenInvitation(Struct):
    encounter: str
    title: str
    game: str
    gms: list[str]
    book: str
    character: str
    created: datetime


def all_invitations() -> QuerySet[CharacterInvitation]:
    unread = [f"encounter__{name}" for name in (*LONG_COLUMNS, "state", "ledger_text")]
    gms = Prefetch("encounter__members", Member.objects.filter(gm=True).select_related("user").order_by("id"))
    invitations = CharacterInvitation.objects.select_related("encounter", "book__approved").prefetch_related(gms)
    return invitations.defer(*unread, "book__sheet", "book__earlier", "book__approved__sheet").order_by("-id")


def sent_from(seat: Seat) -> QuerySet[CharacterInvitation]:
    seat.require_gm()
    return all_invitations().filter(encounter=seat.encounter)


def sent_to(user: User) -> QuerySet[CharacterInvitation]:
    return all_invitations().filter(book__owner=user, encounter__archived=False)


def see_invitation(invitation: CharacterInvitation) -> SeenInvitation:
    encounter, book = invitation.encounter, invitation.book
    name, gms = approved_of(book).title, [member.user.username for member in encounter.members.all()]
    return SeenInvitation(encounter.id, encounter.title, encounter.game.name, gms, book.id, name, invitation.created)


def why_not_invite(seat: Seat, book: Book) -> str:
    return why_not_seated(approved_of(book), seat.encounter.game, seat.scene.state.settings)


def invite(seat: Seat, inviting: Inviting) -> Invited:
    seat.require_gm()
    encounter = seat.encounter
    refuse_if_archived(encounter)
    if (book := on_roster().filter(id=inviting.book).first()) is None:
        raise Refusal("Choose a character from the roster.", "book")
    revision = approved_of(book)
    if why_not := why_not_invite(seat, book):
        raise Refusal(why_not, "book")
    if book.claim:
        with open_log(seat) as log:
            return Invited(add_character(log, revision))
    if book.id in books_present(seat):
        raise Refusal(f"{revision.title} is already in this encounter.", "book")
    if sent_from(seat).count() >= COMBATANTS:
        raise Refusal(f"At most {COMBATANTS} invitations can wait at once. Take some back first.", "book")
    with transaction.atomic():
        invitation, is_new = CharacterInvitation.objects.get_or_create(encounter=encounter, book=book)
        if is_new:
            tell_player(invitation)
    return Invited(None)


def tell_player(invitation: CharacterInvitation) -> None:
    text = f"{approved_of(invitation.book).title} is invited to {invitation.encounter.title}."
    notify([invitation.book.owner_id], text, reverse("my_invitations"), topic=invitation.topic, kind=Kind.INVITATION)


def take_back(seat: Seat, book_id: str) -> None:
    seat.require_gm()
    CharacterInvitation.objects.filter(encounter=seat.encounter, book=book_id).delete()


def answer(user: User, encounter_id: str, book_id: str, verdict: InvitationAnswer) -> Encounter:
    with queued_transaction():
        invitation = sent_to(user).filter(encounter=encounter_id, book=book_id).first()
        if invitation is None:
            raise Refusal("That invitation has been answered or taken back.")
        encounter = invitation.encounter
        if verdict.accept:
            seat = seat_at(user, encounter.id, encounter.invite)
            # A redo may have brought the character back meanwhile.
            if book_id not in books_present(seat) or not seat.member:
                join_with_book(seat, book_id, encounter.invite)
        else:
            gms = gms_of(encounter.id)
            text = f"{approved_of(invitation.book).title}'s player has declined your invitation to {encounter.title}."
            notify(gms, text, reverse("invite_characters", args=[encounter.id]), kind=Kind.INVITATION)
        invitation.delete()
    return encounter


def forget_invitation(instance: CharacterInvitation, **_: object) -> None:
    """Hears that one is about to be deleted."""
    Notice.objects.filter(
        user__in=Book.objects.filter(id=instance.book_id).values("owner"), topic=instance.topic
    ).delete()


def take_back_from_member(instance: Member, **_: object) -> None:
    """Hears that a member is about to go. An invitation that still waited would let someone who was removed back in."""
    CharacterInvitation.objects.filter(encounter=instance.encounter_id, book__owner=instance.user_id).delete()


def close_on_joining(instance: JoinedSheet, **_: object) -> None:
    """Hears that a sheet is copied into an encounter."""
    if instance.book_id:
        CharacterInvitation.objects.filter(encounter=instance.encounter_id, book=instance.book_id).delete()


def pass_on_invitations(log: Log, earlier: Encounter, **_: object) -> None:
    """Hears `encounter_continued`. Otherwise a late answer would seat its character in a thread that all have left."""
    for invitation in all_invitations().filter(encounter=earlier):
        forget_invitation(invitation)
        invitation.encounter = log.encounter
        invitation.save(update_fields=["encounter"])
        tell_player(invitation)
