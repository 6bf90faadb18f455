"""What an account's house rules take, for its storage budget."""

from characters.house_rules.models import HouseDraft, HouseVersion
from core.storage_budget import size_of


def bytes_of(user_id: int) -> int:
    return size_of(HouseDraft.objects.filter(owner=user_id)) + size_of(HouseVersion.objects.filter(author=user_id))
