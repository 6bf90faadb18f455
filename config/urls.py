"""The site's routes."""

from django.urls import include, path

urlpatterns = [
    # Patterns are tried in order, so the busiest come first.
    path("", include("combat.urls")),
    path("", include("characters.urls")),
    path("rules/", include("rules.urls")),
    path("", include("config.accounts.urls")),
]
