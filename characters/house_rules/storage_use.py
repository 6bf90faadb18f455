"""What an account's house rules take, for its storage budget."""

from django.db.models import Subquery

from characters.house_rules.models import HouseDraft, HouseVersion
from core.storage_budget import size_of


def bytes_of(user_id: int) -> list[Subquery]:
    return [size_of(HouseDraft.objects.filter(owner=user_id)), size_of(HouseVersion.objects.filter(author=user_id))]
