"""Routes for the directory."""

from django.urls import path

from community.directory import api, views

urlpatterns = [
    path("directory/", views.entry_list, name="directory"),
    path("directory/<slug:encounter_id>/", views.entry_detail, name="directory_entry"),
    path("directory/<slug:encounter_id>/follow/", views.follow_encounter, name="follow"),
    path("e/<slug:encounter_id>/listing/", views.edit_listing, name="listing"),
    path("e/<slug:encounter_id>/listing/answer/", views.answer_request, name="answer_join_request"),
    path("api/directory/", api.entry_list),
    path("api/directory/<slug:encounter_id>/", api.entry_detail),
    path("api/directory/<slug:encounter_id>/follow/", api.follow_encounter),
    path("api/directory/<slug:encounter_id>/request/", api.ask_to_join),
    path("api/encounters/<slug:encounter_id>/join-requests/", api.request_list),
    path("api/encounters/<slug:encounter_id>/join-requests/<str:name>/", api.answer_request),
]
