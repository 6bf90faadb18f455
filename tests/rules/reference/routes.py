"""The site's routes, with the reference's API in its place."""

from django.urls import include, path

from config import urls
from config.urls import handler400, handler403, handler404, handler429, handler500  # noqa: F401
from rules.urls import api_patterns

urlpatterns = [path("api/rules/", include(api_patterns)), *urls.urlpatterns]
