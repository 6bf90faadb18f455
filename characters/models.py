"""Books and their revisions, the bestiary, and what moderators write."""

from functools import cached_property
from typing import Any, ClassVar

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse
from django.utils import timezone

from characters import stored_sheets
from core.ids import new_id
from rules.formats import FORMAT
from rules.limits import NAME_LENGTH
from rules.registry import game_of
from rules.system import Game, Sheets

UNNAMED = "Unnamed"


class StoredSheet(models.Model):
    ruleset = models.CharField(max_length=32)
    # The sheet's own name, kept beside it so that lists need not read sheets.
    name = models.CharField(max_length=NAME_LENGTH)
    sheet = models.TextField()
    format = models.PositiveSmallIntegerField(default=FORMAT)

    class Meta:
        abstract = True

    @property
    def title(self) -> str:
        return self.name.strip() or UNNAMED

    @property
    def game(self) -> Game:
        return game_of(self.ruleset)

    @property
    def sheets(self) -> Sheets[Any]:
        return self.game.books

    @property
    def parsed(self) -> Any:
        return stored_sheets.load(self.sheets, self.sheet, self.format)

    @property
    def summary(self) -> str:
        return stored_sheets.summarise(self.sheets, stored_sheets.text_of(self))


class EditableSheet(StoredSheet):
    """A sheet that its owner edits in the builder. Pages and the API call it the draft."""

    # "book" or "enemy", which also names its routes.
    kind: ClassVar[str]

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    owner = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")
    # Rises with each change to the sheet, which is how a form is known to be stale.
    version = models.PositiveIntegerField(default=1)
    # The open form that made the latest changes, if one did.
    editor = models.CharField(max_length=32, blank=True)
    # The sheet as it was before an entry was removed or replaced, until the next change.
    earlier = models.TextField(blank=True)
    # The path of a name that is being typed. `earlier` is then the sheet from before its first letter.
    typing = models.TextField(blank=True, default="")
    # A name in Django's storage, or "".
    portrait = models.CharField(max_length=64, blank=True)
    updated = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def get_absolute_url(self) -> str:
        return reverse(self.kind, args=[self.id])


class Book(EditableSheet):
    """A player's character. Its own `ruleset`, `name` and `sheet` are the draft's; play uses `approved`."""

    kind = "book"

    approved = models.ForeignKey("Revision", null=True, on_delete=models.SET_NULL, related_name="+")
    latest = models.ForeignKey("Revision", null=True, on_delete=models.SET_NULL, related_name="+")
    # What an import or a move between editions left to be decided, as JSON problems.
    loose_ends = models.TextField(default="[]")
    # Where the entries of `latest` are in the draft, as JSON, once the draft has changed. See `trail.py`.
    trail = models.TextField(blank=True, default="")
    # The secret in the link by which its player takes it over. Until then the moderator who imported it is its owner.
    claim = models.CharField(max_length=32, blank=True, default="", db_default="")

    class Meta:
        indexes = [models.Index(fields=["owner", "-updated"])]

    @property
    def waiting(self) -> "Revision | None":
        return self.latest if self.latest and self.latest.status == Status.WAITING else None

    @property
    def edited(self) -> bool:
        """Whether the draft holds anything that is neither waiting nor approved."""
        current = self.waiting or self.approved
        return current is None or (current.ruleset, current.sheet) != (self.ruleset, self.sheet)


class Status(models.TextChoices):
    WAITING = "waiting", "Waiting for a moderator"
    APPROVED = "approved", "Approved"
    SENT_BACK = "sent_back", "Sent back"
    WITHDRAWN = "withdrawn", "Withdrawn"


class Revision(StoredSheet):
    """A book as it was submitted. Its sheet never changes; its verdict is filled in once."""

    book = models.ForeignKey(Book, on_delete=models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING.value)
    submitted = models.DateTimeField(default=timezone.now)
    # The player's word to the moderator.
    note = models.TextField(blank=True)
    moderator = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    decided = models.DateTimeField(null=True)
    self_approved = models.BooleanField(default=False)
    # It was approved although it took away or altered part of the revision before it.
    rebuild = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["book", "number"], name="one_revision_a_number")]
        indexes = [models.Index(fields=["status", "submitted"])]


class Comment(models.Model):
    """A moderator's remark on one entry of a revision or, with no path, on all of it."""

    revision = models.ForeignKey(Revision, on_delete=models.CASCADE, related_name="comments")
    author = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    path = models.CharField(max_length=200, blank=True)
    # The entry's name in that revision.
    about = models.TextField(blank=True)
    text = models.TextField()


class Portrait(models.Model):
    """An uploaded picture. Old fights show it after its draft has changed or gone, so it is listed until erased."""

    name = models.CharField(primary_key=True, max_length=64)
    uploader = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")
    draft_id = models.CharField(max_length=16, db_index=True)


class Precedent(models.Model):
    """A house ruling. With no family, it holds for every game."""

    family = models.CharField(max_length=32, blank=True)
    title = models.CharField(max_length=NAME_LENGTH)
    text = models.TextField()
    author = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    created = models.DateTimeField(default=timezone.now)


class Enemy(EditableSheet):
    """An enemy or NPC ally in a GM's bestiary."""

    kind = "enemy"

    shared = models.BooleanField(default=False)
    # What an import left to be decided, as JSON problems.
    loose_ends = models.TextField(default="[]")

    class Meta:
        indexes = [models.Index(fields=["shared", "ruleset", "-updated"])]

    @cached_property
    def sheets(self) -> Sheets[Any]:
        """`bestiary.own_enemy` replaces this with one that also builds triggers, from its owner's other enemies."""
        return self.game.npcs
