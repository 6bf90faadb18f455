"""Whole addresses, for use off the site."""

from django.conf import settings
from django.urls import reverse


def address_of(route: str, *arguments: str) -> str:
    return settings.SITE_URL + reverse(route, args=arguments)
