"""Routes for moving in."""

from django.urls import path

from community.claims import api, views

urlpatterns = [
    path("desk/moving-in/", views.move_in, name="move_in"),
    path("desk/moving-in/<str:book_id>/", views.change_unclaimed, name="change_unclaimed"),
    path("claim/<str:book_id>/<slug:key>/", views.claim_book, name="claim_book"),
    path("api/desk/unclaimed/", api.unclaimed_list),
    path("api/desk/unclaimed/<str:book_id>/", api.unclaimed_detail),
    path("api/books/<str:book_id>/claim/", api.claim_book),
]
