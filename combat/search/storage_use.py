from django.db.models import Subquery

from combat.search.models import StepWords
from core.storage_budget import size_of


def bytes_of(user_id: int) -> list[Subquery]:
    return [size_of(StepWords.objects.filter(step__author=user_id))]
