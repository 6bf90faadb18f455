"""A person's rows in the community's tables, for the download of their data."""

from collections.abc import Iterable

from django.contrib.auth.models import User

from community.models import Follow, JoinRequest, LastPost, LedgerEntry


def rows_of(user: User) -> dict[str, Iterable[object]]:
    entries = LedgerEntry.objects.filter(author=user) | LedgerEntry.objects.filter(book__owner=user)
    return {
        "post_ledgers": entries.order_by("id").values("book", "kind", "posts", "copies", "note", "status", "created"),
        "follows": Follow.objects.filter(user=user).values_list("entry", flat=True),
        "join_requests": JoinRequest.objects.filter(user=user).values("entry", "note", "created", "declined"),
        "last_post": LastPost.objects.filter(user=user).values_list("day", flat=True),
    }
