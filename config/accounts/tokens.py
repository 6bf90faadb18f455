"""Making API tokens."""

import hashlib
import secrets

from django.contrib.auth.models import User

from config.accounts.models import Token


def digest_of(secret: str) -> str:
    # A token is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()


def make_token(user: User, name: str = "Command line") -> str:
    """Return the token itself, which cannot be recovered later."""
    secret = f"tp_{secrets.token_hex(32)}"
    Token.objects.create(user=user, name=name, digest=digest_of(secret))
    return secret
