"""What an account's free rolls, pictures and post templates take, for its storage budget."""

from django.db.models import F, Subquery

from combat.forum.models import FreeRoll, Picture, PostTemplate
from core.storage_budget import size_of, total


def bytes_of(user_id: int) -> list[Subquery]:
    pictures = total(Picture.objects.filter(uploader=user_id), F("size"))
    rows = (FreeRoll.objects.filter(roller=user_id), PostTemplate.objects.filter(user=user_id))
    return [pictures, *map(size_of, rows)]
