"""The link in each email that stops them, with no need to sign in."""

from django.contrib.auth.models import User
from django.core.signing import BadSignature, Signer
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse

from accounts.models import Profile

SALT = "unsubscribe"


def unsubscribe_address(user: User) -> str:
    return reverse("unsubscribe", args=[Signer(salt=SALT, sep=".").sign(str(user.pk))])


def subscriber(ticket: str) -> User:
    try:
        return get_object_or_404(User, pk=Signer(salt=SALT, sep=".").unsign(ticket))
    except BadSignature:
        raise Http404 from None


def unsubscribe(user: User) -> None:
    user.profile, _ = Profile.objects.update_or_create(user=user, defaults={"email_notices": False})
