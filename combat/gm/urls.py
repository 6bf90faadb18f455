"""Routes for the grid, triggers, edits to enemies and set-ups."""

from django.urls import URLResolver

urlpatterns: list[URLResolver] = []
