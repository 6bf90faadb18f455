"""`@name` in prose tells that member, or that character's player, if they may read it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from accounts.notices.delivery import send
from accounts.notices.kinds import Kind
from accounts.notices.models import Notice
from combat.forum.addresses import place_of
from combat.models import Step, hearers_of
from combat.posts import REPLAYS
from combat.prose import read_prose
from combat.visibility.log import see_step
from core.markup.tokens import words_of
from rules.common.state import Viewer
from rules.names import name_key
from rules.storage import CAST

# A name in these is only being shown, or has been told already.
SILENT = ("quote", "code", "pre")
# One that would run on into a name. Thai, Chinese, Japanese and Korean put no space beside a name.
LETTER = r"[^\W\u0e00-\u0eff\u2e80-\ud7ff]"


def fold(text: str) -> str:
    return name_key(unicodedata.normalize("NFKC", text))


def key_of(step: Step) -> str:
    return f"mention/{step.pk}"


def mentioned_in(text: str, markup: str, users_by_name: dict[str, set[int]]) -> set[int]:
    """Names may hold spaces, so the longest that fits is the one meant."""
    names = "|".join(map(re.escape, sorted(users_by_name, key=len, reverse=True)))
    words = fold(words_of(read_prose(text, markup), SILENT))
    found = re.findall(rf"(?<![/@])(?<!{LETTER})@({names})(?!@|-?{LETTER})", words)
    return {user for name in found for user in users_by_name[name]}


def tell_mentioned(step: Step, **_: Any) -> None:
    """Receives `prose_written`. An edit tells those whom it adds, and takes it back from those whom it drops."""
    if "@" not in step.text and not step.amended:
        return
    if step.manner in REPLAYS and not step.amended:
        carry_over(step)
    encounter, ledger = step.encounter, step.encounter.ledger
    viewers, users_by_name = {}, defaultdict(set)
    for user, name, gm in encounter.members.values_list("user", "user__username", "gm"):
        viewers[user] = Viewer(gm, ledger.controls(user))
        users_by_name[fold(name)].add(user)
    for one in CAST.read(step.state, step.format).combatants.values():
        if players := {user for user, viewer in viewers.items() if one.id in viewer.controls}:
            users_by_name[fold(one.name)] |= players
    named = mentioned_in(step.text, step.markup, users_by_name) - {step.author_id} if viewers else set()
    if step.amended:
        Notice.objects.filter(user__in=viewers.keys() - named, key=key_of(step)).delete()
    notices = []
    for user in named if step.undone_by is None else ():
        seen = see_step(encounter.game, step, viewers[user], "")
        if seen.text and viewers[user].hears(hearers_of(step.audience)):
            headline = f"You are mentioned in {encounter.title}."
            text = f"{seen.name} mentions you in {encounter.title}." if seen.name else headline
            address = encounter.get_absolute_url() + place_of(step.post_id)
            notices.append(
                Notice(user_id=user, text=text, headline=headline, address=address, key=key_of(step), kind=Kind.MENTION)
            )
    send(notices)


def carry_over(step: Step) -> None:
    """A step that is played again at another target has told them already."""
    originals = step.encounter.steps.filter(author=step.author_id, text=step.text).exclude(undone_by=None)
    if original := originals.only("encounter").order_by("-seq").first():
        told = Notice.objects.filter(user__memberships__encounter=step.encounter_id, key=key_of(original))
        told.update(key=key_of(step))


def restore_mentions(steps: Iterable[Step], **_: Any) -> None:
    """Receives `steps_redone`."""
    for step in steps:
        if "@" in step.text:
            step.refresh_from_db(fields=["undone_by"])
            tell_mentioned(step)


def withdraw_mentions(steps: Iterable[Step], **_: Any) -> None:
    """Receives `steps_undone` and `prose_removed`."""
    for step in steps:
        if "@" in step.text or step.amended:
            Notice.objects.filter(user__memberships__encounter=step.encounter_id, key=key_of(step)).delete()
