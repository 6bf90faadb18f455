"""Binding a channel by command: the bot makes the webhook that a GM would otherwise paste."""

from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.models import User
from django.http import Http404
from django_tasks import task
from msgspec import Struct

from accounts.notices.delivery import notify
from accounts.notices.discord import Address, Snowflake, call_as_bot
from accounts.notices.models import Message
from accounts.notices.outbox import queue_message
from accounts.notices.webhooks import connect_to
from combat.access import Seat, gm_seat_at
from combat.discord.models import Relay
from combat.discord.relay import encounter_feed
from combat.models import Encounter
from rules.problems import Forbidden, Refusal

ADVICE = {
    401: "Discord does not accept the site's bot token. Ask a moderator to check the Discord setup.",
    403: "The bot must be in that server, and have the View Channel and Manage Webhooks permissions in that channel.",
    400: "Discord would not make a webhook there. A channel can have 15, so remove one that is not used.",
}


class Place(NamedTuple):
    """A thread's webhook belongs to the channel that the thread is in."""

    channel: str
    thread: str


class ChannelWebhook(Struct):
    id: Snowflake
    token: str = ""
    application_id: str | None = None


def ask_to_bind(seat: Seat, place: Place, application: str) -> None:
    """The worker does it, since Discord's API may take longer than Discord waits for an answer."""
    seat.require_gm()
    if not settings.DISCORD_BOT_TOKEN:
        raise Refusal("This site has no bot token yet. Ask a moderator to finish the Discord setup.")
    bind.enqueue(seat.encounter.id, seat.person.pk, *place, application, seat.encounter.seq)


@task()
def bind(encounter_id: str, user_id: int, channel: str, thread: str, application: str, since: int) -> None:
    try:
        seat = gm_seat_at(User.objects.get(pk=user_id), encounter_id)
    except (User.DoesNotExist, Http404, Forbidden):
        return
    relays = Relay.objects.filter(encounter=encounter_id, stopped=False, failures=0, by_bot=True)
    feed = encounter_feed(seat, since, channel=thread or channel, by_bot=True)
    try:
        webhook = webhook_in(channel, application)
        if relay := relays.filter(channel=thread or channel, owner=user_id, number=webhook.id).first():
            # The command's answer promised a message. One that is still on its way will do.
            if not Message.objects.filter(webhook=relay.pk, sent_as="").exists():
                queue_message(relay.pk, feed.greeting)
            return
        connect_to(feed, Address(webhook.id, webhook.token, thread))
        # For whatever has been posted since the command.
        Encounter.objects.filter(id=encounter_id).update(unswept=True)
    except Refusal as refusal:
        text = f"The Discord channel of {seat.encounter.title} could not be connected. {refusal}"
        notify([user_id], text, feed.webhook.page, topic=f"webhook/{feed.webhook.feed}")


def webhook_in(channel: str, application: str) -> ChannelWebhook:
    """A channel has room for few, so all its threads share the bot's one."""
    path = f"/channels/{channel}/webhooks"
    for each in call_as_bot("GET", path).read(list[ChannelWebhook]) or ():
        if each.token and each.application_id == application:
            return each
    answer = call_as_bot("POST", path, {"name": "Turnpost"})
    if (made := answer.read(ChannelWebhook)) and made.token:
        return made
    raise Refusal(ADVICE.get(answer.status) or f"{answer.trouble} Try /bind again.")
