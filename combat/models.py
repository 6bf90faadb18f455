"""Encounters and their logs. JSON columns are text, which msgspec reads straight into typed structs."""

import secrets
from datetime import datetime
from functools import cached_property

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse
from django.utils import timezone

from characters.models import Book
from combat.ledger import Ledger, read_ledger
from combat.ledger import first_seq as first_seq  # migrations take these two defaults from here
from combat.ledger import stamp as stamp
from combat.packing import Base, Contents
from core.ids import new_id
from core.prepared import Prepared
from rules.formats import FORMAT
from rules.limits import NAME_LENGTH
from rules.registry import game_of
from rules.system import Game

ARCHIVED = "This encounter is archived. Its GM can open it again."


def hearers_of(audience: str | None) -> tuple[str, ...] | None:
    """A stored audience, in the form that an event has."""
    return None if audience is None else tuple(audience.split())


def new_invite() -> str:
    return secrets.token_urlsafe(16)


class Encounter(models.Model):
    """One forum thread. Only `combat.log` writes `state`, `seq` and `ledger_text`."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    title = models.CharField(max_length=NAME_LENGTH)
    ruleset = models.CharField(max_length=32)
    invite = models.CharField(max_length=32, default=new_invite)
    public = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    # The GMs' own.
    notes = models.TextField(blank=True)
    # The story so far, in Markdown, and the address of the forum's thread.
    premise = models.TextField(blank=True)
    thread = models.TextField(blank=True)
    # The state before the first step, and a copy of the state after the latest.
    opening = models.TextField()
    state = models.TextField()
    seq = models.BigIntegerField(default=0)
    ledger_text = models.TextField(default="{}")
    # The `seq` of the latest change that everyone can see and that is no step, such as edited prose.
    edited = models.BigIntegerField(default=first_seq)
    # What the clock read at the latest write, by which the timekeeper finds those that a jump has misdated.
    time = models.BigIntegerField(default=stamp)
    # Set with each write, and cleared by the worker that sends notices and plays planned turns.
    unswept = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["seq"], condition=models.Q(unswept=True), name="unswept_encounters")]

    def get_absolute_url(self) -> str:
        return reverse("encounter", args=[self.id])

    @property
    def game(self) -> Game:
        return game_of(self.ruleset)

    @property
    def latest(self) -> int:
        """The last `seq` that was given out, to a step or to another change."""
        return max(self.seq, self.edited)

    @cached_property
    def ledger(self) -> Ledger:
        return read_ledger(self.ledger_text)


class Member(models.Model):
    encounter = models.ForeignKey(Encounter, on_delete=models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="memberships")
    gm = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "user"], name="one_membership")]


class ReadMark(models.Model):
    """How far someone has read. Readers of a public encounter have one too, so it is not a member's field."""

    encounter = models.ForeignKey(Encounter, on_delete=models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")
    seq = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "user"], name="one_read_mark")]


class JoinedSheet(models.Model):
    """A sheet as it was when it joined. It never changes; a combatant's `sheet` is its id."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    encounter = models.ForeignKey(Encounter, on_delete=models.CASCADE, related_name="sheets")
    npc = models.BooleanField()
    sheet = models.TextField()
    format = models.PositiveSmallIntegerField(default=FORMAT)
    portrait = models.CharField(max_length=64, blank=True)
    book = models.ForeignKey(Book, null=True, on_delete=models.SET_NULL, related_name="+")
    revision = models.PositiveIntegerField(null=True)


class Post(models.Model):
    """A turn's steps, or one step by itself. All that it shows is in its steps; the rest is for finding it.

    `insiders`, `actors` and a step's `audience` are combatant ids joined by spaces.
    """

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    encounter = models.ForeignKey(Encounter, on_delete=models.CASCADE, related_name="posts", db_index=False)
    # Its latest step's, so that a turn which was picked up again comes to the top. Late prose does not move it.
    seq = models.BigIntegerField()
    # It differs after each change, and by it its drawings are cached.
    version = models.BigIntegerField()
    # As each of its steps has it.
    audience = models.TextField(null=True)  # noqa: DJ001 - NULL is everyone and "" is the GMs alone
    # Those whose players see more of it than a spectator would.
    insiders = models.TextField(blank=True)
    actors = models.TextField(blank=True)
    # Folded, a line each: the names under which anyone acts or speaks in it, in secret too.
    names = models.TextField(blank=True)
    # Whether a spectator reads prose in it, and sees dice.
    story = models.BooleanField(default=False)
    rolls = models.BooleanField(default=False)
    talk = models.BooleanField(default=False)
    # About how many bytes its steps take, with their events unpacked.
    size = models.BigIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["encounter", "-seq"])]

    def get_absolute_url(self) -> str:
        return reverse("post", args=[self.encounter_id, self.id])


class Step(models.Model):
    """What was asked, what fell, what happened and the state after it. Only its prose and `undone_by` ever change.

    It is deleted only with its encounter, since other steps may be packed against it.
    """

    encounter = models.ForeignKey(Encounter, on_delete=models.CASCADE, related_name="steps", db_index=False)
    seq = models.BigIntegerField()
    # What the clock read. `moment` allows for its jumps.
    time = models.BigIntegerField(default=stamp)
    post = models.ForeignKey(Post, on_delete=models.CASCADE, related_name="steps")
    # Who really acted. None once their account is gone, and for a step that the site took by itself.
    author = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+", db_index=False)
    # How it came about, where that was not its author's own tap: "planned", "automatic: deadline"...
    manner = models.CharField(max_length=NAME_LENGTH, blank=True)
    actor = models.CharField(max_length=16, blank=True)
    do = models.CharField(max_length=32)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    intent = models.TextField()
    faces = models.TextField()
    # Its state and events, packed against those of the step whose `seq` is `base_seq`. See `combat.states`.
    packed = models.BinaryField()
    base_seq = models.BigIntegerField()
    events_length = models.PositiveIntegerField()
    outcome = models.TextField()
    audience = models.TextField(null=True)  # noqa: DJ001 - NULL is everyone and "" is the GMs alone
    # Where entered dice were rolled.
    link = models.TextField(blank=True)
    text = models.TextField(blank=True)
    markup = models.CharField(max_length=16, blank=True)
    html = models.TextField(blank=True)
    # The speech colour that its prose was drawn in.
    colour = models.CharField(max_length=7, blank=True)
    # "edited" or "removed", once the prose is no longer as it was posted.
    amended = models.CharField(max_length=16, blank=True)
    key = models.CharField(max_length=64, null=True)  # noqa: DJ001 - NULLs do not collide
    undone_by = models.BigIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["encounter", "seq"], name="one_step_a_seq"),
            models.UniqueConstraint(fields=["author", "encounter", "key"], name="one_step_a_key"),
        ]

    @property
    def moment(self) -> datetime:
        return self.encounter.ledger.moment_of(self.seq, self.time)

    @cached_property
    def base(self) -> Base:
        """It costs a query, unless the step came through `combat.states`."""
        if self.base_seq == self.seq:
            return Base(self.seq, bytes(self.packed))
        return fetch_bases(self.encounter_id, [self.base_seq])[0]

    def unpack(self) -> Contents:
        """Afresh each time, so that a list of steps holds no states."""
        return self.base.unpack(bytes(self.packed), self.events_length)

    @property
    def state(self) -> str:
        return self.unpack().state

    @property
    def events(self) -> str:
        return self.unpack().events


BASES = Prepared(
    lambda encounter_id, seqs: Step.objects.filter(encounter__id=encounter_id, seq__in=seqs).values_list(
        "seq", "packed"
    )
)


def fetch_bases(encounter_id: str, seqs: list[int]) -> list[Base]:
    return [Base(*row) for row in BASES.rows(encounter_id=encounter_id, seqs=seqs)]


class EarlierProse(models.Model):
    """A step's prose as it read until an edit."""

    step = models.ForeignKey(Step, on_delete=models.CASCADE, related_name="+")
    text = models.TextField()
    markup = models.CharField(max_length=16)
    replaced = models.DateTimeField(default=timezone.now)


class Report(models.Model):
    """Prose that a reader has shown to the moderators. It holds a copy, so that an edit cannot hide it from them."""

    step = models.ForeignKey(Step, on_delete=models.CASCADE, related_name="+", db_index=False)
    reporter = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    reason = models.TextField(blank=True)
    html = models.TextField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["step", "reporter"], name="one_report_a_reader")]
