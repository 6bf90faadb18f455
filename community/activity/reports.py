"""The moderators' three lists. They hold names and days, and nothing that was written in a private encounter."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Annotated, Literal, NamedTuple

from django.contrib.auth.models import User
from django.db.models import F, Max, Q, QuerySet
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone
from msgspec import Meta, Struct

from accounts.models import profile_of
from accounts.roles import require_moderator
from combat.ledger import moment, read_ledger
from combat.models import Encounter, Member
from community.models import LastPost
from community.summaries import last_open_step


class ActivityQuery(Struct):
    """`days` is how long counts as quiet, or as stalled."""

    show: Literal["quiet", "away", "stalled"] = "quiet"
    days: Annotated[int, Meta(ge=1, le=3_650)] = 14


class PersonActivity(Struct):
    name: str
    joined: date
    last_post: date | None
    away: bool


class StalledEncounter(Struct):
    """`title` and `url` are empty unless it is listed, or the moderator is one of its members."""

    title: str
    url: str
    gms: list[str]
    last_post: date


class Stalled(NamedTuple):
    last_post: date
    id: str
    title: str
    listed: bool


def people(moderator: User, query: ActivityQuery) -> QuerySet[User]:
    """Those who stopped most lately come first, since they are the likeliest to come back."""
    require_moderator(moderator)
    since = timezone.now() - timedelta(days=query.days)
    quiet = Q(last_post__day__lte=since.date()) | Q(last_post=None, date_joined__lte=since)
    found = User.objects.filter(Q(profile__away=True) if query.show == "away" else quiet, is_active=True)
    order = F("last_post__day").desc(nulls_last=True), Lower("username"), "pk"
    return found.select_related("last_post", "profile").order_by(*order)


def see_person(user: User) -> PersonActivity:
    last: LastPost | None = getattr(user, "last_post", None)
    return PersonActivity(user.username, user.date_joined.date(), last.day if last else None, profile_of(user).away)


def stalled(moderator: User, query: ActivityQuery) -> list[Stalled]:
    require_moderator(moderator)
    since = timezone.now() - timedelta(days=query.days)
    rows = Encounter.objects.filter(archived=False).values_list("ledger_text", "id", "title", "entry")
    found = (
        Stalled(last.date(), id, title, entry is not None)
        for text, id, title, entry in rows
        if (last := last_open_step(read_ledger(text))) and last <= since
    )
    return sorted(found, reverse=True)


def see_stalled(moderator: User, rows: Sequence[Stalled]) -> list[StalledEncounter]:
    gms, own = defaultdict(list), set()
    members = Member.objects.filter(Q(gm=True) | Q(user=moderator), encounter__in=[row.id for row in rows])
    for member in members.select_related("user").order_by("id"):
        if member.gm:
            gms[member.encounter_id].append(member.user.username)
        if member.user == moderator:
            own.add(member.encounter_id)

    def seen(row: Stalled) -> StalledEncounter:
        route = "encounter" if row.id in own else "directory_entry" if row.listed else ""
        title, url = (row.title, reverse(route, args=[row.id])) if route else ("", "")
        return StalledEncounter(title, url, gms[row.id], row.last_post)

    return [seen(row) for row in rows]


class NewDays(list[LastPost]):
    def tell(self) -> None:
        LastPost.objects.bulk_create(self, update_conflicts=True, update_fields=["day"], unique_fields=["user"])


def find_new_days(encounter: Encounter, **_: object) -> NewDays:
    """Hears `finding_news`. It asks for a write once a day for each person."""
    steps = encounter.steps.filter(seq__gt=encounter.cursor.seq, audience=None).exclude(author=None)
    latest = steps.values_list("author", "author__last_post__day").annotate(time=Max("time")).order_by("author")
    today = timezone.now().date()
    days = ((user, noted, min(moment(time).date(), today)) for user, noted, time in latest)
    # A day in the future was noted while the clock was wrong.
    return NewDays(
        LastPost(user_id=user, day=day) for user, noted, day in days if not (noted and day <= noted <= today)
    )
