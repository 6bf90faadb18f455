"""Addresses for notices, and whole ones for use off the site."""

from django.conf import settings
from django.urls import reverse


def address_of(route: str, *arguments: str) -> str:
    return settings.SITE_URL + reverse(route, args=arguments)


def place_of(post_id: str) -> str:
    """After an encounter's address, it opens the page of the log that has this post, at the post."""
    return f"?post={post_id}#p-{post_id}"
