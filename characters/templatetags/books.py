"""Small pieces that the pages about books share."""

from django import template
from django.utils.html import format_html

from characters.portraits import portrait_url

register = template.Library()


@register.simple_tag
def portrait(stored_as: str, name: str, size: str = "") -> str:
    """A picture or, without one, initials. The name is always written beside it, so it is decoration."""
    if stored_as:
        return format_html('<img class="portrait {}" src="{}" alt="">', size, portrait_url(stored_as))
    initials = "".join(word[0] for word in name.split()[:2]).upper()
    return format_html('<span class="portrait {}" aria-hidden="true">{}</span>', size, initials)


@register.filter
def at(pairs: tuple[tuple[str, str], ...], key: str) -> str:
    return dict(pairs or ()).get(key, "")
