"""Routes for drafts."""

from django.urls import path

from accounts.drafts import api, views

urlpatterns = [
    path("drafts/", views.list_drafts, name="drafts"),
    path("api/drafts/", api.draft_list),
]
