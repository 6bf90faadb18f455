"""Free rolls, and checking any roll by its link."""

from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current_user import caller
from combat.forum import free_rolls
from combat.forum.flavours import FLAVOUR, flavour_for
from combat.forum.roll_links import CheckedRolls, rolls_of
from combat.idempotency import HEADER, header_key
from core.api import documented
from rules.limits import Count
from rules.parsing import parse

KEY = {HEADER: "Your repeat of a key gives the first roll, and rolls nothing."}


@documented(
    "GET", "List your free rolls", response=free_rolls.SeenRolls, query={"before": "A roll's number.", **FLAVOUR}
)
@documented(
    "POST",
    "Make a free roll",
    request=free_rolls.AskedRoll,
    response=free_rolls.SeenRoll,
    status=201,
    headers=KEY,
    query=FLAVOUR,
)
@api_view(["GET", "POST"])
def roll_list(request: Request) -> Response:
    roller, flavour = caller(request), flavour_for(request)
    if request.method == "GET":
        return Response(free_rolls.list_rolls(roller, parse(request.GET.get("before", 0), Count, "before"), flavour))
    roll = free_rolls.roll_freely(roller, parse(request.data, free_rolls.AskedRoll), header_key(request))
    return Response(free_rolls.see_roll(roll, flavour), status=201)


@documented("GET", "Check a free roll", response=free_rolls.CheckedFreeRoll, query=FLAVOUR)
@api_view(["GET"])
@permission_classes([AllowAny])
def check_roll(request: Request, roll_id: str) -> Response:
    return Response(free_rolls.check_roll(roll_id, flavour_for(request)))


@documented("GET", "Check a post's rolls that are not secret", response=CheckedRolls)
@api_view(["GET"])
@permission_classes([AllowAny])
def check_rolls(request: Request, post_id: str) -> Response:
    return Response(rolls_of(post_id))
