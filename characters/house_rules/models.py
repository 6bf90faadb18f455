"""Drafts of house rules, and published versions."""

from functools import cached_property
from typing import Any

import msgspec
from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse
from django.utils import timezone

from characters.models import EditableSheet
from rules.house import HouseRules, HouseSheets, sheets_for
from rules.limits import NAME_LENGTH


class HouseDraft(EditableSheet):
    """House rules in the builder. Its `ruleset` is the edition that they rest on."""

    kind = "house_draft"

    @property
    def sheets(self) -> HouseSheets[Any]:
        return sheets_for(self.ruleset)


class HouseVersion(models.Model):
    """It never changes and is never deleted, since encounters and books name it. Its id is a digest of `document`."""

    id = models.CharField(primary_key=True, max_length=32)
    name = models.CharField(max_length=NAME_LENGTH)
    # The same for every version of one set of house rules, however its name was typed.
    name_key = models.TextField()
    number = models.PositiveIntegerField()
    # A `rules.house.HouseRules`, as JSON.
    document = models.TextField()
    author = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    # False for one that only came in with a transcript.
    published = models.BooleanField(default=True)
    # Menus offer it. A newer version takes that over.
    offered = models.BooleanField(default=True)

    def get_absolute_url(self) -> str:
        return reverse("house_version", args=[self.id])

    @cached_property
    def rules(self) -> HouseRules:
        return msgspec.json.decode(self.document, type=HouseRules)
