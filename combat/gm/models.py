"""What a GM is building inside an encounter, and the set-ups that they keep."""

from functools import cached_property
from typing import Any

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse
from django.utils import timezone

from characters.bestiary import sheets_for
from characters.models import EditableSheet
from combat.gm.triggers import trigger_builder
from combat.models import Encounter
from core.ids import new_id
from rules.limits import NAME_LENGTH
from rules.system import Sheets
from rules.triggers.builders import EnemyBuilder


class SceneDraft(EditableSheet):
    """An enemy's sheet or a trigger, while it is in the builder. The encounter changes only when it is done."""

    kind = "scene_draft"

    class About(models.TextChoices):
        ENEMY = "enemy"
        # The enemy, and all who share its sheet.
        COPIES = "copies"
        TRIGGER = "trigger"

    encounter = models.ForeignKey(Encounter, on_delete=models.CASCADE, related_name="+")
    about = models.CharField(max_length=16, choices=About)
    # The combatant's or the trigger's id. A new trigger has none.
    subject = models.CharField(max_length=16, blank=True)
    # The key of the enemy's sheet that the draft began from.
    base = models.CharField(max_length=16, blank=True)

    def get_absolute_url(self) -> str:
        return reverse("scene_draft", args=[self.id])

    @cached_property
    def sheets(self) -> Sheets[Any]:
        if self.about == self.About.TRIGGER:
            return trigger_builder(self.encounter, self.owner, self.subject)
        return EnemyBuilder(self.game, lambda: sheets_for(self.owner, self.ruleset))

    @property
    def done_label(self) -> str:
        return "Set the trigger" if self.about == self.About.TRIGGER else "Use it in the encounter"


class SavedSetUp(models.Model):
    """`contents` is a `rules.set_ups.SetUp` as JSON."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    owner = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")
    ruleset = models.CharField(max_length=32)
    name = models.CharField(max_length=NAME_LENGTH)
    contents = models.TextField()
    saved = models.DateTimeField(default=timezone.now)
