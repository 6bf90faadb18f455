"""`Authorization: Token …`, checked against stored digests."""

from django.contrib.auth.models import User
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from accounts.backend import user_with_token
from accounts.tokens import digest_of


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        user = user_with_token(digest_of(key))
        if user is None:
            raise AuthenticationFailed("That token is unknown or revoked, or its account is suspended.")
        return user, None
