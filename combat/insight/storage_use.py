"""What an account's rehearsals take, for its storage budget."""

from combat.insight.models import Rehearsal
from config.budget import size_of


def bytes_of(user_id: int) -> int:
    return size_of(Rehearsal.objects.filter(author=user_id))
