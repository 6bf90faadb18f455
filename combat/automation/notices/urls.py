"""Routes for nudges."""

from django.urls import path

from combat.automation.notices import api, views

urlpatterns = [
    path("e/<slug:encounter_id>/nudge/", views.nudge_player, name="nudge"),
    path("api/encounters/<slug:encounter_id>/nudge/", api.nudge_player),
]
