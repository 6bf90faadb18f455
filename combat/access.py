"""Who may come to an encounter, and as what. Every route starts with `seat_at`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from secrets import compare_digest
from typing import Any

from django.contrib.auth.models import AnonymousUser, User
from django.db import DEFAULT_DB_ALIAS
from django.db.models import FilteredRelation, Q, QuerySet, Subquery

from accounts.drafts.models import version_of
from accounts.drafts.store import SeenDraft, by_key
from combat.models import Encounter, ReadMark
from combat.scenes import scene_of
from core.fragments import url
from core.prepared import Prepared
from core.refusals import Private
from rules.common.state import Scene, Viewer
from rules.problems import Forbidden

DEFERRED = ("notes", "opening", "premise", "thread")
FIELDS = [field.attname for field in Encounter._meta.concrete_fields if field.attname not in DEFERRED]


def with_role(encounter_id: str, user_id: int, *more: Subquery) -> QuerySet[Any, Any]:
    me = FilteredRelation("members", condition=Q(members__user_id=user_id))
    return Encounter.objects.annotate(me=me).filter(id=encounter_id).values_list(*FIELDS, "me__gm", *more)


def with_draft(encounter_id: str, user_id: int, key: str) -> QuerySet[Any, Any]:
    draft = (Subquery(by_key(user_id, key).values(name)) for name in ("number", "text"))
    read_to = ReadMark.objects.filter(encounter__id=encounter_id, user__id=user_id).values("seq")
    return with_role(encounter_id, user_id, *draft, Subquery(read_to))


WITH_ROLE = Prepared(with_role)
WITH_DRAFT = Prepared(with_draft)


@dataclass
class Seat:
    """One person at one encounter. With no user it is a visitor or, as a GM, the site itself."""

    encounter: Encounter
    user: User | None
    member: bool = False
    gm: bool = False
    # The `seq` that they have read up to. Only `seat_and_draft_at` fills it in.
    read_to: int = 0

    @property
    def person(self) -> User:
        if self.user is None:
            raise Forbidden("Sign in to do that.")
        return self.user

    @cached_property
    def viewer(self) -> Viewer:
        return Viewer(self.gm, self.encounter.ledger.controls(self.user.pk if self.user else None))

    @cached_property
    def scene(self) -> Scene[Any]:
        return scene_of(self.encounter)

    def require_member(self) -> None:
        if not self.member:
            raise Forbidden("Only its members can do that in this encounter.")

    def require_gm(self) -> None:
        if not self.gm:
            raise Forbidden(f"Only the {self.encounter.game.fights.gm_title} can do that.")


def seat_at(user: User | AnonymousUser, encounter_id: str, invite: str = "") -> Seat:
    """A private encounter is a 404 to anyone who is no member and has no invite."""
    return seat_from(WITH_ROLE.rows(encounter_id=encounter_id, user_id=user.pk), user, invite)


def seat_and_draft_at(user: User | AnonymousUser, encounter_id: str) -> tuple[Seat, SeenDraft]:
    """With the draft of their next post, in the same query: this is for the busiest page."""
    key = url("encounter", encounter_id)
    rows = WITH_DRAFT.rows(encounter_id=encounter_id, user_id=user.pk, key=key)
    seat = seat_from([row[:-3] for row in rows], user)
    number, text, read_to = rows[0][-3:]
    seat.read_to = read_to or 0
    return seat, SeenDraft(key, text or "", version_of(number or 0, text or ""))


def seat_from(rows: list[Sequence[Any]], user: User | AnonymousUser, invite: str = "") -> Seat:
    if not rows:
        raise Private
    *values, gm = rows[0]
    encounter = Encounter.from_db(DEFAULT_DB_ALIAS, FIELDS, values)
    if gm is None and not encounter.public and not is_invited(encounter, invite):
        raise Private
    return Seat(encounter, user if user.is_authenticated else None, member=gm is not None, gm=bool(gm))


def gm_seat_at(user: User | AnonymousUser, encounter_id: str) -> Seat:
    seat = seat_at(user, encounter_id)
    seat.require_gm()
    return seat


def is_invited(encounter: Encounter, invite: str) -> bool:
    return compare_digest(invite.encode(), encounter.invite.encode())


def is_open_invite(encounter_id: str, invite: str) -> bool:
    """Whether this link lets a visitor sign up. The setting INVITATIONS names this."""
    encounter = Encounter.objects.filter(id=encounter_id, archived=False).only("invite").first()
    return encounter is not None and is_invited(encounter, invite)
