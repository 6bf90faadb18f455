"""Routes for nudges and an encounter's Discord webhook."""

from django.urls import path

from combat.automation.notices import api, views

urlpatterns = [
    path("e/<slug:encounter_id>/nudge/", views.nudge_player, name="nudge"),
    path("e/<slug:encounter_id>/discord/", views.encounter_webhook_detail, name="encounter_webhook"),
    path("api/encounters/<slug:encounter_id>/nudge/", api.nudge_player),
    path("api/encounters/<slug:encounter_id>/webhook/", api.encounter_webhook_detail),
]
