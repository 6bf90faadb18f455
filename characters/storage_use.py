"""What an account's books, enemies and portraits take, for its storage budget."""

from characters.models import Book, Comment, Enemy, Portrait, Revision
from core.storage_budget import size_of

# A stored portrait is rarely larger. Asking the storage for each one's size could be a request each.
PORTRAIT_BYTES = 50_000


def bytes_of(user_id: int) -> int:
    rows = (
        Book.objects.filter(owner=user_id),
        Enemy.objects.filter(owner=user_id),
        Revision.objects.filter(book__owner=user_id),
        Comment.objects.filter(author=user_id),
    )
    return sum(map(size_of, rows)) + PORTRAIT_BYTES * Portrait.objects.filter(uploader=user_id).count()
