"""What an account's posts and encounters take, for its storage budget."""

from django.db.models import F, Q, Subquery
from django.db.models.functions import Length

from combat.models import EarlierProse, Encounter, JoinedSheet, Post, Report, Step
from combat.posts import REPLAYS
from core.storage_budget import size_of, total


def bytes_of(user_id: int) -> list[Subquery]:
    """Steps with no author, as an import's are, and those that a GM had played again count for the GMs.

    So do all packed states. Their size would tell a player whether words that they typed match a secret in the state,
    so a player counts the length of their steps' events instead.
    """
    replayed = Q(manner__in=list(REPLAYS))
    run = Encounter.objects.filter(members__user=user_id, members__gm=True)
    own = Step.objects.filter(author=user_id).exclude(replayed)
    nobodys = Step.objects.filter(Q(author=None) | replayed, encounter__in=run)
    steps = (
        size_of(own, without="packed"),
        size_of(nobodys, without="packed"),
        total(Step.objects.filter(encounter__in=run), Length("packed")),
        total(own.exclude(encounter__in=run), F("events_length")),
    )
    rows = (
        run,
        Post.objects.filter(encounter__in=run),
        JoinedSheet.objects.filter(encounter__in=run, book=None),
        JoinedSheet.objects.filter(book__owner=user_id),
        EarlierProse.objects.filter(step__author=user_id),
        Report.objects.filter(reporter=user_id),
    )
    return [*steps, *map(size_of, rows)]
