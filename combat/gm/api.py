"""The grid, the list of triggers, an enemy's whole sheet and set-ups, through the API."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current_user import caller
from combat.access import gm_seat_at
from combat.api.steps import KEY, Receipt, answer_with
from combat.gm import set_ups
from combat.gm.grid import MOST_CHANGES, save_grid
from combat.gm.scene_drafts import enemy_at
from combat.idempotency import header_key
from combat.log import write_once
from combat.prose import MarkupName
from combat.services.steps import prose_of
from core.api import documented
from rules import engine
from rules.common.state import When
from rules.limits import Name
from rules.parsing import parse
from rules.registry import game_of
from rules.set_ups import SetUp
from rules.storage import plain
from rules.triggers.wording import listed


class Grid(Struct, forbid_unknown_fields=True):
    """`steps` are `adjust`, `round` and `start_fight`."""

    steps: Annotated[tuple[dict[str, Any], ...], Meta(max_length=MOST_CHANGES)]
    text: str = ""
    markup: MarkupName | None = None


class WaitingTrigger(Struct):
    """`owner` is the enemy that brought it, if one did."""

    id: str
    name: str
    when: When
    steps: tuple[dict[str, Any], ...]
    shown: bool
    owner: str
    sentence: str


class Triggers(Struct):
    results: list[WaitingTrigger]


class SetUps(Struct):
    results: list[set_ups.ListedSetUp]


class SavedId(Struct):
    id: str


class Using(Struct, forbid_unknown_fields=True):
    set_up: Name


@documented("POST", "Make several adjustments as one post", request=Grid, response=Receipt, status=201, headers=KEY)
@api_view(["POST"])
def post_grid(request: Request, encounter_id: str) -> Response:
    seat = gm_seat_at(request.user, encounter_id)
    grid = parse(request.data, Grid)
    changes = [engine.read_intent(seat.encounter.game, step) for step in grid.steps]
    return answer_with(save_grid(seat, changes, prose_of(seat, grid.text, grid.markup), header_key(request)))


@documented("GET", "List the triggers that wait", response=Triggers)
@api_view(["GET"])
def list_triggers(request: Request, encounter_id: str) -> Response:
    seat = gm_seat_at(request.user, encounter_id)
    pairs = zip(seat.scene.state.triggers, listed(seat.encounter.game, seat.scene), strict=True)
    return Response(
        Triggers(
            [WaitingTrigger(t.id, t.name, t.when, t.steps, t.shown, t.owner, words.sentence) for t, words in pairs]
        )
    )


@documented("GET", "Read an NPC's sheet, to change it and send it in a `transform` step", response=dict[str, Any])
@api_view(["GET"])
def read_enemy(request: Request, encounter_id: str, combatant: str) -> Response:
    seat = gm_seat_at(request.user, encounter_id)
    return Response(plain(seat.scene.sheets[enemy_at(seat, combatant).sheet]))


@documented(
    "GET", "List your set-ups and the ready-made", response=SetUps, query={"ruleset": "Only those that suit it."}
)
@api_view(["GET"])
def list_set_ups(request: Request) -> Response:
    ruleset = request.GET.get("ruleset", "")
    return Response(SetUps(set_ups.set_ups_for(caller(request), ruleset and game_of(ruleset).family)))


@documented("GET", "Read a set-up", response=SetUp)
@documented("DELETE", "Delete one of your set-ups", status=204)
@api_view(["GET", "DELETE"])
def set_up_detail(request: Request, set_up_id: str) -> Response:
    if request.method == "GET":
        return Response(set_ups.find_set_up(caller(request), set_up_id))
    set_ups.delete_set_up(caller(request), set_up_id)
    return Response(status=204)


@documented("POST", "Save this encounter's set-up", request=set_ups.Saving, response=SavedId, status=201)
@api_view(["POST"])
def save_set_up(request: Request, encounter_id: str) -> Response:
    seat = gm_seat_at(request.user, encounter_id)
    return Response(SavedId(set_ups.save_set_up(seat, parse(request.data, set_ups.Saving)).id), status=201)


@documented("POST", "Add a set-up to this encounter", request=Using, response=Receipt, status=201, headers=KEY)
@api_view(["POST"])
def use_set_up(request: Request, encounter_id: str) -> Response:
    seat = gm_seat_at(request.user, encounter_id)
    set_up = set_ups.find_set_up(seat.person, parse(request.data, Using).set_up, seat.encounter.game.family)
    return answer_with(write_once(seat, header_key(request), lambda log: set_ups.use_set_up(log, set_up)))
