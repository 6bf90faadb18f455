"""Routes for the help pages, under `help/`."""

from django.urls import path

from core.help import views

urlpatterns = [
    path("", views.show_contents, name="help"),
    path("<path:topic>/", views.show_page, name="help_page"),
]
