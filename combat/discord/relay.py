"""An encounter's Discord channel, which is told what a spectator would see."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet
from django.urls import reverse

from accounts.notices.outbox import disown, mirror, queue_message, retract
from accounts.notices.webhooks import Feed
from combat.access import Seat
from combat.automation.notices.recipients import MOST_NAMES, Readers, gms, mark_of
from combat.discord.models import Relay
from combat.discord.post_messages import PostMessages, address_of, word_post
from combat.ledger import Wait
from combat.models import Encounter, Step
from combat.visibility.board import seen_waits
from combat.visibility.log import posts_for, see_posts
from core.markup.escape import MARKDOWN, bold, escape
from core.site import current_site
from rules.common.lines import plural, spell_names
from rules.common.state import SPECTATOR

# A longer backlog would bury the channel.
MOST_POSTS = 50
# So many are read at a time when old posts change, as all of a person's do when their account is deleted.
READ_AT_ONCE = 100


def encounter_feed(seat: Seat, since: int | None = None, channel: str = "", by_bot: bool = False) -> Feed:
    """It starts from now, or from the step `since`: what was posted before is not sent."""
    seat.require_gm()
    encounter = seat.encounter
    waits = seen_waits(encounter.ledger, SPECTATOR)
    relay = Relay(
        feed=f"encounter/{encounter.id}",
        owner=seat.person,
        page=reverse("encounter_webhook", args=[encounter.id]),
        encounter=encounter,
        channel=channel,
        by_bot=by_bot,
        seq=encounter.seq if since is None else since,
        held=sorted(unfinished(encounter)),
        told=[mark_of(wait) for wait in waits],
    )
    site = escape(current_site().name, MARKDOWN)
    greeting = f"{site} will follow {address_of(encounter, encounter.title)} here. {word_waits(encounter, waits)}"
    return Feed(relay, greeting.strip())


@dataclass
class Dispatch:
    """Messages for a channel, in order. `relay` stands where it will once they are queued."""

    relay: Relay
    before: str = ""
    posts: list[PostMessages] = field(default_factory=list)
    after: str = ""
    # The GMs, if its owner is no longer one. It stops, or someone who was shown the door could go on reading.
    heirs: set[int] | None = None

    def tell(self) -> None:
        relay = self.relay
        if self.heirs is not None:
            reason = "The person who connected it no longer runs the encounter."
            disown(relay, relay.encounter.title, reason, self.heirs)
            return
        Relay.objects.filter(pk=relay.pk).update(seq=relay.seq, held=relay.held, told=relay.told, version=relay.version)
        queue_message(relay.pk, self.before)
        for post in self.posts:
            mirror(relay.pk, *post)
        queue_message(relay.pk, self.after)
        # A moderator may have removed some of it since it was read.
        retract_prose(Step.objects.filter(post__in=[post.id for post in self.posts], amended="removed"))


def retract_prose(steps: QuerySet[Step], **kwargs: object) -> None:
    """Take the prose of these steps, which are of one encounter, out of its channel, even if that hears no more."""
    rows = list(steps.values_list("encounter", "post", "seq"))
    if rows and (relay := Relay.objects.filter(encounter=rows[0][0]).select_related("encounter").first()):
        retract(relay.pk, [str(seq) for *_, seq in rows])
        for post in word_posts(relay.encounter, sent_among(relay, [post for _, post, _ in rows])):
            mirror(relay.pk, *post)


def find_dispatch(encounter: Encounter, readers: Readers, **kwargs: object) -> Dispatch | None:
    """Receives `finding_news`."""
    relay: Relay | None = getattr(encounter, "relay", None)
    if relay is None or relay.stopped or encounter.archived:
        return None
    if relay.owner_id not in gms(readers):
        return Dispatch(relay, heirs=gms(readers))
    held = unfinished(encounter)
    changed = sent_among(relay, encounter.posts.filter(version__gt=relay.version).values("id"))
    finished = [id for id in posts_with_news(relay) if id not in held and id not in changed]
    dispatch = Dispatch(relay, posts=word_posts(encounter, changed))
    dispatch.posts += [post for post in word_posts(encounter, finished[:MOST_POSTS], new=True) if post.parts]
    if skipped := len(finished[MOST_POSTS:]):
        dispatch.before = address_of(encounter, f"Read {plural(skipped, 'earlier post')} on the site.")
    waits = seen_waits(encounter.ledger, SPECTATOR)
    told = [mark_of(wait) for wait in waits]
    if told != relay.told:
        dispatch.after = word_waits(encounter, waits)
    if not (dispatch.posts or dispatch.before) and told == relay.told and held.issubset(relay.held):
        return None
    relay.seq, relay.version, relay.held, relay.told = encounter.seq, encounter.latest, sorted(held), told
    return dispatch


def posts_with_news(relay: Relay) -> list[str]:
    """Newest first. What has come since the encounter was read is left for the next sweep."""
    encounter = relay.encounter
    news = encounter.steps.filter(audience=None, seq__gt=relay.seq, seq__lte=encounter.seq).values("post")
    posts = posts_for(encounter, SPECTATOR).filter(Q(id__in=news) | Q(id__in=relay.held), seq__lte=encounter.seq)
    return list(posts.values_list("id", flat=True))


def sent_among(relay: Relay, posts: Iterable[object]) -> set[str]:
    return set(relay.outbox.filter(source__in=posts).values_list("source", flat=True))


def word_posts(encounter: Encounter, ids: Iterable[str], new: bool = False) -> list[PostMessages]:
    """A `new` post that has been taken back whole is not worth sending."""
    ids = list(ids)
    gm_names = set(encounter.members.filter(gm=True).values_list("user__username", flat=True)) if ids else set()
    return [
        word_post(encounter, post, gm_names)
        for start in range(0, len(ids), READ_AT_ONCE)
        for post in see_posts(encounter, SPECTATOR, ids[start : start + READ_AT_ONCE])
        if not (new and all(step.undone for step in post.steps))
    ]


def unfinished(encounter: Encounter) -> set[str]:
    return {id for posts in encounter.ledger.open_posts.values() for id in posts.values()}


def word_waits(encounter: Encounter, waits: list[Wait]) -> str:
    names = spell_names([bold(wait.name, MARKDOWN) for wait in waits], MOST_NAMES)
    return f"Waiting on {names} in {address_of(encounter, encounter.title)}." if waits else ""
