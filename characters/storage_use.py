"""What an account's books, enemies and portraits take, for its storage budget."""

from django.db.models import Subquery, Value

from characters.models import Book, Comment, Enemy, Portrait, Revision
from core.storage_budget import size_of, total

# A stored portrait is rarely larger. Asking the storage for each one's size could be a request each.
PORTRAIT_BYTES = 50_000


def bytes_of(user_id: int) -> list[Subquery]:
    rows = (
        Book.objects.filter(owner=user_id),
        Enemy.objects.filter(owner=user_id),
        Revision.objects.filter(book__owner=user_id),
        Comment.objects.filter(author=user_id),
    )
    return [*map(size_of, rows), total(Portrait.objects.filter(uploader=user_id), Value(PORTRAIT_BYTES))]
