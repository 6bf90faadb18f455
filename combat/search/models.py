from django.db import models

from combat.models import Post, Step


class StepWords(models.Model):
    """A step's prose as `fold` gives it. It only finds candidates: what a reader may see is judged afterwards.

    It is scanned, not tokenised, so that part of a word is found and scripts without spaces need nothing special.
    """

    step = models.OneToOneField(Step, on_delete=models.CASCADE, primary_key=True, related_name="+")
    post = models.ForeignKey(Post, on_delete=models.CASCADE, related_name="+")
    # Who spoke, where that is no combatant.
    speaker = models.TextField(blank=True)
    words = models.TextField()
