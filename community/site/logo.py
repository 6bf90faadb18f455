"""The site's logo. Each upload gets a new name, so browsers may keep it for good."""

import secrets
from io import BytesIO
from typing import IO

from django.contrib.auth.models import AnonymousUser, User
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from characters.portraits import shrink_picture
from community.site.settings import require_site_moderator
from core.site import Site, save_site, stored_site
from rules.problems import Refusal

SIDE, SMALL_SIDE = 512, 96


def set_logo(moderator: User | AnonymousUser, file: IO[bytes] | None) -> Site:
    """With no file, the site goes back to Turnpost's own."""
    require_site_moderator(moderator)
    before = stored_site()
    site = save_site(logo=_store(file.read()) if file else "")
    if before.logo:
        default_storage.delete(before.logo)
        default_storage.delete(before.small_logo)
    return site


def _store(upload: bytes) -> str:
    from PIL import Image, ImageOps  # a web worker seldom needs it

    try:
        shrunk, _, _ = shrink_picture(upload)
    except Refusal as refusal:
        raise Refusal(str(refusal), "logo") from None
    picture = Image.open(BytesIO(shrunk)).convert("RGBA")
    site = Site(logo=f"logos/{secrets.token_hex(16)}.png")
    for name, side, kind in ((site.logo, SIDE, "PNG"), (site.small_logo, SMALL_SIDE, "WEBP")):
        square = BytesIO()
        ImageOps.pad(picture, (side, side), color=(0, 0, 0, 0)).save(square, kind)
        default_storage.save(name, ContentFile(square.getvalue()))
    return site.logo
