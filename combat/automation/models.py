"""What is too large for the ledger, and what the timekeeper has to find by time."""

from django.contrib.auth.models import User
from django.db import models

from combat.models import Encounter

# A step's `manner`, when the site has played it by standing orders.
AWAY, DEADLINE = "automatic: away", "automatic: deadline"


class StandingOrders(models.Model):
    encounter = models.ForeignKey(Encounter, on_delete=models.CASCADE, related_name="+", db_index=False)
    combatant = models.CharField(max_length=16)
    orders = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "combatant"], name="one_set_of_orders")]


class Plan(models.Model):
    """Its author's alone to read, since a GM's plan can name what players may not see."""

    encounter = models.ForeignKey(Encounter, on_delete=models.CASCADE, related_name="+", db_index=False)
    combatant = models.CharField(max_length=16)
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="plans")
    steps = models.TextField()
    text = models.TextField(blank=True)
    markup = models.CharField(max_length=16, blank=True)
    # What may have changed without stopping it, joined by spaces.
    accept = models.CharField(max_length=64, blank=True)
    # The step after which its author saw the fight.
    since = models.BigIntegerField()
    # Why it was not played, or not to its end. Empty while it waits.
    stopped = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "combatant", "user"], name="one_plan_each")]


class Alarm(models.Model):
    """The stamp of an encounter's next reminder or deadline. It follows from the ledger, and each sweep renews it."""

    encounter = models.OneToOneField(Encounter, on_delete=models.CASCADE, primary_key=True, related_name="+")
    at = models.BigIntegerField(db_index=True)
