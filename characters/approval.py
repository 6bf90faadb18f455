"""Submitting a book, and a moderator's verdict on it."""

from collections.abc import Mapping

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from accounts.roles import moderators, require_moderator
from characters.drafts import locked
from characters.models import Book, Comment, Revision, Status
from characters.notices import tell_out_of_queue, tell_submitted, tell_verdict
from characters.review import rebuilt
from characters.signals import book_approved
from core.storage_budget import spend
from rules.limits import DESCRIPTION_LENGTH
from rules.problems import Forbidden, Refusal


def queue(moderator: User) -> QuerySet[Revision]:
    require_moderator(moderator)
    waiting = Revision.objects.filter(status=Status.WAITING).select_related("book__owner")
    return waiting.defer("book__sheet", "book__earlier", "book__loose_ends").order_by("submitted", "id")


def _check_length(text: str, path: str) -> None:
    if len(text) > DESCRIPTION_LENGTH:
        raise Refusal(f"A {path} holds {DESCRIPTION_LENGTH:,} characters at most, and this has {len(text):,}.", path)


def _withdraw(revision: Revision) -> None:
    revision.status, revision.decided = Status.WITHDRAWN, timezone.now()
    revision.save(update_fields=["status", "decided"])


def _freeze(book: Book, note: str = "") -> Revision:
    spend(book.owner_id, len(book.sheet) + len(note))
    book.latest = revision = book.revisions.create(
        number=book.latest.number + 1 if book.latest else 1,
        ruleset=book.ruleset,
        name=book.name,
        sheet=book.sheet,
        format=book.format,
        note=note.strip(),
    )
    book.loose_ends, book.trail = "[]", ""
    book.save(update_fields=["latest", "loose_ends", "trail"])
    return revision


def submit(book: Book, note: str = "", version: int | None = None) -> Revision:
    """Freeze the draft as a revision and queue it, in place of any that is waiting."""
    _check_length(note, "note")
    with locked(book):
        if version not in (None, book.version):
            raise Refusal("The draft has changed since you last saw it. Look it over and submit it again.", "version")
        if errors := book.sheets.check(book.parsed).errors:
            raise Refusal(errors)
        if waiting := book.waiting:
            if not book.edited:
                return waiting
            _withdraw(waiting)
        revision = _freeze(book, note)
        tell_submitted(book, revision)
    return revision


def withdraw(book: Book) -> None:
    with locked(book):
        if book.waiting is None:
            raise Refusal("No revision of this book is waiting for a moderator.")
        _withdraw(book.waiting)
        tell_out_of_queue(book)


def is_own(moderator: User, book: Book) -> bool:
    """A book that a moderator only holds for its player is not."""
    return book.owner_id == moderator.pk and not book.claim


def needs_another_moderator(moderator: User, book: Book) -> bool:
    return is_own(moderator, book) and moderators().exclude(pk=moderator.pk).exists()


def _waiting(book: Book, number: int) -> Revision:
    if book.waiting is None:
        raise Refusal("No revision of this book is waiting. It was withdrawn, or has had its answer.", "revision")
    if book.waiting.number != number:
        raise Refusal(f"Revision {book.waiting.number} is the one waiting, not {number}. Read that one.", "revision")
    return book.waiting


def _decide(revision: Revision, moderator: User, status: Status, comments: Mapping[str, str]) -> None:
    outline = revision.sheets.outline(revision.parsed)
    names = {"": ""} | {entry.path: entry.name for entry in outline.entries}
    for path, text in comments.items():
        if path not in names:
            raise Refusal(f"This revision has no entry at “{path[:100]}” to comment on.", "comments")
        _check_length(text, "comment")
    Comment.objects.bulk_create(
        Comment(revision=revision, author=moderator, path=path, about=name, text=comments[path].strip())
        for path, name in names.items()
        if comments.get(path, "").strip()
    )
    revision.status, revision.moderator, revision.decided = status, moderator, timezone.now()
    revision.save(update_fields=["status", "moderator", "decided", "self_approved", "rebuild"])


def approve(moderator: User, book: Book, number: int, comments: Mapping[str, str], *, waive: bool = False) -> Revision:
    """`comments` are by entry path, with "" for the whole book. With `waive`, a rebuild is not counted as one."""
    require_moderator(moderator)
    with locked(book):
        if needs_another_moderator(moderator, book):
            raise Forbidden("This is your own book, so another moderator must approve it.")
        revision = _waiting(book, number)
        revision.self_approved = is_own(moderator, book)
        revision.rebuild = not waive and bool(rebuilt(book.approved, revision))
        _decide(revision, moderator, Status.APPROVED, comments)
        book.approved = revision
        book.save(update_fields=["approved"])
        tell_verdict(book, revision)
    # Outside the book's lock, since those who listen take encounters' locks, which joining takes first.
    book_approved.send(Book, book=book)
    return revision


def approve_on_import(moderator: User, book: Book) -> None:
    """For a new, legal book that a moderator brings in for its player. It never joins the queue, so nobody is told."""
    book.approved = _freeze(book)
    _decide(book.approved, moderator, Status.APPROVED, {})
    book.save(update_fields=["approved"])


def send_back(moderator: User, book: Book, number: int, comments: Mapping[str, str]) -> Revision:
    require_moderator(moderator)
    with locked(book):
        revision = _waiting(book, number)
        if not any(text.strip() for text in comments.values()):
            raise Refusal("Write a comment, so that the player knows what to change.", "comments")
        _decide(revision, moderator, Status.SENT_BACK, comments)
        tell_verdict(book, revision)
    return revision
