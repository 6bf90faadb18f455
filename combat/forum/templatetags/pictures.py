"""The uploaded pictures in some prose, for a moderator to erase."""

from django.template import Library

from combat.forum.models import Picture
from combat.forum.pictures import names_in, path_of

register = Library()


@register.inclusion_tag("combat/forum/erase_pictures.html")
def erase_buttons(prose: str, back: str) -> dict[str, object]:
    """They go inside any form that has a CSRF token. `back` is the page to return to."""
    names = Picture.objects.filter(name__in=names_in(prose)).order_by("created").values_list("name", flat=True)
    return {"pictures": {name: path_of(name) for name in names}, "back": back}
