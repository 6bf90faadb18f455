"""Routes for house rules."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
