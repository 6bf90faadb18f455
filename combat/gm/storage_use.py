"""What an account's set-ups and unfinished edits take, for its storage budget."""

from django.db.models import Subquery

from combat.gm.models import SavedSetUp, SceneDraft
from core.storage_budget import size_of


def bytes_of(user_id: int) -> list[Subquery]:
    return [size_of(SavedSetUp.objects.filter(owner=user_id)), size_of(SceneDraft.objects.filter(owner=user_id))]
