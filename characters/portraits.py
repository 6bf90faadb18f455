"""Portraits. Encounters keep a portrait's name, so its file never changes, and stays until it is erased."""

import secrets
import subprocess
import sys
import time
from typing import IO

from django.conf import settings
from django.contrib.auth.models import User
from django.core.files import locks
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.roles import is_moderator
from characters import portrait_image
from characters.models import Book, EditableSheet, Enemy, Portrait
from characters.storage_use import PORTRAIT_BYTES
from core.storage_budget import spend
from rules.problems import Forbidden, Refusal

MEGABYTES = 8
SECONDS = 20


def portrait_url(name: str) -> str:
    return f"/{name}" if name else ""


def _cut_down(picture: bytes, field: str = "portrait") -> bytes:
    """One at a time on this machine, so that the cap on memory holds however many are sent at once."""
    command = [sys.executable, "-P", portrait_image.__file__, field]
    give_up = time.monotonic() + SECONDS
    with (settings.DATA_DIR / "portraits.lock").open("ab") as line:
        locks.lock(line, locks.LOCK_EX)
        if time.monotonic() > give_up:
            raise Refusal("The site is busy with other pictures. Try again in a minute.", field)
        try:
            done = subprocess.run(command, input=picture, stdout=subprocess.PIPE, timeout=SECONDS, check=False)
        except subprocess.TimeoutExpired:
            raise Refusal(f"That picture takes over {SECONDS} seconds to open. Shrink it first.", field) from None
    if done.returncode == portrait_image.REFUSED:
        raise Refusal(done.stdout.decode().strip(), field)
    done.check_returncode()
    return done.stdout


def shrink_picture(picture: bytes) -> tuple[bytes, int, int]:
    """For prose: only the pixels, uncropped, as a WebP with its width and height."""
    size, _, webp = _cut_down(picture, portrait_image.WHOLE).partition(b"\n")
    width, height = map(int, size.split())
    return webp, width, height


def store_portrait(file: IO[bytes]) -> str:
    """Keep only the pixels of an uploaded picture, and return its storage name."""
    file.seek(0)
    return default_storage.save(f"portraits/{secrets.token_hex(16)}.webp", ContentFile(_cut_down(file.read())))


def set_portrait(draft: EditableSheet, file: IO[bytes]) -> None:
    spend(draft.owner_id, PORTRAIT_BYTES)
    draft.portrait = store_portrait(file)
    Portrait.objects.create(name=draft.portrait, uploader_id=draft.owner_id, draft_id=draft.id)
    draft.save(update_fields=["portrait"])


def take_down(user: User, draft: EditableSheet) -> None:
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
