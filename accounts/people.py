"""What moderators do to accounts, for both the page and the API."""

from typing import Any

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.contrib.auth.models import AnonymousUser, User
from django.core.paginator import Page, Paginator
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.db.models.functions import Lower
from django.http import Http404
from django.urls import reverse

from accounts import roles
from accounts.models import Profile
from accounts.signals import lost_standing
from accounts.usernames import user_named
from core.storage_budget import forget_count
from rules.problems import Refusal

PAGE_SIZE = 25
MOST_MEGABYTES = 1_000_000
NO_LIMIT = "This site sets no limit on what an account stores."
CHANGES = {"appoint": roles.appoint, "dismiss": roles.dismiss, "suspend": roles.suspend, "reinstate": roles.reinstate}


def list_people(moderator: User | AnonymousUser, search: str, page: str | None) -> "Page[Any]":
    """Each person comes with `appointed`, which stays true while a moderator is suspended."""
    roles.require_moderator(moderator, "manage people")
    appointment = User.groups.through.objects.filter(user=OuterRef("pk"), group__name=roles.MODERATORS)
    members = User.objects.filter(application=None)
    people = members.annotate(appointed=Exists(appointment)).order_by(Lower("username"), "pk")
    return Paginator(people.filter(username__icontains=search.strip()[:200]), PAGE_SIZE).get_page(page)


def find_person(moderator: User | AnonymousUser, name: str) -> User:
    roles.require_moderator(moderator, "manage people")
    person = user_named(name)
    if person is None:
        raise Http404
    return person


@transaction.atomic
def change_standing(person: User, change: str) -> None:
    # Locked, so that two moderators who dismiss each other at once cannot both succeed.
    list(roles.moderators().select_for_update().order_by("pk"))
    if hasattr(person, "application"):
        raise Refusal(f"{person.username} is waiting for approval. Answer that under Sign-ups first.")
    CHANGES[change](person)
    if not roles.moderators().exists():
        raise Refusal("The site needs one moderator at least. Appoint another first.")
    if change in ("dismiss", "suspend"):
        lost_standing.send(User, user=person)


def set_storage_budget(person: User, megabytes: int | None) -> None:
    """With None, the site's budget holds for them again."""
    if not settings.ACCOUNT_MEGABYTES:
        raise Refusal(NO_LIMIT)
    if megabytes is not None and not 1 <= megabytes <= MOST_MEGABYTES:
        raise Refusal(f"A storage budget is from 1 to {MOST_MEGABYTES:,} MB.", "megabytes")
    Profile.objects.update_or_create(user=person, defaults={"storage_megabytes": megabytes})
    forget_count(person.pk)


def make_reset_link(person: User) -> str:
    """The same link that a reset email holds: it works once, for three days."""
    if not person.is_active:
        raise Refusal(f"{person.username} is suspended. Reinstate them first.")
    key = {"uidb36": user_pk_to_url_str(person), "key": default_token_generator.make_token(person)}
    return settings.SITE_URL + reverse("account_reset_password_from_key", kwargs=key)
