"""What an account's posts and encounters take, for its storage budget."""

from django.db.models import Q

from combat.models import EarlierProse, Encounter, JoinedSheet, Post, Report, Step
from combat.posts import REPLAYS
from core.storage_budget import size_of


def bytes_of(user_id: int) -> int:
    """Steps with no author, as an import's are, and those that a GM had played again count for the GMs."""
    replayed = Q(manner__in=list(REPLAYS))
    run = Encounter.objects.filter(members__user=user_id, members__gm=True)
    rows = (
        run,
        Post.objects.filter(encounter__in=run),
        JoinedSheet.objects.filter(encounter__in=run, book=None),
        JoinedSheet.objects.filter(book__owner=user_id),
        Step.objects.filter(author=user_id).exclude(replayed),
        Step.objects.filter(Q(author=None) | replayed, encounter__in=run),
        EarlierProse.objects.filter(step__author=user_id),
        Report.objects.filter(reporter=user_id),
    )
    return sum(map(size_of, rows))
