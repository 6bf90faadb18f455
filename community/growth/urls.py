"""Routes for ledgers of posts and for awards."""

from django.urls import path

from community.growth import api, views

urlpatterns = [
    path("books/<str:book_id>/posts/", views.ledger_detail, name="post_ledger"),
    path("books/<str:book_id>/posts/use/", views.use_total, name="use_post_total"),
    path("e/<slug:encounter_id>/awards/", views.award_list, name="awards"),
    path("desk/awards/", views.award_queue, name="award_queue"),
    path("desk/awards/<int:number>/", views.decide_award, name="decide_award"),
    path("api/books/<str:book_id>/posts/", api.ledger_detail),
    path("api/books/<str:book_id>/posts/entries/", api.entry_list),
    path("api/books/<str:book_id>/posts/use/", api.use_total),
    path("api/encounters/<slug:encounter_id>/awards/", api.award_list),
    path("api/desk/awards/", api.award_queue),
    path("api/desk/awards/<int:number>/", api.decide_award),
]
