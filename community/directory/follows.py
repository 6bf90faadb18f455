"""Following a listed encounter, to hear when it recruits, ends or goes on and, if it is public, of its story."""

from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.urls import reverse

from accounts.notices.delivery import notify, withdraw
from accounts.notices.kinds import Kind
from combat.log import Log
from combat.models import Encounter
from community.models import DirectoryEntry, Follow, Progress
from community.summaries import entry_of

NEWS = {Progress.RECRUITING: "{} is looking for players.", Progress.FINISHED: "{} has finished."}


def topic_of(encounter: Encounter) -> str:
    return f"followed/{encounter.id}"


def set_following(user: User, encounter: Encounter, following: bool) -> None:
    """For a listed encounter."""
    if following:
        Follow.objects.get_or_create(entry=encounter.entry, user=user)
    else:
        encounter.entry.follows.filter(user=user).delete()
        withdraw(topic_of(encounter), [user.pk])


def followers(entry: DirectoryEntry) -> QuerySet[Follow, int]:
    """Members have notices of their own."""
    return entry.follows.exclude(user__in=entry.encounter.members.values("user")).values_list("user", flat=True)


def address_of(encounter: Encounter) -> str:
    return reverse("directory_entry", args=[encounter.id])


class News(NamedTuple):
    entry: DirectoryEntry
    newest: int

    def tell(self) -> None:
        entry, encounter = self.entry, self.entry.encounter
        told = DirectoryEntry.objects.filter(pk=entry.pk)
        if not told.update(told_progress=entry.progress, told_seq=self.newest):
            return
        if entry.progress != entry.told_progress and entry.progress in NEWS:
            text, address = NEWS[entry.progress].format(encounter.title), address_of(encounter)
        elif self.newest > entry.told_seq:
            text, address = f"The story goes on in {encounter.title}.", encounter.get_absolute_url()
        else:
            return
        notify(followers(entry), text, address, topic=topic_of(encounter), kind=Kind.FOLLOWED)


def find_news(encounter: Encounter, **_: object) -> News | None:
    """Hears `finding_news`."""
    if (entry := entry_of(encounter)) is None:
        return None
    newest = entry.told_seq
    if encounter.public:
        story = encounter.steps.filter(seq__gt=newest, audience=None, undone_by=None, post__story=True).exclude(text="")
        newest = story.order_by("-seq").values_list("seq", flat=True).first() or newest
    return News(entry, newest) if (entry.progress, newest) != (entry.told_progress, entry.told_seq) else None


def pass_on_followers(log: Log, earlier: Encounter, **_: object) -> None:
    """Hears `encounter_continued`. The new one is listed if the last was, and takes over its recruiting."""
    if (before := entry_of(earlier)) is None:
        return
    encounter = log.encounter
    entry = DirectoryEntry(encounter=encounter, pitch=before.pitch, recruiting=before.recruiting)
    entry.told_progress = entry.progress
    entry.save()
    DirectoryEntry.objects.filter(pk=before.pk).update(recruiting=False)
    Follow.objects.bulk_create(Follow(entry=entry, user_id=each.user_id) for each in before.follows.all())
    text = f"{earlier.title} goes on in {encounter.title}, which you now follow."
    notify(followers(entry), text, address_of(encounter), topic=topic_of(encounter), kind=Kind.FOLLOWED)
