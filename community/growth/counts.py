"""Counting a character's posts. Those made here are read from the log each time, so an undo or a removal shows at once.

The total is the forum's count, plus the posts made here that it does not hold copies of, plus awards.
"""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, QuerySet, Sum

from characters.models import Book, Revision, Status
from combat.ledger import stamp_of
from combat.models import Encounter, Step
from community.appearances import Appearance, appearances
from community.models import LedgerEntry


@dataclass
class PostCount:
    approved: Revision
    # The latest forum count. It is not saved if it was taken from the approved book.
    forum: LedgerEntry
    encounters: list[tuple[Encounter, int]]
    awarded: int

    @property
    def here(self) -> int:
        return sum(posts for _, posts in self.encounters)

    @property
    def copies(self) -> int:
        """A post that was undone here after it was copied is still on the forum."""
        return min(self.forum.copies, self.here)

    @property
    def total(self) -> int:
        return self.forum.posts + self.here - self.copies + self.awarded

    @property
    def likely_copies(self) -> int:
        """Posts in an encounter that has a forum thread are made to be copied there."""
        return max(self.copies, sum(posts for encounter, posts in self.encounters if encounter.thread))

    @property
    def per_advancement(self) -> int:
        """0 in a game where posts earn nothing."""
        return self.approved.sheets.posts_per_advancement

    @property
    def milestone(self) -> int:
        """The count at which the latest advancement was earned."""
        return self.total - self.total % self.per_advancement if self.per_advancement else 0


def posts_in(revision: Book | Revision) -> int:
    """The count that a sheet gives."""
    return int(revision.parsed.posts) if revision.sheets.posts_per_advancement else 0


def story_steps(book: Book, found: list[Appearance]) -> QuerySet[Step]:
    """Prose that the character's own player wrote for it, in character, that stands and that all could read."""
    return Step.objects.filter(
        author=book.owner_id,
        encounter__in=[each.encounter.id for each in found],
        actor__in={one.id for each in found for one in each.combatants},
        undone_by=None,
        audience=None,
        post__story=True,
        post__talk=False,
    ).exclude(text="")


def count_posts(book: Book) -> PostCount | None:
    """None until the character is approved and has its player."""
    if book.approved is None or book.claim:
        return None
    found = appearances(book)
    steps, entries = story_steps(book, found), LedgerEntry.objects.filter(book=book)
    here = dict(steps.values_list("encounter").annotate(posts=Count("post", distinct=True)))
    forum = entries.filter(kind=LedgerEntry.Kind.FORUM).order_by("id").last()
    return PostCount(
        book.approved,
        forum or count_from_book(book, steps),
        [(encounter, here[encounter.id]) for encounter, _ in found if encounter.id in here],
        entries.filter(status=LedgerEntry.Status.APPROVED).aggregate(posts=Sum("posts", default=0))["posts"],
    )


def count_from_book(book: Book, steps: QuerySet[Step]) -> LedgerEntry:
    """Until a forum count is typed, the approved book's stands for it.

    Whatever that rose by since the first revision is taken to include the posts that had been made here by then.
    """
    revisions = book.revisions.filter(status=Status.APPROVED).order_by("number")
    counts: list[tuple[int, datetime]] = [(posts_in(each), each.submitted) for each in revisions]
    first, posts = counts[0][0], counts[-1][0]
    since = next(submitted for count, submitted in counts if count == posts)
    made = steps.filter(time__lt=stamp_of(since)).values("post").distinct().count() if posts > first else 0
    copies = min(made, max(posts - first, 0))
    return LedgerEntry(book=book, kind=LedgerEntry.Kind.FORUM, posts=posts, copies=copies, created=since)
