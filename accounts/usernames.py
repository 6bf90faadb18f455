"""Account names: what they may hold, and finding one in any letter case."""

import re

from django.contrib.auth.models import User
from django.core.validators import MaxLengthValidator, RegexValidator

LONGEST_NAME = 100

VALIDATORS = [
    MaxLengthValidator(LONGEST_NAME, f"A name may have at most {LONGEST_NAME} characters."),
    # No @, so that a name can never be taken for another person's email address.
    RegexValidator(
        r"\A\w[\w.+'-]*(?: [\w.+'-]+)*\Z",
        "A name starts with a letter or digit, and may also hold single spaces and . + ' - _",
    ),
]


def user_named(name: str) -> User | None:
    name = User.normalize_username(name)
    if not 0 < len(name) <= LONGEST_NAME:
        return None
    if name.isascii():
        return User.objects.filter(username__iexact=name).first()
    # SQLite's `iexact` knows the letter cases of ASCII only.
    return User.objects.filter(username__iregex=f"^{re.escape(name)}$").first()
