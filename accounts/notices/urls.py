"""Routes for notices."""

from django.urls import path

from accounts.notices import api, views
from accounts.notices.push import api as push_api
from accounts.notices.push import views as push_views

urlpatterns = [
    path("notices/", views.read_notices, name="notices"),
    path("settings/notices/", views.edit_notice_settings, name="notice_settings"),
    path("settings/notices/stop-alerts/", push_views.stop_alerts, name="stop_alerts"),
    path("manifest.webmanifest", push_views.send_manifest, name="manifest"),
    path("service-worker.js", push_views.send_service_worker),
    path("apple-touch-icon.png", push_views.send_home_screen_icon),
    path("unsubscribe/<str:ticket>/", views.stop_email, name="unsubscribe"),
    path("desk/discord/", views.desk_webhook_detail, name="desk_webhook"),
    path("api/notices/", api.list_notices),
    path("api/notices/read/", api.mark_read),
    path("api/notices/settings/", api.settings_detail),
    path("api/alerts/", push_api.alerts_detail),
    path("api/alerts/stop/", push_api.stop_alerts),
    path("api/desk/webhook/", api.desk_webhook_detail),
]
