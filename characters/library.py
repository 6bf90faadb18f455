"""Finding books."""

from django.contrib.auth.models import User
from django.db.models import QuerySet

from characters.models import Book


def approved_books(user: User, ruleset: str) -> QuerySet[Book]:
    """The books that this user can play. Take the name and sheet from each one's `approved`, not from its draft."""
    books = Book.objects.filter(owner=user, approved__ruleset=ruleset)
    return books.select_related("approved").defer("sheet", "loose_ends").order_by("approved__name")
