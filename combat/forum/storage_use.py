"""What an account's free rolls take, for its storage budget."""

from combat.forum.models import FreeRoll
from core.storage_budget import size_of


def bytes_of(user_id: int) -> int:
    return size_of(FreeRoll.objects.filter(roller=user_id))
