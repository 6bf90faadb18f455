"""What an account's free rolls, pictures and post templates take, for its storage budget."""

from django.db.models import Sum

from combat.forum.models import FreeRoll, Picture, PostTemplate
from core.storage_budget import size_of


def bytes_of(user_id: int) -> int:
    pictures: int = Picture.objects.filter(uploader=user_id).aggregate(total=Sum("size", default=0))["total"]
    rows = (FreeRoll.objects.filter(roller=user_id), PostTemplate.objects.filter(user=user_id))
    return pictures + sum(map(size_of, rows))
