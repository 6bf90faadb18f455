"""Making and revoking API tokens."""

import hashlib
import secrets

from django.contrib.auth.models import User

from accounts.models import Token


def digest_of(secret: str) -> str:
    # A token is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()


def _new_secret() -> str:
    return f"tp_{secrets.token_hex(32)}"


def reserve_token(user: User, name: str) -> Token:
    """A token that nobody can use until `issue_token` gives it a secret."""
    return Token.objects.create(user=user, name=name, digest=digest_of(_new_secret()))


def issue_token(token: Token) -> str:
    """Return the token itself, which cannot be recovered later."""
    secret = _new_secret()
    Token.objects.filter(pk=token.pk).update(digest=digest_of(secret))
    return secret


def make_token(user: User, name: str = "Command line") -> str:
    return issue_token(reserve_token(user, name))


def revoke_tokens(user: User) -> None:
    """A password reset takes an account back, so whoever had it must not keep a way in."""
    Token.objects.filter(user=user).delete()
