"""Routes for nudges and an encounter's Discord webhook."""

from django.urls import path

from combat.notifying import api, pages

urlpatterns = [
    path("e/<slug:encounter_id>/nudge/", pages.nudge_player, name="nudge"),
    path("e/<slug:encounter_id>/discord/", pages.keep_encounter_webhook, name="encounter_webhook"),
    path("api/encounters/<slug:encounter_id>/nudge/", api.nudge_player),
    path("api/encounters/<slug:encounter_id>/webhook/", api.keep_encounter_webhook),
]
