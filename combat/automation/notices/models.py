"""How much of each encounter has been told."""

from django.db import models

from combat.models import Encounter


class Cursor(models.Model):
    """A sweep writes only if `version` is as it read it, so that of two sweeps at once only one tells."""

    encounter = models.OneToOneField(Encounter, on_delete=models.CASCADE, primary_key=True, related_name="cursor")
    version = models.BigIntegerField(default=0)
    seq = models.BigIntegerField(default=0)
    # Topic -> user id -> the waits that they have been told of.
    told = models.JSONField(default=dict)


class Nudge(models.Model):
    """The latest nudge to a combatant, for the wait that began at the stamp `since`."""

    encounter = models.ForeignKey(Encounter, on_delete=models.CASCADE, related_name="nudges", db_index=False)
    combatant = models.CharField(max_length=16)
    since = models.BigIntegerField()
    sent = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "combatant"], name="one_nudge_a_combatant")]
