"""The site's routes."""

from django.urls import include, path

from combat.urls import urlpatterns as combat_urls
from config.health import check_health
from core import errors
from core.api.reference import browse_api, send_schema
from rules.urls import api_patterns

urlpatterns = [
    # Patterns are tried in order, so the busiest come first. Each `include` costs a request some time.
    *combat_urls,
    path("", include("combat.forum.urls")),
    path("", include("combat.automation.urls")),
    path("", include("combat.automation.notices.urls")),
    path("", include("combat.gm.urls")),
    path("", include("combat.analysis.urls")),
    path("", include("combat.search.urls")),
    path("", include("combat.discord.urls")),
    path("", include("community.urls")),
    path("", include("community.site.urls")),
    path("", include("characters.house_rules.urls")),
    path("", include("characters.urls")),
    path("rules/", include("rules.urls")),
    path("help/", include("core.help.urls")),
    path("api/rules/", include(api_patterns)),
    path("", include("accounts.signup.urls")),
    path("", include("accounts.urls")),
    path("", include("accounts.notices.urls")),
    path("", include("accounts.drafts.urls")),
    path("api/", browse_api, name="api_docs"),
    path("api/schema/", send_schema, name="api_schema"),
    path("healthz", check_health, name="healthz"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler429 = errors.too_many_tries  # django-allauth's
handler500 = errors.server_error
