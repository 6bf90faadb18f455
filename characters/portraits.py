"""Portraits. Encounters keep a portrait's name, so its file is never changed or deleted."""

import secrets
from io import BytesIO
from typing import IO

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from PIL import Image, ImageOps

from characters.models import Draft
from rules.problems import Refusal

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


def set_portrait(draft: Draft, file: IO[bytes] | None) -> None:
    draft.portrait = "" if file is None else store_portrait(file)
    draft.save(update_fields=["portrait"])
