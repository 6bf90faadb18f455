"""What the pages about encounters need."""

from datetime import datetime, timedelta

from django.template import Library
from django.utils import timezone
from django.utils.timesince import timesince

from combat.idempotency import nonce
from combat.visibility.encounter_list import open_seats

register = Library()
register.simple_tag(nonce)
register.simple_tag(open_seats)


@register.filter
def waited(since: datetime) -> str:
    return "just now" if timezone.now() - since < timedelta(minutes=1) else f"for {timesince(since, depth=1)}"
