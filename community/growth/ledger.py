"""A character's ledger of posts, as its player and the moderators read it and write in it."""

from datetime import datetime

from django.contrib.auth.models import User
from django.db.models import QuerySet
from msgspec import Struct, structs

from characters import drafts
from characters.library import is_insider, visible_book
from characters.models import Book
from combat.models import Member
from community.growth.counts import PostCount, count_posts, posts_in
from community.growth.milestones import tell_of_advancement
from community.models import LedgerEntry
from community.summaries import entry_of
from core.storage_budget import spend
from rules.limits import NUMBER, Count, Note
from rules.problems import Forbidden, Refusal

MOST_NAMED = 20


class ForumCount(Struct, forbid_unknown_fields=True):
    """`posts` is the character's whole count on the forum, and `copies` how many of those were made here first.

    With no `copies`, it is the ledger's `likely_copies`, or as many as `posts` allows.
    """

    posts: Count
    copies: Count | None = None
    note: Note = ""


class PostsInEncounter(Struct):
    title: str
    url: str
    posts: int


class PostLedger(Struct):
    """`total` is `forum` + `here` − `copies` + `awarded`. `in_book` is the approved revision's count.

    `unclaimed` is how many advancements the total has earned beyond that, and `to_next` the posts to the one after.
    `elsewhere` are the posts made here in encounters that are not named.
    """

    total: int
    forum: int
    here: int
    copies: int
    awarded: int
    likely_copies: int
    in_book: int
    posts_per_advancement: int
    unclaimed: int
    to_next: int | None
    encounters: list[PostsInEncounter]
    elsewhere: int


class SeenEntry(Struct):
    """`author` is empty for a count that was taken from the approved book, and once the account is gone."""

    id: int
    book: str
    character: str
    kind: str
    posts: int
    copies: int
    note: str
    author: str
    status: str
    created: datetime


def book_with_ledger(user: User, book_id: str) -> Book:
    book = visible_book(user, book_id)
    if not is_insider(user, book):
        raise Forbidden("A character's ledger of posts is for its player and the moderators.")
    return book


def counted(book: Book) -> PostCount:
    if (count := count_posts(book)) is None:
        raise Refusal(f"{book.title}'s posts are counted once it is approved and has its player.")
    return count


def see_ledger(user: User, count: PostCount) -> PostLedger:
    """A moderator learns how many posts a private encounter holds in all, and nothing of which it is."""
    ids = [encounter.id for encounter, _ in count.encounters]
    mine = set(Member.objects.filter(user=user, encounter__in=ids).values_list("encounter", flat=True))
    named = [
        PostsInEncounter(encounter.title, encounter.get_absolute_url(), posts)
        for encounter, posts in sorted(count.encounters, key=lambda pair: -pair[1])
        if encounter.id in mine or (encounter.public and entry_of(encounter))
    ][:MOST_NAMED]
    each, in_book = count.per_advancement, posts_in(count.approved)
    return PostLedger(
        total=count.total,
        forum=count.forum.posts,
        here=count.here,
        copies=count.copies,
        awarded=count.awarded,
        likely_copies=count.likely_copies,
        in_book=in_book,
        posts_per_advancement=each,
        unclaimed=max(count.total // each - in_book // each, 0) if each else 0,
        to_next=max(count.total, in_book) // each * each + each - count.total if each else None,
        encounters=named,
        elsewhere=count.here - sum(line.posts for line in named),
    )


def all_entries() -> QuerySet[LedgerEntry]:
    """Newest first, with what `see_entry` needs."""
    own = [field.name for field in LedgerEntry._meta.concrete_fields]
    entries = LedgerEntry.objects.select_related("author", "book__approved").order_by("-id")
    return entries.only(*own, "author__username", "book__owner", "book__approved__name")


def see_entry(entry: LedgerEntry) -> SeenEntry:
    return SeenEntry(
        id=entry.id,
        book=entry.book_id,
        character=entry.book.approved.title if entry.book.approved else "",
        kind=entry.kind,
        posts=entry.posts,
        copies=entry.copies,
        note=entry.note,
        author=entry.author.username if entry.author else "",
        status=entry.status,
        created=entry.created,
    )


def set_forum_count(user: User, book: Book, typed: ForumCount) -> None:
    """It takes the place of the last one, so the same count twice changes nothing. A moderator may correct it."""
    with drafts.locked(book):
        count = counted(book)
        copies = min(count.likely_copies, typed.posts) if typed.copies is None else typed.copies
        if copies > count.here:
            raise Refusal(f"The posts made here come to {count.here}, so no more than that can be copies.", "copies")
        if copies > typed.posts:
            raise Refusal(f"The copies are among the forum's posts, so there are {typed.posts} at most.", "copies")
        spend(user.pk, len(typed.note))
        keep_count_from_book(count)
        LedgerEntry.objects.create(
            book=book,
            kind=LedgerEntry.Kind.FORUM,
            posts=typed.posts,
            copies=copies,
            note=typed.note.strip(),
            author=user,
        )
        tell_of_advancement(book)


def keep_count_from_book(count: PostCount) -> None:
    """Before the book's count can come to hold more than the forum's, and so stop standing for it."""
    if count.forum.pk is None:
        count.forum.save()


def copy_total_to_draft(book: Book) -> int:
    """So that its player can spend what it has earned."""
    with drafts.locked(book):
        count = counted(book)
        if not book.sheets.posts_per_advancement:
            raise Refusal(f"Posts earn nothing in {book.game.name}.")
        keep_count_from_book(count)
        if posts_in(book) != (total := min(count.total, NUMBER)):
            drafts.write(book, structs.replace(book.parsed, posts=total))
    return total
