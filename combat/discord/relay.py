"""An encounter's Discord channel, which is told what a spectator would see."""

from dataclasses import dataclass

from django.conf import settings
from django.db.models import Q, QuerySet
from django.urls import reverse

from accounts.notices.discord import length_of
from accounts.notices.outbox import QUOTATION_LENGTH, Passage, disown, queue_messages, retract
from accounts.notices.webhooks import Feed
from combat.access import Seat
from combat.automation.notices.recipients import MOST_NAMES, Readers, gms, mark_of
from combat.discord.models import Relay
from combat.forum.wording import spell_step
from combat.ledger import Wait
from combat.models import Encounter, Step
from combat.prose import excerpts
from combat.visibility.board import seen_waits
from combat.visibility.log import SeenPost, SeenStep, posts_for, see_posts
from core.markup.escape import MARKDOWN, bold, italic, link
from rules.common.lines import plural, spell_names
from rules.common.state import SPECTATOR

# A longer backlog would bury the channel.
MOST_POSTS = 50
EXCERPT_LENGTH = 900


def encounter_feed(seat: Seat) -> Feed:
    """It starts from now: what was posted before it is connected is not sent."""
    seat.require_gm()
    encounter = seat.encounter
    waits = seen_waits(encounter.ledger, SPECTATOR)
    relay = Relay(
        feed=f"encounter/{encounter.id}",
        owner=seat.person,
        page=reverse("encounter_webhook", args=[encounter.id]),
        encounter=encounter,
        seq=encounter.seq,
        held=sorted(unfinished(encounter)),
        told=[mark_of(wait) for wait in waits],
    )
    greeting = f"Turnpost will follow {address_of(encounter, encounter.title)} here. {word_waits(encounter, waits)}"
    return Feed(relay, greeting.strip())


@dataclass
class Dispatch:
    """Messages for a channel. `relay` stands where it will once they are queued."""

    relay: Relay
    passages: list[Passage]
    # The GMs, if its owner is no longer one. It stops, or someone who was shown the door could go on reading.
    heirs: set[int] | None = None

    def tell(self) -> None:
        relay = self.relay
        if self.heirs is not None:
            reason = "The person who connected it no longer runs the encounter."
            disown(relay, relay.encounter.title, reason, self.heirs)
            return
        Relay.objects.filter(pk=relay.pk).update(seq=relay.seq, held=relay.held, told=relay.told)
        queue_messages(relay.pk, self.passages)
        # A moderator may have removed some of it since it was read.
        if quoted := [int(passage.source) for passage in self.passages if passage.source]:
            retract_prose(relay.encounter.steps.filter(seq__in=quoted, amended="removed"))


def retract_prose(steps: QuerySet[Step], **kwargs: object) -> None:
    """Take the prose of these steps, which are of one encounter, out of its channel."""
    rows = list(steps.filter(encounter__relay__isnull=False).values_list("encounter__relay", "seq"))
    if rows:
        retract(rows[0][0], [str(seq) for _, seq in rows])


def find_dispatch(encounter: Encounter, readers: Readers, **kwargs: object) -> Dispatch | None:
    """Receives `finding_news`."""
    relay: Relay | None = getattr(encounter, "relay", None)
    if relay is None or relay.stopped or encounter.archived:
        return None
    if relay.owner_id not in gms(readers):
        return Dispatch(relay, [], heirs=gms(readers))
    news = encounter.steps.filter(audience=None, seq__gt=relay.seq, seq__lte=encounter.seq).values("post")
    # What has come since the encounter was read is left for the next sweep.
    unsent = posts_for(encounter, SPECTATOR).filter(Q(id__in=news) | Q(id__in=relay.held), seq__lte=encounter.seq)
    held = unfinished(encounter)
    finished = [id for id in unsent.values_list("id", flat=True) if id not in held]
    passages: list[Passage] = []
    for post in see_posts(encounter, SPECTATOR, finished[:MOST_POSTS]):
        # A post that has been sent can still grow, as when its player's prose comes late.
        since = 0 if post.id in relay.held else relay.seq
        steps = [step for step in post.steps if since < step.seq <= encounter.seq and not step.undone]
        passages += word_post(encounter, post, steps)
    if skipped := len(finished[MOST_POSTS:]):
        passages.insert(0, Passage(address_of(encounter, f"Read {plural(skipped, 'earlier post')} on the site.")))
    waits = seen_waits(encounter.ledger, SPECTATOR)
    told = [mark_of(wait) for wait in waits]
    if told != relay.told:
        passages.append(Passage(word_waits(encounter, waits)))
    if not passages and held.issubset(relay.held):
        return None
    relay.seq, relay.held, relay.told = encounter.seq, sorted(held), told
    return Dispatch(relay, [passage for passage in passages if passage.text])


def unfinished(encounter: Encounter) -> set[str]:
    return {id for posts in encounter.ledger.open_posts.values() for id in posts.values()}


def address_of(encounter: Encounter, text: str, ending: str = "") -> str:
    return link(text, f"{settings.SITE_URL}{encounter.get_absolute_url()}{ending}", MARKDOWN)


def word_waits(encounter: Encounter, waits: list[Wait]) -> str:
    names = spell_names([bold(wait.name, MARKDOWN) for wait in waits], MOST_NAMES)
    return f"Waiting on {names} in {address_of(encounter, encounter.title)}." if waits else ""


def word_post(encounter: Encounter, post: SeenPost, steps: list[SeenStep]) -> list[Passage]:
    lines = "\n".join(line for step in steps for line in spell_step(step, MARKDOWN))
    body = [Passage(quote_prose(step), follows=True, source=str(step.seq)) for step in steps if step.text]
    body = [passage for passage in (*body, Passage(lines, follows=True)) if passage.text]
    notes = [post.by, post.manner, "out of character" if post.talk else ""]
    heading = [
        bold(spell_names(post.names, MOST_NAMES), MARKDOWN),
        italic(", ".join(note for note in notes if note), MARKDOWN),
        address_of(encounter, "Read the post", f"?post={post.id}#p-{post.id}"),
    ]
    return [Passage(" · ".join(part for part in heading if part)), *body] if body else []


def quote_prose(step: SeenStep) -> str:
    """Its opening. Each line is quoted and the whole fits one message, so that none of it can pass for a roll."""
    for lines in excerpts(step.text, step.markup, EXCERPT_LENGTH):
        quotation = "\n".join(f"> {line}" for line in lines if line)
        if length_of(quotation) <= QUOTATION_LENGTH:
            return quotation
    return "> …"
