"""Sign-ups that wait for a moderator."""

from django.contrib.auth.models import AnonymousUser, User
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from accounts import roles
from accounts.notices.delivery import notify, withdraw
from accounts.notices.kinds import Kind
from accounts.signup.models import Application
from core.site import current_site
from rules.problems import Refusal


def _topic(user: User) -> str:
    return f"signup/{user.pk}"


def apply(user: User, note: str) -> None:
    Application.objects.create(user=user, note=note)
    text = f"{user.username} has signed up, and is waiting for approval."
    notify(roles.moderators(), text, reverse("applications"), topic=_topic(user), kind=Kind.MODERATION)


def is_waiting(user: User) -> bool:
    return not user.is_active and Application.objects.filter(user=user).exists()


def list_applications(moderator: User | AnonymousUser) -> QuerySet[Application]:
    roles.require_moderator(moderator, "approve sign-ups")
    return Application.objects.select_related("user").order_by("user__date_joined", "user")


def _close(user: User) -> None:
    """Of two moderators who answer at once, only one gets past this."""
    deleted, _ = Application.objects.filter(user=user).delete()
    if not deleted:
        raise Refusal(f"{user.username} is not waiting for approval. Another moderator may have answered.")
    withdraw(_topic(user), roles.moderators().values_list("pk", flat=True))


@transaction.atomic
def approve(user: User) -> None:
    _close(user)
    roles.reinstate(user)
    notify([user], f"Welcome to {current_site().name}. Your account is ready.", reverse("home"))


@transaction.atomic
def decline(user: User) -> None:
    """The account goes, which frees its name."""
    _close(user)
    user.delete()


ANSWERS = {"approve": approve, "decline": decline}
