"""How the API knows its caller: by `Authorization: Token …`, checked against stored digests, or by a session."""

from django.contrib.auth.models import User
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request, is_form_media_type

from accounts.backend import user_with_token
from accounts.tokens import digest_of


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        user = user_with_token(digest_of(key))
        if user is None:
            raise AuthenticationFailed("That token is unknown or revoked, or its account is suspended.")
        return user, None


class SessionAuthentication(authentication.SessionAuthentication):
    def enforce_csrf(self, request: Request) -> None:
        # The check reads POST, for which DRF's request parses any body, and leaves none for a view that streams it.
        # A form stays with DRF, which refuses it unread.
        checked = request if is_form_media_type(request.content_type) else request._request
        super().enforce_csrf(checked)  # type: ignore[arg-type]
