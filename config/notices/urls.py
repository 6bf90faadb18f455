"""Routes for notices."""

from django.urls import path

from config.notices import api, pages

urlpatterns = [
    path("notices/", pages.read_notices, name="notices"),
    path("unsubscribe/<str:ticket>/", pages.stop_email, name="unsubscribe"),
    path("desk/discord/", pages.keep_desk_webhook, name="desk_webhook"),
    path("api/notices/", api.list_notices),
    path("api/notices/read/", api.mark_read),
    path("api/desk/webhook/", api.keep_desk_webhook),
]
