"""Routes for Discord."""

from django.urls import path

from combat.discord import api, views

urlpatterns = [
    path("e/<slug:encounter_id>/discord/", views.encounter_webhook_detail, name="encounter_webhook"),
    path("discord/interactions/", views.answer_interaction, name="discord_interactions"),
    path("discord/link/<str:ticket>/", views.link_discord, name="discord_link"),
    path("discord/setup/", views.set_up_discord, name="discord_setup"),
    path("api/discord/", api.setup_detail),
    path("api/encounters/<slug:encounter_id>/webhook/", api.encounter_webhook_detail),
]
