"""Moderators, who are a group, and suspended accounts, which are inactive."""

from django.contrib.auth.models import AnonymousUser, Group, User
from django.db.models import QuerySet

from rules.problems import Forbidden

MODERATORS = "moderators"


def moderators() -> QuerySet[User]:
    return User.objects.filter(groups__name=MODERATORS, is_active=True)


def is_moderator(user: User | AnonymousUser) -> bool:
    """It costs no query for `request.user`, whose role is loaded with it."""
    if not user.is_active:
        return False
    known: bool | None = getattr(user, "_moderator", None)
    return moderators().filter(pk=user.pk).exists() if known is None else known


def require_moderator(user: User | AnonymousUser, action: str = "do this") -> None:
    if not is_moderator(user):
        raise Forbidden(f"Only moderators can {action}.")


def successor_of(user: User) -> User | None:
    """The moderator who takes over what this person held for the site."""
    return moderators().exclude(pk=user.pk).order_by("pk").first()


def remember_role(user: User, *, moderator: bool) -> None:
    user._moderator = moderator  # type: ignore[attr-defined]


def appoint(user: User) -> None:
    user.groups.add(Group.objects.get_or_create(name=MODERATORS)[0])
    remember_role(user, moderator=True)


def dismiss(user: User) -> None:
    user.groups.remove(*Group.objects.filter(name=MODERATORS))
    remember_role(user, moderator=False)


def suspend(user: User) -> None:
    """Their sessions and tokens stop working with their next request."""
    user.is_active = False
    user.save(update_fields=["is_active"])


def reinstate(user: User) -> None:
    user.is_active = True
    user.save(update_fields=["is_active"])
