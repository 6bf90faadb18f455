"""What the pages about an encounter share: how they are cached, and whether a request is for a live update."""

from django.http import HttpRequest
from django.views.decorators.cache import cache_control

private = cache_control(private=True, no_cache=True)


def is_live(request: HttpRequest) -> bool:
    """`request.htmx` says the same, but first copies all of the request's headers."""
    return request.META.get("HTTP_HX_REQUEST") == "true"
