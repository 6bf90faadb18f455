"""Routes for campaigns."""

from django.urls import path

from community.campaigns import api, views

urlpatterns = [
    path("e/<slug:encounter_id>/campaign/", views.campaign_detail, name="campaign"),
    path("e/<slug:encounter_id>/continue/", views.continue_encounter, name="continue_encounter"),
    path("books/<str:book_id>/encounters/", views.character_encounter_list, name="character_encounters"),
    path("api/encounters/<slug:encounter_id>/campaign/", api.campaign_detail),
    path("api/books/<str:book_id>/encounters/", api.character_encounter_list),
]
