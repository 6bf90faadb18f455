"""What joins encounters, characters and people to each other. Nothing here is written by a step."""

from enum import StrEnum

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from characters.models import Book
from combat.models import Encounter
from core.ids import new_id
from rules.limits import NAME_LENGTH


class Campaign(models.Model):
    """Encounters that go on from each other. With no `name`, each reader gets the first title that they may see."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)


class CampaignPart(models.Model):
    encounter = models.OneToOneField(Encounter, on_delete=models.CASCADE, primary_key=True, related_name="part")
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="parts")
    number = models.PositiveIntegerField()


class Progress(StrEnum):
    RECRUITING = "recruiting"
    RUNNING = "running"
    FINISHED = "finished"


class DirectoryEntry(models.Model):
    """An encounter that its GM has listed for the site's members. Listing it does not make it public."""

    encounter = models.OneToOneField(Encounter, on_delete=models.CASCADE, primary_key=True, related_name="entry")
    recruiting = models.BooleanField(default=False)
    pitch = models.TextField(blank=True)
    listed = models.DateTimeField(default=timezone.now)
    # What its followers last heard: how it stood, and the `seq` of its newest story.
    told_progress = models.CharField(max_length=16)
    told_seq = models.BigIntegerField(default=0)

    @property
    def progress(self) -> Progress:
        if self.encounter.archived:
            return Progress.FINISHED
        return Progress.RECRUITING if self.recruiting else Progress.RUNNING


class Follow(models.Model):
    entry = models.ForeignKey(DirectoryEntry, on_delete=models.CASCADE, related_name="follows", db_index=False)
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "user"], name="one_follow_each")]


class JoinRequest(models.Model):
    """One that was declined stays, so that its GM is not asked again until they next recruit."""

    entry = models.ForeignKey(DirectoryEntry, on_delete=models.CASCADE, related_name="requests", db_index=False)
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")
    note = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)
    declined = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "user"], name="one_join_request_each")]

    @property
    def topic(self) -> str:
        return f"join-request/{self.entry_id}/{self.user_id}"


class OffRoster(models.Model):
    """A character that its player keeps off the roster."""

    book = models.OneToOneField(Book, on_delete=models.CASCADE, primary_key=True, related_name="off_roster")


class CharacterInvitation(models.Model):
    encounter = models.ForeignKey(Encounter, on_delete=models.CASCADE, related_name="+", db_index=False)
    book = models.ForeignKey(Book, on_delete=models.CASCADE, related_name="+")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "book"], name="one_invitation_a_character")]

    @property
    def topic(self) -> str:
        return f"character-invitation/{self.encounter_id}/{self.book_id}"


class LedgerEntry(models.Model):
    """What is typed into a character's ledger of posts. Those made here are never stored, only counted."""

    class Kind(models.TextChoices):
        # The whole count on the forum, which takes the place of the one before it.
        FORUM = "forum"
        AWARD = "award"

    class Status(models.TextChoices):
        WAITING = "waiting", "Waiting for a moderator"
        APPROVED = "approved", "Approved"
        DECLINED = "declined", "Declined"

    book = models.ForeignKey(Book, on_delete=models.CASCADE, related_name="+")
    kind = models.CharField(max_length=16, choices=Kind)
    posts = models.PositiveIntegerField()
    # How many of a forum count's posts are copies of posts made here.
    copies = models.PositiveIntegerField(default=0)
    note = models.TextField(blank=True)
    # None for a count that was taken from an approved book, and once the account is gone.
    author = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    # The rest are an award's.
    encounter = models.ForeignKey(Encounter, null=True, on_delete=models.SET_NULL, related_name="+")
    status = models.CharField(max_length=16, choices=Status, blank=True)


class Milestone(models.Model):
    """The post count at which a character's player was last told of an advancement."""

    book = models.OneToOneField(Book, on_delete=models.CASCADE, primary_key=True, related_name="+")
    posts = models.PositiveIntegerField()


class LastPost(models.Model):
    """The day of a person's latest step that all of its encounter could see. The log is too long to ask each time."""

    user = models.OneToOneField(User, on_delete=models.CASCADE, primary_key=True, related_name="last_post")
    day = models.DateField()
