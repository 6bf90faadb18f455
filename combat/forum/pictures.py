"""Pictures that people upload for their prose: keeping them, and erasing them."""

import secrets
from datetime import datetime
from typing import IO, Any, NamedTuple

from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from msgspec import Struct

from accounts.roles import is_moderator
from characters.portraits import shrink_picture
from combat.forum.models import Picture, PictureUse
from combat.models import Step
from core.markup.tokens import UPLOADED
from core.storage_budget import require_room, spend
from rules.problems import Refusal


class SeenPicture(Struct):
    """`tag` shows it in prose, and `size` is in bytes."""

    name: str
    url: str
    tag: str
    size: int
    created: datetime


class Prepared(NamedTuple):
    """Only the pixels of an upload, under the name that they will have."""

    name: str
    webp: bytes


def file_of(name: str) -> str:
    return f"pictures/{name}.webp"


def path_of(name: str) -> str:
    return f"/{file_of(name)}"


def names_in(text: str) -> list[str]:
    return list(dict.fromkeys(found["name"] for found in UPLOADED.finditer(text)))


def pictures_of(user: User) -> QuerySet[Picture]:
    return Picture.objects.filter(uploader=user).order_by("-created", "name")


def see_picture(picture: Picture, markup: str) -> SeenPicture:
    url = path_of(picture.name)
    tag = f"[img]{url}[/img]" if markup == "bbcode" else f"![]({url})"
    return SeenPicture(picture.name, url, tag, picture.size, picture.created)


def prepare(upload: bytes) -> Prepared:
    webp, width, height = shrink_picture(upload)
    return Prepared(f"{secrets.token_hex(16)}-{width}x{height}", webp)


def keep_picture(user: User, prepared: Prepared) -> Picture:
    spend(user.pk, len(prepared.webp))
    default_storage.save(file_of(prepared.name), ContentFile(prepared.webp))
    return Picture.objects.create(name=prepared.name, uploader=user, size=len(prepared.webp))


def upload_picture(user: User, file: IO[bytes] | None) -> Picture:
    if file is None:
        raise Refusal("Choose a picture.", "picture")
    require_room(user.pk)
    return keep_picture(user, prepare(file.read()))


def read_picture(name: str) -> bytes | None:
    """None once it has been erased."""
    try:
        with default_storage.open(file_of(name)) as file:
            webp: bytes = file.read()
    except FileNotFoundError:
        return None
    return webp


def note_uses(step: Step, **_: Any) -> None:
    """Receives `prose_written`."""
    if "/pictures/" in step.text:
        known = Picture.objects.filter(name__in=names_in(step.text)).values_list("name", flat=True)
        uses = [PictureUse(picture_id=name, step_id=step.pk) for name in known]
        PictureUse.objects.bulk_create(uses, ignore_conflicts=True)


def erase_picture(user: User, name: str) -> None:
    """A moderator may erase anyone's."""
    erase(get_object_or_404(Picture.objects if is_moderator(user) else pictures_of(user), name=name))


def erase_pictures_of(user: User) -> None:
    """Call it before deleting the account, which drops the list."""
    for picture in pictures_of(user):
        erase(picture)


def erase(picture: Picture) -> None:
    default_storage.delete(file_of(picture.name))
    picture.delete()
