"""Routes for the moderators' lists of activity."""

from django.urls import path

from community.activity import api, views

urlpatterns = [
    path("desk/activity/", views.show_activity, name="activity"),
    path("api/desk/quiet/", api.quiet_list),
    path("api/desk/away/", api.away_list),
    path("api/desk/stalled/", api.stalled_list),
]
