"""Standing orders, plans, the deadline and batches, through the API."""

from datetime import datetime
from typing import Annotated, Any

from django.http import Http404
from msgspec import Meta, Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from combat.access import Seat, seat_at
from combat.api.steps import KEY
from combat.automation import deadlines, plans, standing_orders
from combat.automation.access import run_by, tactics_at
from combat.automation.batches import Move, Turns, play_batch
from combat.automation.moves import MOST_MOVES, read_moves
from combat.automation.squads import squads_of
from combat.idempotency import header_key
from combat.ledger import Seq, moment
from combat.prose import MarkupName
from combat.services.steps import prose_of
from combat.timers import is_halted
from combat.visibility.board import seen_seq, seen_waits
from combat.visibility.timers import seen_timers
from core.api import documented
from rules.limits import COMBATANTS, Name
from rules.parsing import parse
from rules.storage import plain
from rules.tactics import MOST_ORDERS

Steps = Annotated[tuple[dict[str, Any], ...], Meta(max_length=MOST_MOVES)]


class NewOrders(Struct, forbid_unknown_fields=True):
    """Each is `{do, …}`. The first that applies is followed, again and again, until none does."""

    orders: Annotated[tuple[dict[str, Any], ...], Meta(max_length=MOST_ORDERS)]


class SeenOrders(Struct):
    """`menu` has an option for each order that can be given, and `sensible` is a set to start from."""

    orders: list[dict[str, Any]]
    sentences: list[str]
    sensible: list[dict[str, Any]]
    menu: list[dict[str, Any]]


class SeenPlan(Struct):
    """`stopped` says why it was not played, and is empty while it waits."""

    plan: plans.Draft
    stopped: str


class Lookahead(Struct, forbid_unknown_fields=True):
    steps: Steps = ()


class SeenClock(Struct):
    """`due` is by combatant. `halted` are those whose automatic turn has stopped for the GM."""

    deadline: deadlines.Terms | None
    zone: str | None
    due: dict[str, datetime]
    halted: list[str]


class SameTurn(Struct, forbid_unknown_fields=True):
    """Each of `actors` takes these steps. A step with `"spread": true` goes at the enemy least attacked so far."""

    actors: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=COMBATANTS)]
    steps: Steps = ()


class WholeSide(Struct, forbid_unknown_fields=True):
    turns: Annotated[tuple[SameTurn, ...], Meta(max_length=COMBATANTS)]
    text: str = ""
    markup: MarkupName | None = None
    since: Seq | None = None


class BatchReceipt(Struct):
    """`skipped` has a sentence for each step that earlier ones made impossible."""

    seq: int
    post: str
    skipped: list[str]


@documented("GET", "Read a combatant's standing orders", response=SeenOrders)
@documented("PUT", "Set a combatant's standing orders", request=NewOrders, response=SeenOrders)
@api_view(["GET", "PUT"])
def orders_detail(request: Request, encounter_id: str, combatant: str) -> Response:
    seat = seat_at(request.user, encounter_id)
    run_by(seat, combatant)
    if request.method == "PUT":
        read, sent = tactics_at(seat.encounter).read_order, parse(request.data, NewOrders).orders
        standing_orders.set_orders(
            seat, combatant, [read(order, f"orders.{place}") for place, order in enumerate(sent)]
        )
    orders = standing_orders.orders_of(seat.encounter, combatant)
    sensible, menu = standing_orders.sensible_orders(seat, combatant), standing_orders.order_menu(seat, combatant)
    return Response(
        SeenOrders(
            [*map(plain, orders)],
            standing_orders.word_orders(seat, orders),
            [*map(plain, sensible)],
            [*map(plain, menu)],
        )
    )


@documented("GET", "Read your plan for a combatant", response=SeenPlan)
@documented("PUT", "Plan a combatant's next turn", request=plans.Draft, status=204)
@documented("DELETE", "Discard your plan", status=204)
@api_view(["GET", "PUT", "DELETE"])
def plan_detail(request: Request, encounter_id: str, combatant: str) -> Response:
    seat = seat_at(request.user, encounter_id)
    run_by(seat, combatant)
    if request.method == "GET":
        if (plan := plans.plan_of(seat, combatant)) is None:
            raise Http404
        return Response(SeenPlan(plans.draft_of(plan), plan.stopped))
    if request.method == "PUT":
        plans.save_plan(seat, combatant, parse(request.data, plans.Draft))
    else:
        plans.discard_plan(seat, combatant)
    return Response(status=204)


@documented("POST", "List what could follow some planned steps", request=Lookahead, response=list[dict[str, Any]])
@api_view(["POST"])
def look_ahead(request: Request, encounter_id: str, combatant: str) -> Response:
    seat = seat_at(request.user, encounter_id)
    run_by(seat, combatant)
    moves = read_moves(seat, combatant, parse(request.data, Lookahead).steps)
    return Response(plans.options_after(seat, combatant, moves))


def see_clock(seat: Seat) -> SeenClock:
    seat.require_member()
    ledger, deadline = seat.encounter.ledger, seat.encounter.ledger.deadline
    return SeenClock(
        deadlines.terms_of(deadline) if deadline else None,
        deadline.zone if deadline else None,
        {timer.wait.id: moment(timer.due) for timer in seen_timers(seat)},
        [wait.id for wait in seen_waits(ledger, seat.viewer) if is_halted(ledger, wait)],
    )


@documented("GET", "Read the deadline, and when each turn is due", response=SeenClock)
@documented("PUT", "Set or pause the deadline", request=deadlines.Terms, response=SeenClock)
@documented("DELETE", "Play without a deadline", status=204)
@api_view(["GET", "PUT", "DELETE"])
def deadline_detail(request: Request, encounter_id: str) -> Response:
    seat = seat_at(request.user, encounter_id)
    if request.method == "DELETE":
        deadlines.set_deadline(seat, None)
        return Response(status=204)
    if request.method == "PUT":
        seat.require_gm()
        deadlines.set_deadline(seat, parse(request.data, deadlines.Terms))
    return Response(see_clock(seat))


@documented("POST", "Restart the timer, and any automatic turn that has stopped", response=SeenClock)
@api_view(["POST"])
def restart_clock(request: Request, encounter_id: str) -> Response:
    seat = seat_at(request.user, encounter_id)
    deadlines.restart_clock(seat)
    return Response(see_clock(seat))


def suggest_batch(seat: Seat) -> WholeSide:
    turns = (
        SameTurn(
            tuple(one.id for one in squad.members),
            tuple({**plain(move.intent), "spread": move.spread} for move in squad.moves),
        )
        for squad in squads_of(seat)
    )
    return WholeSide(tuple(turns), since=seen_seq(seat.encounter.seq, seat.encounter.ledger, seat.viewer))


def read_turns(seat: Seat, turn: SameTurn) -> Turns:
    steps = [dict(step) for step in turn.steps]
    spreads = [parse(step.pop("spread", False), bool, "spread") for step in steps]
    return Turns(turn.actors, list(map(Move, read_moves(seat, turn.actors[0], steps), spreads)))


@documented("GET", "Suggest a turn for everyone who waits on you", response=WholeSide)
@documented("POST", "Play several turns in one post", request=WholeSide, response=BatchReceipt, status=201, headers=KEY)
@api_view(["GET", "POST"])
def batch_detail(request: Request, encounter_id: str) -> Response:
    seat = seat_at(request.user, encounter_id)
    if request.method == "GET":
        return Response(suggest_batch(seat))
    seat.require_member()
    side = parse(request.data, WholeSide)
    turns = [read_turns(seat, turn) for turn in side.turns]
    step, skipped = play_batch(seat, turns, prose_of(seat, side.text, side.markup), side.since, header_key(request))
    return Response(BatchReceipt(step.seq, step.post_id, skipped), status=201)
