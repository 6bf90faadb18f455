"""What the pages about an encounter share: how they are cached, and whether a request is for a live update."""

from django.http import HttpRequest
from django.views.decorators.cache import cache_control

private = cache_control(private=True, no_cache=True)


def is_live(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]
