"""Awards of extra posts, which a GM proposes and a moderator decides."""

from typing import Annotated

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse
from msgspec import Meta, Struct

from accounts.notices.delivery import notify, withdraw
from accounts.notices.kinds import Kind
from accounts.roles import moderators, require_moderator
from characters import drafts
from characters.approval import needs_another_moderator
from characters.models import Book
from combat.access import Seat
from community.appearances import books_present
from community.growth.ledger import all_entries, counted, keep_count_from_book
from community.growth.milestones import tell_of_advancement
from community.models import LedgerEntry
from core.storage_budget import spend
from rules.common.lines import plural
from rules.common.state import Combatant
from rules.limits import Names, Note
from rules.problems import Forbidden, Refusal

MOST_POSTS = 1_000
TOPIC = "awards"
Status = LedgerEntry.Status


class Proposal(Struct, forbid_unknown_fields=True):
    """`to` are combatant ids. The player and the moderators read the `reason`."""

    to: Names
    posts: Annotated[int, Meta(ge=1, le=MOST_POSTS)]
    reason: Note


class AwardVerdict(Struct, forbid_unknown_fields=True):
    approve: bool


def candidates(seat: Seat) -> list[tuple[Combatant, Book]]:
    """Those in the encounter who have a ledger."""
    cast = books_present(seat)
    books = Book.objects.filter(id__in=cast, claim="").exclude(approved=None).only("id").order_by("name")
    return [(cast[book.id], book) for book in books]


def awards_in(seat: Seat) -> QuerySet[LedgerEntry]:
    seat.require_gm()
    return all_entries().filter(encounter=seat.encounter)


@transaction.atomic
def propose(seat: Seat, proposal: Proposal) -> None:
    seat.require_gm()
    if not seat.encounter.game.books.posts_per_advancement:
        raise Refusal(f"Posts earn nothing in {seat.encounter.game.name}.")
    chosen = [(one, book) for one, book in candidates(seat) if one.id in proposal.to]
    if not chosen or len(chosen) < len(set(proposal.to)):
        raise Refusal("Choose one or more of the players' characters in this encounter.", "to")
    if not (reason := proposal.reason.strip()):
        raise Refusal("Say what it is for, so that a moderator can decide.", "reason")
    waiting = set(awards_in(seat).filter(status=Status.WAITING).values_list("book", flat=True))
    if again := next((one for one, book in chosen if book.id in waiting), None):
        raise Refusal(f"An award for {again.name} from this encounter is already waiting for a moderator.", "to")
    spend(seat.person.pk, len(reason) * len(chosen))
    shared = {"posts": proposal.posts, "note": reason, "author": seat.person, "encounter": seat.encounter}
    LedgerEntry.objects.bulk_create(
        LedgerEntry(book=book, kind=LedgerEntry.Kind.AWARD, status=Status.WAITING, **shared) for _, book in chosen
    )
    text = "A GM has proposed an award of posts, which waits for a moderator."
    notify(moderators(), text, reverse("award_queue"), topic=TOPIC, kind=Kind.MODERATION)


def queue(moderator: User) -> QuerySet[LedgerEntry]:
    require_moderator(moderator)
    return all_entries().filter(status=Status.WAITING).order_by("id")


def decide(moderator: User, number: int, verdict: AwardVerdict) -> None:
    require_moderator(moderator)
    award = get_object_or_404(LedgerEntry, id=number, kind=LedgerEntry.Kind.AWARD)
    with drafts.locked(book := award.book):
        if verdict.approve and needs_another_moderator(moderator, book):
            raise Forbidden("This is your own character, so another moderator must approve its award.")
        status = Status.APPROVED if verdict.approve else Status.DECLINED
        if not LedgerEntry.objects.filter(id=number, status=Status.WAITING).update(status=status):
            raise Refusal("That award has already had its answer.")
        count = counted(book)
        what = f"{plural(award.posts, 'post')} for {count.approved.title}"
        if verdict.approve:
            keep_count_from_book(count)
            address = reverse("post_ledger", args=[book.id])
            notify([book.owner_id], f"An award: {what}. {award.note}", address, kind=Kind.CHARACTER)
            tell_of_advancement(book)
        if award.encounter_id and award.author_id and award.author_id != moderator.pk:
            address = reverse("awards", args=[award.encounter_id])
            notify([award.author_id], f"Your award of {what} was {status}.", address, kind=Kind.CHARACTER)
        if not queue(moderator).exists():
            withdraw(TOPIC, moderators().values_list("pk", flat=True))
