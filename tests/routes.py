"""Every address that the URL configuration knows, so that a new route is covered without anyone remembering it."""

import itertools
import re

from django.urls import get_resolver

PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


def routes(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, route)
        elif "^" not in route:  # a stored portrait, and django-allauth's emailed keys
            yield route


def addresses(values):
    """Each route with each combination of `values`, a list for each parameter. A parameter with none is an error."""
    for route in routes():
        names = PARAMETER.findall(route)
        for chosen in itertools.product(*(values[name] for name in names)):
            yield PARAMETER.sub("{}", route).format(*chosen)
