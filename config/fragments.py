"""Pieces of pages, cached by what they show."""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString


@lru_cache(maxsize=4_000)
def draw(template: str, **values: Hashable) -> SafeString:
    """The key is everything that the template is given, so a hit is never stale and never someone else's."""
    return render_to_string(template, values)
