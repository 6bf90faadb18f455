"""Telling a player that an advancement is earned, and taking that back if the posts are."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.urls import reverse

from accounts.notices.delivery import notify, withdraw
from accounts.notices.kinds import Kind
from characters.models import Book
from combat.models import Encounter, JoinedSheet, Step
from community.growth.counts import count_posts, posts_in
from community.models import Milestone
from rules.storage import COMMON_STATE


class Change(NamedTuple):
    book: Book
    posts: int
    # Empty if there is nothing new to take.
    text: str

    def tell(self) -> None:
        book = self.book
        Milestone.objects.update_or_create(book=book, defaults={"posts": self.posts})
        if self.text:
            address = reverse("post_ledger", args=[book.id])
            notify([book.owner_id], self.text, address, topic=topic_of(book), kind=Kind.CHARACTER)
        else:
            withdraw(topic_of(book), [book.owner_id])


class Changes(list[Change]):
    def tell(self) -> None:
        for change in self:
            change.tell()


def topic_of(book: Book) -> str:
    return f"advancement/{book.id}"


def find_change(book: Book) -> Change | None:
    count = count_posts(book)
    if count is None:
        return None
    told = Milestone.objects.filter(book=book).values_list("posts", flat=True).first() or 0
    if count.milestone < told:
        return Change(book, count.milestone, "")
    if count.milestone <= max(told, posts_in(count.approved)):
        return None
    text = f"{count.approved.title} has reached {count.milestone:,} posts, and has earned an advancement."
    return Change(book, count.milestone, text)


def tell_of_advancement(book: Book) -> None:
    if change := find_change(book):
        change.tell()


def forget_if_taken(book: Book, **_: object) -> None:
    """Hears `book_approved`."""
    if book.approved and Milestone.objects.filter(book=book, posts__lte=posts_in(book.approved)).exists():
        withdraw(topic_of(book), [book.owner_id])


def find_advancements(encounter: Encounter, **_: object) -> Changes:
    """Hears `finding_news`. Only characters whose prose was posted, undone or removed since then are counted."""
    if not encounter.game.books.posts_per_advancement:
        return Changes()
    prose = Step.objects.filter(post=OuterRef("id")).exclude(text="", amended="")
    changed = encounter.posts.filter(Exists(prose), version__gt=encounter.cursor.seq, talk=False, audience=None)
    writers = encounter.ledger.players.keys() & " ".join(changed.values_list("actors", flat=True)).split()
    if not writers:
        return Changes()
    cast = COMMON_STATE.decode(encounter.state).combatants
    sheets = JoinedSheet.objects.filter(id__in=[cast[id].sheet for id in writers if id in cast])
    books = Book.objects.filter(id__in=sheets.values("book")).select_related("approved").order_by("id")
    return Changes(filter(None, map(find_change, books)))
