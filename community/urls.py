"""Routes for a person's own data."""

from django.urls import path

from community import api, views

urlpatterns = [
    path("settings/data/", views.download_data, name="download_data"),
    path("settings/delete/", views.delete_account, name="delete_account"),
    path("api/me/data/", api.download_data),
    path("api/me/delete/", api.delete_account),
]
