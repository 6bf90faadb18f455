"""Comments that a moderator has typed and not sent, which follow a book to the revision that is now waiting."""

from django.contrib.auth.models import User
from django.urls import reverse

from accounts.drafts import store
from characters.diff import pair_entries
from characters.models import Book, Revision
from core.transactions import queued_transaction


def _page_of(revision: Revision) -> str:
    return reverse("review_book", args=[revision.book_id, revision.number])


def bring_forward(moderator: User, book: Book, waiting: Revision) -> None:
    """Done when the new page is opened, since the moderator may type on in the old one long after it is replaced."""
    since = book.approved.number if book.approved else 0
    if waiting.number == since + 1:
        return
    unsent = store.drafts_of(moderator).filter(key__startswith=book.get_absolute_url()).exclude(text="")
    if not (keys := sorted(unsent.values_list("key", flat=True))):
        return
    for earlier in book.revisions.filter(number__gt=since, number__lt=waiting.number).defer("sheet"):
        page = _page_of(earlier)
        if on_page := [key for key in keys if key.partition("#")[0] == page]:
            _move(moderator, on_page, earlier, waiting)


def _move(moderator: User, keys: list[str], earlier: Revision, waiting: Revision) -> None:
    """A comment keeps to its entry. If that has gone, it joins the one on the whole book, under the entry's name."""
    before, after = earlier.sheets.outline(earlier.parsed), waiting.sheets.outline(waiting.parsed)
    names = {entry.path: entry.name for entry in before.entries if entry.path}
    moves = {old.path: new.path for old, new in pair_entries(before, after) if old.path and new.path}
    page = _page_of(waiting)
    with queued_transaction():
        # Each goes in front of those already there.
        for key in reversed(keys):
            typed, path = store.locked(moderator, key), key.partition("#")[2]
            if path in moves:
                store.give_back(moderator, f"{page}#{moves[path]}", typed.text)
            elif typed.text.strip():
                store.give_back(moderator, page, f"{names[path]}: {typed.text}" if path in names else typed.text)
            store.write(typed, "")
