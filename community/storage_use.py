"""What an account has typed into the community's tables, for its storage budget."""

from django.db.models import Subquery

from community.models import DirectoryEntry, JoinRequest, LedgerEntry
from core.storage_budget import size_of


def bytes_of(user_id: int) -> list[Subquery]:
    rows = (
        LedgerEntry.objects.filter(author=user_id),
        JoinRequest.objects.filter(user=user_id),
        DirectoryEntry.objects.filter(encounter__members__user=user_id, encounter__members__gm=True),
    )
    return list(map(size_of, rows))
