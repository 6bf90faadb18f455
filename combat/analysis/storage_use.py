"""What an account's rehearsals take, for its storage budget."""

from django.db.models import Subquery

from combat.analysis.models import Rehearsal
from core.storage_budget import size_of


def bytes_of(user_id: int) -> list[Subquery]:
    return [size_of(Rehearsal.objects.filter(author=user_id))]
