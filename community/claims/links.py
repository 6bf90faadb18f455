"""The links by which players claim imported books. Until then a book's owner is the moderator who imported it."""

from secrets import compare_digest
from typing import Literal

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.shortcuts import get_object_or_404
from django.urls import reverse
from msgspec import Struct

from accounts.notices.delivery import notify
from accounts.notices.kinds import Kind
from accounts.roles import require_moderator, successor_of
from characters import approval, drafts
from characters.models import Book, Portrait, Status
from combat.access import Seat
from combat.log import open_log
from combat.models import Member, new_invite
from combat.services.members import give_whole_time, gms_of
from community.appearances import Appearance, appearances
from core.storage_budget import spend
from core.transactions import queued_transaction
from rules.limits import Name
from rules.problems import Refusal

USED = "This link has been used, or a moderator has made a new one. Ask a moderator for your character's link."


class Claiming(Struct, forbid_unknown_fields=True):
    """`key` is the last part of the link."""

    key: Name


class Unclaimed(Struct):
    """`id` is the book's. `holder` is the moderator who can edit it meanwhile."""

    id: str
    name: str
    game: str
    status: Literal["approved", "waiting", "draft"]
    holder: str
    link: str


def all_unclaimed() -> QuerySet[Book]:
    return Book.objects.exclude(claim="")


def unclaimed(moderator: User) -> QuerySet[Book]:
    require_moderator(moderator)
    books = all_unclaimed().select_related("owner", "latest").defer("sheet", "earlier", "loose_ends", "latest__sheet")
    return books.order_by(Lower("name"), "id")


def see_unclaimed(book: Book) -> Unclaimed:
    return Unclaimed(
        id=book.id,
        name=book.title,
        game=book.game.name,
        status="approved" if book.approved_id else "waiting" if book.waiting else "draft",
        holder=book.owner.username,
        link=settings.SITE_URL + reverse("claim_book", args=[book.id, book.claim]),
    )


def renew_link(moderator: User, book_id: str) -> Book:
    """The old link stops working."""
    book = get_object_or_404(unclaimed(moderator), id=book_id)
    book.claim = new_invite()
    all_unclaimed().filter(id=book.id).update(claim=book.claim)
    return book


def discard(moderator: User, book_id: str) -> None:
    get_object_or_404(unclaimed(moderator), id=book_id).delete()


def opens(book: Book, key: str) -> bool:
    return bool(book.claim) and compare_digest(key.encode(), book.claim.encode())


def book_to_claim(book_id: str, key: str) -> Book | None:
    book = Book.objects.filter(id=book_id).select_related("approved").first()
    return book if book and opens(book, key) else None


def is_open(book_id: str, key: str) -> bool:
    """For the sign-up gate, to which a link that still works is an invitation."""
    return book_to_claim(book_id, key) is not None


def claim_book(user: User, book_id: str, key: str) -> Book:
    """The book becomes theirs, and so does its seat in any encounter."""
    if (book := book_to_claim(book_id, key)) is None:
        raise Refusal(USED, "key")
    holder = book.owner_id
    with queued_transaction():
        # Encounters are locked before the book, as joining locks them.
        for appearance in appearances(book):
            take_seat(user, appearance, holder)
        with drafts.locked(book):
            if not opens(book, key):
                raise Refusal(USED, "key")
            spend(user.pk, len(book.sheet))
            book.owner, book.claim = user, ""
            book.save(update_fields=["owner", "claim"])
            Portrait.objects.filter(draft_id=book.id).update(uploader=user)
            undo_self_approval(user, book)
    return book


def take_seat(user: User, appearance: Appearance, holder: int) -> None:
    if (one := appearance.present) is None:
        return
    encounter = appearance.encounter
    with open_log(Seat(encounter, None)) as log:
        Member.objects.get_or_create(encounter=encounter, user=user)
        # If the GM has handed it to someone else meanwhile, that is the GM's to change.
        if log.ledger.players.get(one.id, holder) == holder:
            log.ledger.players[one.id] = user.pk
        give_whole_time(log, [one.id])
        gms = gms_of(encounter.id).exclude(user=user)
        headline = f"A player has claimed their character, and is now a member of {encounter.title}."
        text = f"{one.name}'s player has claimed it, and is now a member of {encounter.title}."
        notify(gms, text, encounter.get_absolute_url(), kind=Kind.NEWCOMER, headline=headline)


def undo_self_approval(user: User, book: Book) -> None:
    """A moderator who claims a book that they approved has approved their own, and the usual rule holds."""
    if book.approved is None or book.approved.moderator_id != user.pk:
        return
    if approval.needs_another_moderator(user, book):
        book.revisions.filter(status=Status.APPROVED, moderator=user).update(status=Status.WITHDRAWN)
        book.approved = None
        book.save(update_fields=["approved"])
        approval.submit(book)
    else:
        book.revisions.filter(moderator=user).update(self_approved=True)


def pass_on_unclaimed(user: User, **_: object) -> None:
    """When someone stops being a moderator or their account is deleted, since these books are not their own."""
    if heir := successor_of(user):
        held = all_unclaimed().filter(owner=user)
        Portrait.objects.filter(draft_id__in=held.values("id")).update(uploader=heir)
        held.update(owner=heir)
