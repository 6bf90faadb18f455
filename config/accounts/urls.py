"""Routes for accounts."""

from django.urls import include, path
from django.views.generic import RedirectView

urlpatterns = [
    path("accounts/", include("allauth.urls")),
    path("settings/", RedirectView.as_view(url="/"), name="settings"),
    path("people/", RedirectView.as_view(url="/"), name="people"),
    path("api/", RedirectView.as_view(url="/"), name="api_docs"),
    path("demo/sign-in/", RedirectView.as_view(url="/"), name="demo_sign_in"),
]
