"""A few routes beside the site's own, to try the plumbing on."""

from typing import Generic, TypeVar

import msgspec
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.urls import path
from rest_framework.decorators import api_view
from rest_framework.response import Response

from config import urls
from config.urls import handler400, handler403, handler404, handler429, handler500  # noqa: F401
from core.api import documented
from core.limits import takes_upload
from rules.parsing import parse

Item = TypeVar("Item")


class Strike(msgspec.Struct, tag="strike", tag_field="do"):
    damage: int


class Box(msgspec.Struct, Generic[Item]):
    item: Item


Namesake = msgspec.defstruct("Strike", [("focus", str)], module="elsewhere", tag="roll", tag_field="do")


@documented("POST", "Echo", request=Strike | Namesake, response=Box[Strike], status=201)
@api_view(["POST"])
def echo(request):
    return Response(Box(parse(request.data, Strike)), status=201)


@login_required
def post(request):
    return HttpResponse("posted")


@takes_upload(8)
def upload(request):
    return HttpResponse("uploaded")


urlpatterns = [path("api/echo/", echo), path("post/", post), path("upload/", upload), *urls.urlpatterns]
