"""What an account's plans take, for its storage budget."""

from django.db.models import Subquery

from combat.automation.models import Plan
from core.storage_budget import size_of


def bytes_of(user_id: int) -> list[Subquery]:
    return [size_of(Plan.objects.filter(user=user_id))]
