"""Which notices reach a person where, and when they want none."""

from collections.abc import Collection
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.contrib.auth.models import User
from msgspec import UNSET, Struct, UnsetType

from accounts.models import profile_of
from accounts.notices.channels import Channel, offered_channels
from accounts.notices.kinds import Kind
from accounts.notices.models import Choices
from rules.common.lines import spell_list
from rules.limits import Name, Names
from rules.problems import Refusal


class QuietHours(Struct, forbid_unknown_fields=True):
    """In the person's own time zone, as in "22:00:00". They may run past midnight."""

    start: time
    end: time


class NoticeSettings(Struct, forbid_unknown_fields=True):
    """Whatever is left out keeps its value. `where` gives the channels for each kind of notice.

    With `once`, a notice that one channel has carried beyond the site goes by no other.
    """

    where: dict[Name, Names] | UnsetType = UNSET
    once: bool | UnsetType = UNSET
    quiet: QuietHours | UnsetType | None = UNSET


def choices_of(users: Collection[int]) -> dict[int, Choices]:
    stored = Choices.objects.in_bulk(users)
    return {user: stored.get(user) or Choices(user_id=user) for user in users}


def wants(choices: Choices, kind: str, channel: Channel) -> bool:
    return kind in channel.kinds and f"{kind}/{channel.id}" not in choices.muted


def quiet_until(choices: Choices, user: User, now: datetime) -> datetime | None:
    """The end of the quiet hours that `now` falls in."""
    start, end = choices.quiet_start, choices.quiet_end
    if start is None or end is None:
        return None
    local = now.astimezone(ZoneInfo(profile_of(user).time_zone))
    hour = local.time()
    if not (start <= hour < end if start < end else hour >= start or hour < end):
        return None
    # `fold` keeps it in the future during the hour that comes twice when the clocks go back.
    ending = datetime.combine(local.date() + timedelta(days=hour >= end), end, local.tzinfo)
    return ending.replace(fold=local.fold)


def see_settings(user: User) -> NoticeSettings:
    choices, channels = choices_of([user.pk])[user.pk], offered_channels()
    where = {kind: tuple(each.id for each in channels if wants(choices, kind, each)) for kind in Kind.values}
    start, end = choices.quiet_start, choices.quiet_end
    return NoticeSettings(where, choices.once, None if start is None or end is None else QuietHours(start, end))


def change_settings(user: User, changes: NoticeSettings) -> None:
    choices = choices_of([user.pk])[user.pk]
    if changes.where is not UNSET:
        choices.muted = _muted(choices.muted, changes.where)
    if changes.once is not UNSET:
        choices.once = changes.once
    if (quiet := changes.quiet) is not UNSET:
        if quiet and (quiet.start.tzinfo or quiet.end.tzinfo):
            raise Refusal("Give quiet hours without a time zone. They follow the one in your settings.", "quiet")
        if quiet and quiet.start == quiet.end:
            raise Refusal("Quiet hours must end at another time than they start.", "quiet")
        choices.quiet_start, choices.quiet_end = (quiet.start, quiet.end) if quiet else (None, None)
    choices.save()


def _muted(before: list[str], where: dict[str, tuple[str, ...]]) -> list[str]:
    """What is turned off is stored, so that a new kind or channel starts on."""
    muted = set(before)
    for kind, wanted in where.items():
        if kind not in Kind.values:
            raise Refusal(f"There is no kind of notice “{kind}”. There are {spell_list(Kind.values)}.", "where")
        offered = [channel.id for channel in offered_channels() if kind in channel.kinds]
        if unknown := sorted(set(wanted).difference(offered)):
            raise Refusal(f"“{unknown[0]}” is no channel for “{kind}”. Choose from {spell_list(offered)}.", "where")
        muted |= {f"{kind}/{channel}" for channel in offered}
        muted -= {f"{kind}/{channel}" for channel in wanted}
    return sorted(muted)
