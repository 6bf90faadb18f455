"""Who is asking."""

from typing import cast

from django.contrib.auth.models import User
from django.http import HttpRequest


def caller(request: HttpRequest) -> User:
    """For a view that only someone who is signed in can reach."""
    return cast(User, request.user)
