"""What the community adds to other apps' pages. Those apps are below it, so their views cannot ask for this."""

from typing import Any

from django.contrib.auth.models import User
from django.template import Library

from characters.library import Reader, is_insider
from characters.models import Book, Revision
from combat.access import Seat
from combat.models import Encounter
from community.campaigns.parts import encounters_of
from community.directory.join_requests import waiting
from community.growth.counts import count_posts, posts_in
from community.growth.ledger import all_entries, see_entry, see_ledger
from community.roster import characters, invitations
from community.summaries import entry_of

register = Library()

FEW = 5
MOST_TO_INVITE_TO = 20


@register.inclusion_tag("community/growth/progress.html")
def book_progress(user: User, book: Book) -> dict[str, Any]:
    if not is_insider(user, book) or (count := count_posts(book)) is None:
        return {}
    return {"book": book, "owns": book.owner_id == user.pk, "ledger": see_ledger(user, count)}


@register.inclusion_tag("community/book_sections.html")
def book_sections(user: Reader, book: Book) -> dict[str, Any]:
    if not user.is_authenticated:
        return {}
    encounters, listed, owns = encounters_of(user, book), characters.is_listed(book), book.owner_id == user.pk
    return {
        "book": book,
        "owns": owns,
        "encounters": encounters[:FEW],
        "encounter_count": len(encounters),
        "listed": listed,
        "could_join": could_join(user, book, encounters) if listed and (book.claim or not owns) else [],
    }


def could_join(gm: User, book: Book, already_in: list[Encounter]) -> list[Encounter]:
    """The liveliest of a GM's encounters that play this character's game."""
    if book.approved is None:
        return []
    run = Encounter.objects.filter(members__user=gm, members__gm=True, archived=False).only("title", "ruleset")
    others = run.exclude(id__in=[each.id for each in already_in]).order_by("-time")[:MOST_TO_INVITE_TO]
    return [each for each in others if each.game.family == book.approved.game.family]


@register.inclusion_tag("community/growth/review.html")
def ledger_beside(moderator: User, book: Book, revision: Revision) -> dict[str, Any]:
    if not revision.sheets.posts_per_advancement or (count := count_posts(book)) is None:
        return {}
    return {
        "book": book,
        "ledger": see_ledger(moderator, count),
        "claimed": posts_in(revision),
        "entries": [see_entry(each) for each in all_entries().filter(book=book)[:FEW]],
    }


@register.inclusion_tag("community/roster/waiting.html")
def invitations_waiting(user: User) -> dict[str, Any]:
    return {"invitations": [invitations.see_invitation(each) for each in invitations.sent_to(user)[:FEW]]}


@register.inclusion_tag("community/gm_links.html")
def finding_players(seat: Seat) -> dict[str, Any]:
    entry = entry_of(seat.encounter)
    return {"encounter": seat.encounter, "entry": entry, "asking": waiting(seat).count() if entry else 0}
