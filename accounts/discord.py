"""Discord login. django-allauth would take the address to come back to from the request's Host header."""

from typing import Any

from allauth.socialaccount.providers.discord.provider import DiscordProvider
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from django.conf import settings
from django.http import HttpRequest
from django.urls import path, reverse


class Adapter(DiscordOAuth2Adapter):  # type: ignore[misc]
    def get_callback_url(self, request: HttpRequest, app: Any) -> str:
        return settings.SITE_URL + reverse("discord_callback")


class Provider(DiscordProvider):  # type: ignore[misc]
    oauth2_adapter_class = Adapter
    # Where django-allauth finds the provider's other routes.
    package = DiscordProvider.get_package()


urlpatterns = [path("accounts/discord/login/callback/", OAuth2CallbackView.adapter_view(Adapter))]
