"""Uploading, listing and erasing pictures for prose."""

from io import BytesIO

from msgspec import Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current_user import caller
from accounts.models import profile_of
from characters.portraits import MEGABYTES
from combat.forum import pictures
from core.api import documented
from core.api.paging import PAGED, Listing, listing
from core.limits import takes_upload
from rules.parsing import parse


class PictureUpload(Struct, forbid_unknown_fields=True):
    """A JPEG, PNG, WebP or GIF file."""

    image: bytes


@takes_upload(MEGABYTES * 4 // 3 + 1)
@documented("GET", "List your pictures", response=Listing[pictures.SeenPicture], query=PAGED)
@documented("POST", "Upload a picture, in base64", request=PictureUpload, response=pictures.SeenPicture, status=201)
@api_view(["GET", "POST"])
def picture_list(request: Request) -> Response:
    user = caller(request)
    markup = profile_of(user).markup
    if request.method == "POST":
        picture = pictures.upload_picture(user, BytesIO(parse(request.data, PictureUpload).image))
        return Response(pictures.see_picture(picture, markup), status=201)
    return Response(listing(request, pictures.pictures_of(user), lambda each: pictures.see_picture(each, markup)))


@documented("DELETE", "Erase a picture, as its uploader or a moderator", status=204)
@api_view(["DELETE"])
def erase_picture(request: Request, name: str) -> Response:
    pictures.erase_picture(caller(request), name)
    return Response(status=204)
