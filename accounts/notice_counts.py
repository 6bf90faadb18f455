"""How many notices a user has. They are counted in the query that loads the user, so that a page pays none for them."""

from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Subquery
from django.utils.module_loading import import_string


class Counts(NamedTuple):
    unread: int = 0
    waiting: int = 0


def count_columns() -> list[Subquery]:
    """A column for each field of `Counts`, from the app that keeps the notices."""
    columns: list[Subquery] = import_string(settings.NOTICE_COUNT_COLUMNS)()
    return columns


def remember_counts(user: User, counts: Counts) -> None:
    user._notice_counts = counts  # type: ignore[attr-defined]


def counts_of(user: object) -> Counts:
    """For `request.user`. A visitor has none."""
    return getattr(user, "_notice_counts", Counts())
