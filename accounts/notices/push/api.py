"""The API for alerts, which the site's own script uses."""

from msgspec import Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current_user import caller
from accounts.notices.choices import choices_of
from accounts.notices.push.keys import site_key
from accounts.notices.push.subscriptions import BrowserSubscription, Endpoint, subscribe, unsubscribe
from core.api import documented
from rules.parsing import parse


class Alerts(Struct):
    """`key` is the `applicationServerKey` to subscribe with, and `devices` counts the caller's subscriptions.

    `resets` counts the times that all of them were ended at once.
    """

    key: str
    devices: int
    resets: int


class Ending(Struct, forbid_unknown_fields=True):
    """Without an `endpoint`, every subscription of the caller's ends."""

    endpoint: Endpoint | None = None


@documented("GET", "Read the site's key for web push", response=Alerts)
@documented("POST", "Send your alerts to a browser", request=BrowserSubscription, response=Alerts)
@api_view(["GET", "POST"])
def alerts_detail(request: Request) -> Response:
    user = caller(request)
    if request.method == "POST":
        subscribe(user, parse(request.data, BrowserSubscription), request.session)
    resets = choices_of([user.pk])[user.pk].alert_resets
    return Response(Alerts(site_key().public, user.push_subscriptions.count(), resets))


@documented("POST", "Stop sending your alerts to a browser", request=Ending, status=204)
@api_view(["POST"])
def stop_alerts(request: Request) -> Response:
    unsubscribe(caller(request), parse(request.data or {}, Ending).endpoint)
    return Response(status=204)
