"""Whose account a Discord user is, and the private link by which someone unknown says so."""

from collections.abc import Collection
from datetime import timedelta

from allauth.socialaccount.models import SocialAccount
from django.contrib.auth.models import User
from django.core import signing
from django.urls import reverse

from combat.discord.interactions import DiscordUser
from rules.problems import Refusal

PROVIDER = "discord"
SALT = "discord link"
LINK_LASTS = timedelta(minutes=30)


def login_of(uid: str) -> SocialAccount | None:
    return SocialAccount.objects.filter(provider=PROVIDER, uid=uid).select_related("user__profile").first()


def discord_ids(users: Collection[int]) -> dict[int, str]:
    """By user id. Of someone's several logins, the latest."""
    logins = SocialAccount.objects.filter(provider=PROVIDER, user__in=users).order_by("id")
    return dict(logins.values_list("user", "uid"))


def link_for(person: DiscordUser) -> str:
    return reverse("discord_link", args=[signing.dumps([person.id, person.username[:32]], salt=SALT)])


def holder_of(ticket: str) -> DiscordUser:
    """A link never signs anyone in, so it is spent once its Discord user has an account."""
    try:
        person = DiscordUser(*signing.loads(ticket, salt=SALT, max_age=LINK_LASTS))
    except signing.BadSignature:
        raise Refusal("This link is too old, or not complete. Type /turn in Discord to get a new one.") from None
    if login_of(person.id):
        raise Refusal("That Discord account is connected already. Go back to Discord, and type /turn.")
    return person


def profile_from(person: DiscordUser) -> dict[str, str]:
    """As Discord describes a user who signs in."""
    return {"id": person.id, "username": person.username}


def connect_login(user: User, person: DiscordUser) -> None:
    details = {"user": user, "extra_data": profile_from(person)}
    login, _ = SocialAccount.objects.get_or_create(provider=PROVIDER, uid=person.id, defaults=details)
    if login.user_id != user.pk:
        raise Refusal("That Discord account has just been connected to another account here.")
