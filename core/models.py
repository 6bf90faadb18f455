"""The site's own settings."""

from django.db import models


class StoredSite(models.Model):
    """The one row that holds a `core.site.Site`, as JSON. A site has none until a moderator first saves it."""

    settings = models.TextField(default="{}")

    def __str__(self) -> str:
        return "The site's settings"
