"""The API for notices and webhooks."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current_user import caller
from accounts.notice_counts import counts_of
from accounts.notices import inbox, webhooks
from accounts.notices.choices import NoticeSettings, change_settings, see_settings
from accounts.notices.desk_webhook import desk_feed
from accounts.notices.webhooks import Connection, SeenWebhook
from core.api import documented
from core.api.paging import PAGED, next_page
from core.api.schema import View
from rules.parsing import parse


class SeenNotice(Struct):
    """`url` is the path of the page that it is about."""

    id: UUID
    kind: str
    text: str
    url: str
    created: datetime
    read: bool


class Notices(Struct):
    """`waiting` counts the fights that wait on the caller."""

    results: list[SeenNotice]
    next: str | None
    unread: int
    waiting: int


class Reading(Struct, forbid_unknown_fields=True):
    """Without `ids`, every notice is marked."""

    ids: Annotated[list[UUID], Meta(max_length=1_000)] | None = None


@documented("GET", "List your notices, newest first", response=Notices, query=PAGED)
@api_view(["GET"])
def list_notices(request: Request) -> Response:
    page = inbox.page_of(caller(request), request.GET.get("page"))
    results = [SeenNotice(each.id, each.kind, each.text, each.address, each.created, each.read) for each in page]
    return Response(Notices(results, next_page(request, page), *counts_of(request.user)))


@documented("POST", "Mark notices as read", request=Reading, status=204)
@api_view(["POST"])
def mark_read(request: Request) -> Response:
    inbox.mark_read(caller(request), parse(request.data or {}, Reading).ids)
    return Response(status=204)


@documented("GET", "Read which notices reach you where", response=NoticeSettings)
@documented("PATCH", "Choose which notices reach you where", request=NoticeSettings, response=NoticeSettings)
@api_view(["GET", "PATCH"])
def settings_detail(request: Request) -> Response:
    if request.method == "PATCH":
        change_settings(caller(request), parse(request.data, NoticeSettings))
    return Response(see_settings(caller(request)))


def documented_webhook(whose: str) -> Callable[[View], View]:
    read = documented("GET", f"See how {whose} Discord webhook is doing", response=SeenWebhook)
    put = documented("PUT", f"Connect {whose} Discord webhook", request=Connection, response=SeenWebhook)
    delete = documented("DELETE", f"Disconnect {whose} Discord webhook", status=204)
    return lambda view: read(put(delete(view)))


def webhook_detail(request: Request, feed: webhooks.Feed) -> Response:
    """The route for any feed."""
    if request.method == "DELETE":
        webhooks.disconnect(feed)
        return Response(status=204)
    if request.method == "PUT":
        webhooks.connect(feed, parse(request.data, Connection))
    return Response(webhooks.see_webhook(feed))


@documented_webhook("the approval queue's")
@api_view(["GET", "PUT", "DELETE"])
def desk_webhook_detail(request: Request) -> Response:
    return webhook_detail(request, desk_feed(request.user))
