"""Every method of every route, read from the URL configuration, so that one which is not timed shows."""

import inspect

from django.urls import get_resolver, resolve

from tests.routes import PARAMETER

WRITES = ("POST", "PUT", "PATCH", "DELETE")
# A view that does not say which methods it takes is held to take POST, unless it is here.
READ_ONLY = [
    "/books/",
    "/bestiary/",
    "/bestiary/<str:enemy_id>/",
    "/desk/",
    "/people/",
    "/people/reset-link/",
    "/poll/<str:ticket>",
    "/books/<str:book_id>/encounters/",
    "/accounts/confirm-email/",
]
# By the start of the route.
LEFT_OUT = {
    "/first-moderator/": "only on a site with no moderator",
    "/demo/": "only in the demo",
    "/accounts/3rdparty/signup/": "only after signing in at Discord itself",
    "/accounts/social/": "django-allauth's redirects from its old addresses",
    "/accounts/login/code/": "django-allauth's sign-in by code, which is off",
    "/accounts/confirm-email/(": "hidden by the site's own route",
}


def route_of(path):
    return "/" + resolve(path).route.replace("^", "", 1)


def views(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        if hasattr(pattern, "url_patterns"):
            yield from views(pattern.url_patterns, route)
        else:
            yield route, pattern.callback


def methods_of(route, view):
    if kind := getattr(view, "view_class", None):
        # Django's form views also take PUT, as another name for POST.
        methods = ("GET", *WRITES) if route.startswith("/api/") else ("GET", "POST")
        return [method for method in methods if hasattr(kind, method.lower())]
    while view:
        if allowed := inspect.getclosurevars(view).nonlocals.get("request_method_list"):
            return [method for method in allowed if method != "HEAD"]
        view = getattr(view, "__wrapped__", None)
    return ["GET"] if route in READ_ONLY else ["GET", "POST"]


def requests():
    """Each (method, route). Of two views at one address, the first answers."""
    first = dict(reversed(list(views())))
    return [(method, route) for route, view in reversed(first.items()) for method in methods_of(route, view)]


def excuse_for(route):
    return next((why for start, why in LEFT_OUT.items() if route.startswith(start)), "")


def short(route):
    return PARAMETER.sub(r"<\1>", route).replace("_id>", ">")
