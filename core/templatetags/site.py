"""The site's settings, for templates."""

from django.template import Context, Library

from core.site import Site, current_site, last_known_site

register = Library()


@register.simple_tag(takes_context=True)
def site(context: Context) -> Site:
    """An error page is drawn with no request."""
    return current_site() if "request" in context else last_known_site()
