"""Routes for notices."""

from django.urls import path

from accounts.notices import api, views

urlpatterns = [
    path("notices/", views.read_notices, name="notices"),
    path("settings/notices/", views.edit_notice_settings, name="notice_settings"),
    path("unsubscribe/<str:ticket>/", views.stop_email, name="unsubscribe"),
    path("desk/discord/", views.desk_webhook_detail, name="desk_webhook"),
    path("api/notices/", api.list_notices),
    path("api/notices/read/", api.mark_read),
    path("api/notices/settings/", api.settings_detail),
    path("api/desk/webhook/", api.desk_webhook_detail),
]
