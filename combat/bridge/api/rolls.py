"""Free rolls, and checking any roll by its link."""

from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from combat.bridge import rolling
from combat.bridge.checking import CheckedRolls, rolls_of
from combat.bridge.flavours import FLAVOUR, flavour_for
from combat.idempotency import HEADER, header_key
from config.accounts.asking import caller
from config.api import documented
from rules.limits import Count
from rules.parsing import parse

KEY = {HEADER: "Your repeat of a key gives the first roll, and rolls nothing."}


@documented("GET", "List your free rolls", response=rolling.SeenRolls, query={"before": "A roll's number.", **FLAVOUR})
@documented(
    "POST",
    "Make a free roll",
    request=rolling.AskedRoll,
    response=rolling.SeenRoll,
    status=201,
    headers=KEY,
    query=FLAVOUR,
)
@api_view(["GET", "POST"])
def keep_rolls(request: Request) -> Response:
    roller, flavour = caller(request), flavour_for(request)
    if request.method == "GET":
        return Response(rolling.list_rolls(roller, parse(request.GET.get("before", 0), Count, "before"), flavour))
    roll = rolling.roll_freely(roller, parse(request.data, rolling.AskedRoll), header_key(request))
    return Response(rolling.see_roll(roll, flavour), status=201)


@documented("GET", "Check a free roll", response=rolling.CheckedFreeRoll, query=FLAVOUR)
@api_view(["GET"])
@permission_classes([AllowAny])
def check_roll(request: Request, roll_id: str) -> Response:
    return Response(rolling.check_roll(roll_id, flavour_for(request)))


@documented("GET", "Check a post's rolls that are not secret", response=CheckedRolls)
@api_view(["GET"])
@permission_classes([AllowAny])
def check_rolls(request: Request, post_id: str) -> Response:
    return Response(rolls_of(post_id))
