from django.urls import path

from combat.search import api, views

urlpatterns = [
    path("search/", views.search, name="search"),
    path("api/search/", api.search),
]
