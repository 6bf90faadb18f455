from django.db import models

from combat.models import Encounter, Step


class StepWords(models.Model):
    """A step's prose as `fold` gives it. It only finds candidates: what a reader may see is judged afterwards.

    It is scanned, not tokenised, so that part of a word is found and scripts without spaces need nothing special.
    """

    step = models.OneToOneField(Step, on_delete=models.CASCADE, primary_key=True, related_name="+")
    encounter = models.ForeignKey(Encounter, on_delete=models.CASCADE, related_name="+", db_index=False)
    # Its post's, so that an encounter's words are read newest first with no look at the posts.
    seq = models.BigIntegerField()
    words = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["encounter", "-seq"], name="words_newest_first")]
