"""Digests of logs, and rehearsals. JSON columns are text, which msgspec reads straight into typed structs."""

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse

from combat.models import Encounter
from core.ids import new_id


class StoredDigest(models.Model):
    """An encounter's log, summed up to the step `seq`. It can always be made again."""

    encounter = models.OneToOneField(Encounter, primary_key=True, on_delete=models.CASCADE, related_name="+")
    format = models.PositiveSmallIntegerField()
    seq = models.BigIntegerField()
    text = models.TextField()

    def store(self) -> None:
        """In one statement, since two readers may store theirs at once. Either is true."""
        StoredDigest.objects.bulk_create(
            [self], update_conflicts=True, unique_fields=["encounter"], update_fields=["format", "seq", "text"]
        )


class Status(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    OUT_OF_TIME = "out_of_time", "Out of time"
    CANCELLED = "cancelled"
    FAILED = "failed"


UNFINISHED = (Status.WAITING, Status.RUNNING)


class Rehearsal(models.Model):
    """It holds its own copy of the fight, so nothing that it does can reach the log."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    encounter = models.ForeignKey(Encounter, on_delete=models.CASCADE, related_name="rehearsals")
    author = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    title = models.TextField()
    brief = models.TextField()
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING)
    # The worker's own, and emptied when it is finished.
    stage = models.TextField()
    progress = models.TextField()
    # Processor time so far. It rises with each save, so it also shows a worker that another has overtaken it.
    seconds = models.FloatField(default=0)
    share_done = models.FloatField(default=0)
    findings = models.TextField(default="null")

    def get_absolute_url(self) -> str:
        return reverse("rehearsal", args=[self.encounter_id, self.id])
