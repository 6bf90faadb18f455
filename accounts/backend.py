"""Who is asking: a user, their profile, their role and their counts of notices, in one prepared query."""

from collections.abc import Sequence
from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.auth.models import User
from django.db import DEFAULT_DB_ALIAS
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.email_addresses import claimants
from accounts.models import Profile
from accounts.notice_counts import Counts, count_columns, remember_counts
from accounts.roles import MODERATORS, remember_role
from accounts.usernames import user_named
from core.prepared import Prepared

# Few pages read these, and converting them would cost every request.
_DEFERRED = ("last_login", "date_joined")
_USER_FIELDS = [field.attname for field in User._meta.concrete_fields if field.attname not in _DEFERRED]
_PROFILE_FIELDS = [field.attname for field in Profile._meta.concrete_fields]


def _users(**lookup: Any) -> QuerySet[User, Any]:
    columns = [*_USER_FIELDS, *(f"profile__{name}" for name in _PROFILE_FIELDS), "groups__name"]
    return User.objects.filter(is_active=True, **lookup).values_list(*columns, *count_columns())


USER_BY_ID = Prepared(lambda user_id: _users(pk=user_id))
USER_BY_TOKEN = Prepared(lambda digest: _users(tokens__digest=digest))


def _load(rows: list[Sequence[Any]]) -> User | None:
    """There is a row for each of the user's groups."""
    if not rows:
        return None
    *values, _group, unread, waiting = rows[0]
    user_values, profile_values = values[: len(_USER_FIELDS)], values[len(_USER_FIELDS) :]
    user = User.from_db(DEFAULT_DB_ALIAS, _USER_FIELDS, user_values)
    has_profile = profile_values[0] is not None
    user.profile = Profile.from_db(DEFAULT_DB_ALIAS, _PROFILE_FIELDS, profile_values) if has_profile else Profile()
    remember_role(user, moderator=any(group == MODERATORS for *_, group, _unread, _waiting in rows))
    remember_counts(user, Counts(unread, waiting))
    return user


def user_with_token(digest: str) -> User | None:
    return _load(USER_BY_TOKEN.rows(digest=digest))


class AccountBackend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        return _load(USER_BY_ID.rows(user_id=user_id))

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        typed, password = credentials.get("username") or credentials.get("email") or "", credentials.get("password")
        candidates = claimants(typed) if "@" in typed else [user_named(typed)]
        # With no candidate the password is still hashed once, so that the time taken tells nothing.
        for name in [user.username for user in candidates if user] or [""]:
            if user := super().authenticate(request, username=name, password=password):
                return user
        return None
