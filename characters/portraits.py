"""Portraits. Encounters keep a portrait's name, so its file never changes, and stays until it is erased."""

import secrets
from io import BytesIO
from typing import IO

from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Q, QuerySet
from PIL import Image, ImageOps

from characters.models import Book, Draft, Enemy, Portrait
from config.accounts.roles import is_moderator
from rules.problems import Forbidden, Refusal

MEGABYTES = 8
MEGAPIXELS = 16
SIDE = 384
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def portrait_url(name: str) -> str:
    return f"/{name}" if name else ""


def _square(file: IO[bytes]) -> Image.Image:
    image = Image.open(file, formats=FORMATS)
    image.draft("RGB", (SIDE * 2, SIDE * 2))  # a phone's JPEG is decoded at a fraction of its size
    if image.width * image.height > MEGAPIXELS * 1_000_000:
        raise Image.DecompressionBombError
    ImageOps.exif_transpose(image, in_place=True)
    # Faces tend to be near the top of a tall picture.
    square = ImageOps.fit(image.convert("RGBA"), (SIDE, SIDE), centering=(0.5, 0.2))
    square.info.clear()
    return square


def store_portrait(file: IO[bytes]) -> str:
    """Keep only the pixels of an uploaded picture, and return its storage name."""
    try:
        square = _square(file)
    except Image.DecompressionBombError:
        raise Refusal(f"That picture has more than {MEGAPIXELS} million pixels. Shrink it first.", "portrait") from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("That file is not a whole JPEG, PNG, WebP or GIF picture.", "portrait") from None
    encoded = BytesIO()
    square.save(encoded, "WEBP", quality=82)
    return default_storage.save(f"portraits/{secrets.token_hex(16)}.webp", ContentFile(encoded.getvalue()))


def set_portrait(draft: Draft, file: IO[bytes]) -> None:
    draft.portrait = store_portrait(file)
    Portrait.objects.create(name=draft.portrait, uploader_id=draft.owner_id, draft_id=draft.id)
    draft.save(update_fields=["portrait"])


def take_down(user: User, draft: Draft) -> None:
    """Erase every picture that was uploaded for it, from old fights too.

    A clone borrows its original's picture. The clone's owner only lets go of that, and a moderator erases it.
    """
    pictures = Q(draft_id=draft.id)
    if draft.owner_id != user.pk:
        if not is_moderator(user):
            raise Forbidden("Only its owner or a moderator can take a portrait down.")
        pictures |= Q(name=draft.portrait)
    _erase(Portrait.objects.filter(pictures))
    draft.portrait = ""
    draft.save(update_fields=["portrait"])


def remove_portraits(user: User) -> None:
    """Erase every picture that this user ever uploaded. Call it before deleting the account, which drops the list."""
    _erase(Portrait.objects.filter(uploader=user))


def _erase(pictures: QuerySet[Portrait]) -> None:
    names = list(pictures.values_list("name", flat=True))
    with transaction.atomic():
        for model in (Book, Enemy):
            model.objects.filter(portrait__in=pictures.values("name")).update(portrait="")
        for name in names:
            default_storage.delete(name)
        Portrait.objects.filter(name__in=names).delete()
