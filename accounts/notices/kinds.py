"""What a notice can be about. Each person chooses, for each kind, where it reaches them."""

from django.db import models


class Kind(models.TextChoices):
    TURN = "turn", "It is my turn"
    REMINDER = "reminder", "A deadline is near, or a plan has stopped"
    WHISPER = "whisper", "Someone whispers to me"
    MENTION = "mention", "Someone mentions me"
    REQUEST = "request", "Someone asks for my help or my answer"
    NEWCOMER = "newcomer", "A player joins my encounter"
    INVITATION = "invitation", "I am invited"
    FOLLOWED = "followed", "There is news in an encounter that I follow"
    CHARACTER = "character", "There is news about my character"
    MODERATION = "moderation", "Something waits for a moderator"
    OTHER = "other", "Anything else"
