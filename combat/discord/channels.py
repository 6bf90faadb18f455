"""Notices in Discord: a ping in the encounter's channel, or a direct message."""

from collections.abc import Collection, Sequence

from django.conf import settings
from django.db import transaction
from django.urls import reverse

from accounts.notices import delivery
from accounts.notices.channels import Channel, Outcome, Outcomes
from accounts.notices.discord import call_as_bot
from accounts.notices.kinds import Kind
from accounts.notices.models import Notice
from accounts.notices.outbox import queue_message
from combat.automation.notices.recipients import mark_of, readers_of
from combat.automation.notices.turn_notices import TURN_TOPIC
from combat.discord import components as ui
from combat.discord.logins import discord_ids
from combat.discord.models import Relay
from combat.discord.post_messages import address_of
from combat.forum.wording import inline
from combat.visibility.board import seen_waits
from core.markup.escape import MARKDOWN, bold
from rules.common.lines import spell_names
from rules.common.state import SPECTATOR

# Discord's codes for someone who takes no direct messages from the bot.
CLOSED = (50007, 50278)


def encounter_of(notice: Notice) -> str:
    """The id of the one whose turn it tells of, if any."""
    return notice.topic.removeprefix(TURN_TOPIC) if notice.topic.startswith(TURN_TOPIC) else ""


class DiscordChannel(Channel):
    def is_offered(self) -> bool:
        return bool(settings.DISCORD_BOT_TOKEN)

    def reachable(self, users: Collection[int]) -> set[int]:
        return set(discord_ids(users))


class Ping(DiscordChannel):
    id, label, rank = "discord_ping", "Ping in the encounter's Discord channel", 20
    kinds = (Kind.TURN,)

    def send(self, notices: Sequence[Notice]) -> Outcomes:
        ids = discord_ids({notice.user_id for notice in notices})
        for notice in notices:
            pinged = notice.user_id in ids and ping(notice, ids[notice.user_id])
            yield notice, Outcome.SENT if pinged else Outcome.UNREACHABLE


@transaction.atomic
def ping(notice: Notice, discord_id: str) -> bool:
    """Everyone in the channel sees a ping, so it needs a cause that they can see: a new turn in view, or a nudge."""
    user = notice.user_id
    working = Relay.objects.filter(encounter=encounter_of(notice), stopped=False, failures=0)
    if (relay := working.select_related("encounter").first()) is None:
        return False
    encounter, viewer = relay.encounter, readers_of(relay.encounter).get(user)
    theirs = encounter.ledger.waiting_for(viewer) if viewer else []
    waits = [wait for wait in seen_waits(encounter.ledger, SPECTATOR) if wait in theirs]
    nudged = dict(encounter.nudges.values_list("combatant", "sent"))
    marks = [f"{mark_of(wait)}/{nudged.get(wait.id)}" for wait in waits]
    newest = max((wait.since for wait in theirs), default=0)
    has_cause = any(wait.since == newest or wait.id in nudged for wait in waits)
    if not has_cause or set(marks).issubset(relay.pinged.get(str(user), [])):
        return False
    Relay.objects.filter(pk=relay.pk).update(pinged=relay.pinged | {str(user): marks})
    names = spell_names([bold(wait.name, MARKDOWN) for wait in waits], 3)
    extras: ui.Json = {"allowed_mentions": {"parse": [], "users": [discord_id]}}
    if relay.by_bot:
        extras["components"] = ui.rows_of([[ui.turn_button(encounter.id)]])
    text = f"<@{discord_id}> Your turn in {address_of(encounter, encounter.title)}: {names}. Type /turn to take it."
    queue_message(relay.pk, text, extras, notice.id)
    return True


class DirectMessage(DiscordChannel):
    id, label, rank = "discord_dm", "Discord message", 30
    advice, route = "Connect your Discord account", "socialaccount_connections"

    def send(self, notices: Sequence[Notice]) -> Outcomes:
        ids = discord_ids({notice.user_id for notice in notices})
        for notice in notices:
            answer = call_as_bot("POST", "/users/@me/channels", {"recipient_id": ids.get(notice.user_id)})
            if answer.ok:
                answer = call_as_bot("POST", f"/channels/{answer.id}/messages", word_message(notice))
            if answer.may_pass:
                # The rest would fare no better just now.
                return
            if answer.code in CLOSED:
                tell_closed(notice.user_id)
            yield notice, Outcome.SENT if answer.ok else Outcome.UNREACHABLE


def word_message(notice: Notice) -> ui.Json:
    encounter_id = encounter_of(notice)
    buttons = [ui.turn_button(encounter_id)] if encounter_id else []
    return ui.message([inline(notice.text, MARKDOWN)], [[*buttons, ui.link_button("Open on the site", notice.address)]])


def tell_closed(user: int) -> None:
    text = "Discord will not let this site send you direct messages. Allow them from the server, or choose another way."
    address = reverse("notice_settings")
    delivery.send([Notice(user_id=user, text=text, address=address, key="discord/closed", to_send=False)])
