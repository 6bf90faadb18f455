"""The forums whose markup the site can write."""

from django.db import models


class Flavour(models.TextChoices):
    PLAIN = "plain", "Plain BBCode"
    COMMAND = "command", "The Command System's forum"
    XENFORO = "xenforo", "XenForo"
    SMF = "smf", "SMF"
    PHPBB = "phpbb", "phpBB"
    GAMERSPLANE = "gamersplane", "Gamers' Plane"
    MARKDOWN = "markdown", "Markdown, for Discord"
