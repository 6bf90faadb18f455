"""Routes for the community's pages, and for a person's own data."""

from django.urls import include, path

from community import api, views

urlpatterns = [
    path("", include("community.campaigns.urls")),
    path("", include("community.growth.urls")),
    path("", include("community.directory.urls")),
    path("", include("community.roster.urls")),
    path("", include("community.activity.urls")),
    path("", include("community.claims.urls")),
    path("settings/data/", views.download_data, name="download_data"),
    path("settings/delete/", views.delete_account, name="delete_account"),
    path("api/me/data/", api.download_data),
    path("api/me/delete/", api.delete_account),
]
