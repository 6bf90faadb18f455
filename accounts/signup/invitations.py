"""Moderators' invitations to the site."""

from datetime import timedelta
from typing import Annotated

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import F, QuerySet
from django.utils import timezone
from msgspec import Meta, Struct

from accounts.roles import moderators, require_moderator
from accounts.signup.models import Invitation
from rules.limits import Name
from rules.problems import Refusal

MOST_OPEN = 500
MOST_USES = 1_000
MOST_DAYS = 365


class NewInvitation(Struct, forbid_unknown_fields=True):
    """`uses` is how many accounts the link may make."""

    note: Name = ""
    uses: Annotated[int, Meta(ge=1, le=MOST_USES)] = 1
    days: Annotated[int, Meta(ge=1, le=MOST_DAYS)] = 14


def _open() -> QuerySet[Invitation]:
    """A link stops working when its maker is dismissed or suspended."""
    return Invitation.objects.filter(uses_left__gt=0, expires__gt=timezone.now(), maker__in=moderators())


def is_open(key: str) -> bool:
    return _open().filter(key=key).exists()


def use(key: str) -> bool:
    """One statement, so that two people cannot both take the last place."""
    return bool(_open().filter(key=key).update(uses_left=F("uses_left") - 1))


def list_invitations(moderator: User | AnonymousUser) -> QuerySet[Invitation]:
    require_moderator(moderator, "invite people to the site")
    return _open().select_related("maker").order_by("-created", "id")


def invite(moderator: User, asked: NewInvitation) -> Invitation:
    if list_invitations(moderator).count() >= MOST_OPEN:
        raise Refusal(f"The site has {MOST_OPEN} open invitations, which is the limit. Cancel one first.")
    Invitation.objects.exclude(id__in=_open()).delete()
    expires = timezone.now() + timedelta(days=asked.days)
    return Invitation.objects.create(maker=moderator, note=asked.note.strip(), uses_left=asked.uses, expires=expires)


def cancel(moderator: User, invitation_id: str) -> None:
    list_invitations(moderator).filter(id=invitation_id).delete()
