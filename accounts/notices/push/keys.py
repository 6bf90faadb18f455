"""The key by which push services know this site (VAPID, RFC 8292). It is in the database, and so in every backup."""

import time
from email.utils import parseaddr

from django.conf import settings
from django.utils.http import urlsafe_base64_encode

from accounts.notices.models import PushKey

# Push services refuse a token that lasts more than a day.
TOKEN_SECONDS = 12 * 3600


def site_key() -> PushKey:
    """Made at its first use. Browsers subscribe to its public half, so it can never be replaced."""
    return PushKey.objects.filter(pk=1).first() or PushKey.objects.get_or_create(pk=1, defaults=_new_key())[0]


def _new_key() -> dict[str, str]:
    from cryptography.hazmat.primitives import serialization as forms
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    private = key.private_bytes(forms.Encoding.PEM, forms.PrivateFormat.PKCS8, forms.NoEncryption())
    public = key.public_key().public_bytes(forms.Encoding.X962, forms.PublicFormat.UncompressedPoint)
    return {"private": private.decode(), "public": urlsafe_base64_encode(public)}


def authorization_for(origin: str) -> str:
    import jwt

    key = site_key()
    claims = {"aud": origin, "exp": int(time.time()) + TOKEN_SECONDS, "sub": _contact()}
    return f"vapid t={jwt.encode(claims, key.private, 'ES256')}, k={key.public}"


def _contact() -> str:
    """It must be an https or a mailto address."""
    return (
        settings.SITE_URL
        if settings.SITE_URL.startswith("https:")
        else f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
    )
