"""A post's permanent link: its rolls that are not secret, for anyone who has the link, and nothing else.

The link holds the post's id, which is random and says nothing of its encounter.
"""

from datetime import datetime

from django.http import Http404
from msgspec import Struct, structs

from combat.models import Encounter
from combat.visibility.posts import find_post
from rules.common.lines import Line
from rules.common.state import SPECTATOR
from rules.dice import Source


class CheckedRoll(Struct):
    """`link` is where entered dice were rolled."""

    time: datetime
    lines: list[Line]
    source: Source
    link: str
    undone: bool


class CheckedRolls(Struct):
    results: list[CheckedRoll]


def rolls_of(post_id: str) -> CheckedRolls:
    encounter = Encounter.objects.filter(posts=post_id).only("ruleset", "ledger_text").first()
    if encounter is None:
        raise Http404
    rolls = [
        CheckedRoll(
            step.time,
            [structs.replace(line, rule="") for line in step.lines if line.dice],
            step.source,
            step.link,
            step.undone,
        )
        for step in find_post(encounter, SPECTATOR, post_id).steps
        if step.source
    ]
    if not rolls:
        raise Http404
    return CheckedRolls(rolls)
