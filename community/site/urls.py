"""Routes for the site's settings and for one's name."""

from django.urls import path, re_path

from community.site import api, views

urlpatterns = [
    path("site/", views.edit_site, name="site_settings"),
    re_path(r"^site/accent/(?P<colour>[0-9a-f]{6})\.css\Z", views.send_accent, name="accent"),
    re_path(r"^(?P<name>logos/[0-9a-f]{32})\.(?P<kind>png|webp)\Z", views.send_logo),
    path("settings/name/", views.change_name, name="change_name"),
    path("api/site/", api.site_detail),
    path("api/site/logo/", api.logo_detail),
    path("api/me/name/", api.change_name),
]
