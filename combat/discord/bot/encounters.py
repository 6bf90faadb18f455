"""Which encounter a command is about."""

from collections.abc import Callable

from combat.discord.bot.visit import Visit
from combat.discord.models import Relay
from combat.models import Encounter
from combat.visibility.encounter_list import Listing, listings_for
from rules.names import name_key
from rules.problems import Refusal

# The ids of those that a command with this text could mean, likeliest first.
Finder = Callable[[Visit, str], list[str]]


def bound_here(visit: Visit) -> list[str]:
    channel = visit.interaction.channel_id
    relays = Relay.objects.filter(channel=channel, stopped=False, encounter__archived=False) if channel else []
    return [relay.encounter_id for relay in relays]


def _going_on(ids: list[str]) -> list[str]:
    """Of a campaign's threads in one channel, those that the story has not left."""
    if len(ids) < 2:
        return ids
    threads = Encounter.objects.filter(id__in=ids).defer("notes", "opening", "state")
    left = {each.id for each in threads if each.ledger.continued}
    return [id for id in ids if id not in left] or ids


def _near(visit: Visit, listings: list[Listing]) -> list[str]:
    """A channel that follows an encounter stands for it, even to someone who is no member of it."""
    here = bound_here(visit)
    mine = [each.id for each in listings]
    return _going_on([id for id in mine if id in here]) or here[:1] or mine


def any_of_mine(visit: Visit, text: str) -> list[str]:
    return _near(visit, listings_for(visit.user))


def run_by_me(visit: Visit, text: str) -> list[str]:
    return _near(visit, [each for each in listings_for(visit.user) if each.gm])


def waiting_on_me(visit: Visit, text: str) -> list[str]:
    """In any channel."""
    listings, here = listings_for(visit.user), bound_here(visit)
    waiting = [each.id for each in listings if each.yours]
    return [id for id in waiting if id in here] or waiting or _near(visit, listings)


def named_and_run_by_me(visit: Visit, text: str) -> list[str]:
    """By its link, its title, or a part of that."""
    typed, mine = name_key(text), [each for each in listings_for(visit.user) if each.gm]
    titles = {each.id: name_key(each.title) for each in mine}
    exact = [id for id, title in titles.items() if id in typed or title == typed]
    if mine and not (found := exact or [id for id, title in titles.items() if typed in title]):
        raise Refusal(f"You run no encounter called “{text[:100]}”. Leave the name out to choose from a list.")
    return found if mine else []
