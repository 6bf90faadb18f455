"""Routes for the roster and for invitations to characters."""

from django.urls import path

from community.roster import api, views

urlpatterns = [
    path("roster/", views.character_list, name="roster"),
    path("roster/invitations/", views.invitation_list, name="my_invitations"),
    path("books/<str:book_id>/roster/", views.choose_listing, name="choose_roster"),
    path("e/<slug:encounter_id>/invitations/", views.invite_characters, name="invite_characters"),
    path("api/roster/", api.character_list),
    path("api/me/invitations/", api.received_list),
    path("api/books/<str:book_id>/roster/", api.choose_listing),
    path("api/encounters/<slug:encounter_id>/invitations/", api.sent_list),
    path("api/encounters/<slug:encounter_id>/invitations/<str:book_id>/", api.invitation_detail),
]
