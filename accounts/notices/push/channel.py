"""Notices as web push messages (RFC 8030), which only their browser can decrypt (RFC 8291)."""

import logging
from collections.abc import Collection, Sequence
from hashlib import sha256

import msgspec
import requests
from django.utils.http import urlsafe_base64_decode

from accounts.notices.channels import Channel, Outcome, Outcomes
from accounts.notices.models import Notice, Subscription
from accounts.notices.push.keys import authorization_for
from accounts.notices.push.subscriptions import service_of
from core.site import current_site

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = (3, 5)
# How long a push service keeps an alert for a phone that is switched off.
KEPT_SECONDS = 2 * 24 * 3600
# A message holds 4 KB.
BODY_LENGTH = 300
GONE = (404, 410)


class Push(Channel):
    id, label, rank = "push", "Phone alert", 10

    def reachable(self, users: Collection[int]) -> set[int]:
        return set(Subscription.objects.filter(user__in=users).values_list("user", flat=True))

    def send(self, notices: Sequence[Notice]) -> Outcomes:
        # A service that does not answer costs one timeout, and not one for each notice.
        silent: set[str] = set()
        for notice in notices:
            alert = word_alert(notice)
            outcomes = {_push(each, alert, silent) for each in Subscription.objects.filter(user=notice.user_id)}
            yield (
                notice,
                next((each for each in (Outcome.SENT, Outcome.FAILED) if each in outcomes), Outcome.UNREACHABLE),
            )


def word_alert(notice: Notice) -> bytes:
    """What the service worker shows. An alert takes the place of the last with its tag."""
    alert = {
        "title": current_site().name,
        "body": (notice.headline or notice.text)[:BODY_LENGTH],
        "url": f"{notice.address}#turn" if notice.waiting else notice.address,
        "tag": sha256((notice.topic or notice.id.hex).encode()).hexdigest()[:16],
    }
    return msgspec.json.encode(alert)


def _encrypt(alert: bytes, subscription: Subscription) -> bytes:
    import http_ece
    from cryptography.hazmat.primitives.asymmetric import ec

    theirs, secret = map(urlsafe_base64_decode, (subscription.p256dh, subscription.auth))
    ours = ec.generate_private_key(ec.SECP256R1())
    sealed: bytes = http_ece.encrypt(alert, private_key=ours, dh=theirs, auth_secret=secret)
    return sealed


def _push(subscription: Subscription, alert: bytes, silent: set[str]) -> Outcome:
    """The endpoint is never logged: whoever has it can tell its browser from others."""
    if not (service := service_of(subscription.endpoint)):
        return Outcome.UNREACHABLE
    if service in silent:
        return Outcome.FAILED
    headers = {
        "Authorization": authorization_for(service),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(KEPT_SECONDS),
        "Urgency": "high",
    }
    body = _encrypt(alert, subscription)
    try:
        answer = requests.post(
            subscription.endpoint, body, headers=headers, timeout=TIMEOUT_SECONDS, allow_redirects=False
        )
    except OSError:
        logger.warning("The push service at %s could not be reached", service)
        silent.add(service)
        return Outcome.FAILED
    status = answer.status_code
    if status < 300:
        return Outcome.SENT
    if status in GONE:
        subscription.delete()
        return Outcome.UNREACHABLE
    logger.warning("The push service at %s answered with error %d", service, status)
    return Outcome.FAILED if status == 429 or status >= 500 else Outcome.UNREACHABLE
