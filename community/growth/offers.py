"""Offering a newly approved revision in a character's encounters.

The offer is noted in each encounter's ledger, so that its page needs no query. It names the joined sheet, so it goes
when the revision is brought in, and comes back if that is undone.
"""

from characters.library import why_not_playable
from characters.models import Book
from combat.access import Seat
from combat.log import open_log
from combat.models import Encounter, JoinedSheet
from community.appearances import appearances


def offer_revision(book: Book, **_: object) -> None:
    """Hears `book_approved`. An archived encounter notes it too, for when it is taken up again."""
    for appearance in appearances(book):
        if appearance.present and book.approved:
            encounter = appearance.encounter
            note_offer(encounter, book, offered=not why_not_playable(book.approved, encounter.game))


def withdraw_offers(instance: Book, **_: object) -> None:
    """Hears that a book is about to be deleted."""
    for encounter, _combatants in appearances(instance):
        if encounter.ledger.outdated_sheets:
            note_offer(encounter, instance, offered=False)


def note_offer(encounter: Encounter, book: Book, offered: bool) -> None:
    with open_log(Seat(encounter, None)) as log:
        sheets = dict(JoinedSheet.objects.filter(encounter=encounter, book=book).values_list("id", "revision"))
        older = [id for id, number in sheets.items() if offered and book.approved and number != book.approved.number]
        before = log.ledger.outdated_sheets
        log.ledger.outdated_sheets = sorted({*before} - sheets.keys() | {*older})
        if log.ledger.outdated_sheets != before:
            log.touch()
