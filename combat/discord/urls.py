"""Routes for an encounter's Discord webhook."""

from django.urls import path

from combat.discord import api, views

urlpatterns = [
    path("e/<slug:encounter_id>/discord/", views.encounter_webhook_detail, name="encounter_webhook"),
    path("api/encounters/<slug:encounter_id>/webhook/", api.encounter_webhook_detail),
]
