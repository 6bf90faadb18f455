"""Routes for drafts."""

from django.urls import path

from config.drafts import api, pages

urlpatterns = [
    path("drafts/", pages.list_drafts, name="drafts"),
    path("api/drafts/", api.keep_drafts),
]
