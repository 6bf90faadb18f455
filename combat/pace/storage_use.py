"""What an account's plans take, for its storage budget."""

from combat.pace.models import Plan
from config.budget import size_of


def bytes_of(user_id: int) -> int:
    return size_of(Plan.objects.filter(user=user_id))
