"""What the pages about encounters need."""

import secrets
from datetime import datetime, timedelta

from django.template import Library
from django.utils import timezone
from django.utils.timesince import timesince

from combat.seeing.lobby import open_seats

register = Library()
register.simple_tag(open_seats)


@register.simple_tag
def nonce() -> str:
    """Marks one drawing of a form, so that sending it twice does nothing twice."""
    return secrets.token_hex(8)


@register.filter
def waited(since: datetime) -> str:
    return "just now" if timezone.now() - since < timedelta(minutes=1) else f"for {timesince(since, depth=1)}"
