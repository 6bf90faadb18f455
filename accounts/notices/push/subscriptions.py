"""The browsers that have asked for alerts."""

import re
import secrets
from fnmatch import fnmatchcase
from typing import Annotated

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode
from msgspec import Meta, Struct

from accounts.notices.models import Choices, Subscription
from rules.problems import Refusal

MOST_DEVICES = 10
AUTH_BYTES = 16
# In a session, what its subscriptions know it by. Its key will not do, since a new password changes that.
MARK = "alerts"
# With no room for a user name, a backslash or a space, every parser finds the same host.
_ENDPOINT = re.compile(r"(?P<origin>https?://[a-z0-9.-]+(?::\d+)?)/[\w\-.~%/:=?&+]*", re.ASCII)

Endpoint = Annotated[str, Meta(max_length=2_000)]
Key = Annotated[str, Meta(max_length=100)]


class Keys(Struct):
    p256dh: Key
    auth: Key


class BrowserSubscription(Struct):
    """What a browser's `PushSubscription.toJSON()` gives."""

    endpoint: Endpoint
    keys: Keys


def service_of(endpoint: str) -> str:
    """The origin of the known push service that it belongs to, or nothing."""
    found = _ENDPOINT.fullmatch(endpoint)
    known = found and any(fnmatchcase(found["origin"], service) for service in settings.PUSH_SERVICES)
    return found["origin"] if found and known else ""


def subscribe(user: User, asked: BrowserSubscription, session: SessionBase) -> None:
    """A browser has one subscription, so it passes to whoever turned alerts on there last."""
    if not service_of(asked.endpoint):
        raise Refusal(
            "This site sends alerts only through the push services of Google, Apple, Mozilla and Microsoft.", "endpoint"
        )
    _check_keys(asked.keys)
    fields = {"user": user, "p256dh": asked.keys.p256dh, "auth": asked.keys.auth, "created": timezone.now()}
    mark = session.setdefault(MARK, secrets.token_hex(16)) if session.session_key else ""
    with transaction.atomic():
        Subscription.objects.update_or_create(endpoint=asked.endpoint, defaults={**fields, "session": mark})
        oldest = user.push_subscriptions.order_by("-created").values("id")[MOST_DEVICES:]
        Subscription.objects.filter(id__in=oldest).delete()


def _check_keys(keys: Keys) -> None:
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(keys.p256dh))
        fits = len(urlsafe_base64_decode(keys.auth)) == AUTH_BYTES
    except ValueError:
        fits = False
    if not fits:
        raise Refusal(f"The keys must be a P-256 point and {AUTH_BYTES} bytes, both in URL-safe base64.", "keys")


def unsubscribe(user: User, endpoint: str | None = None) -> None:
    """One browser, or all: also those that are signed out, and would subscribe again at the next sign-in."""
    theirs = user.push_subscriptions
    (theirs.all() if endpoint is None else theirs.filter(endpoint=endpoint)).delete()
    if endpoint is None:
        Choices.objects.get_or_create(user=user)
        Choices.objects.filter(user=user).update(alert_resets=F("alert_resets") + 1)


def forget_browser(request: HttpRequest, **kwargs: object) -> None:
    """Receives `user_logged_out`, so that the next person at that browser gets none of the last one's alerts."""
    if mark := request.session.get(MARK):
        Subscription.objects.filter(user=request.user.pk, session=mark).delete()


def forget_other_browsers(request: HttpRequest, user: User, **kwargs: object) -> None:
    """Receives the news of a new password, which signs them out."""
    user.push_subscriptions.exclude(session__in=filter(None, [request.session.get(MARK)])).delete()
