"""The log: reading it, taking a step, and mending a slip."""

from typing import Any

from msgspec import Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from combat.access import Seat, seat_at
from combat.api.step_schema import any_step
from combat.idempotency import HEADER, header_key
from combat.ledger import Seq
from combat.log import open_log, write_once
from combat.models import Step
from combat.services import undo
from combat.services.steps import Envelope, take_step
from combat.states import unpacked
from combat.visibility.log import SeenStep, see_step, steps_for
from core.api import documented
from rules import engine
from rules.parsing import parse
from rules.storage import OUTCOME, dump

PAGE = 100
# A page ends with the step that takes its JSON past this many characters. What the reader cannot see counts nothing.
PAGE_LENGTH = 1_000_000
KEY = {HEADER: "Your repeat of a key in this encounter gives the first answer, and does nothing."}


class Receipt(Struct):
    seq: int
    outcome: dict[str, Any] | None
    post: str


class Steps(Struct):
    results: list[SeenStep]
    next: str | None


def answer_with(step: Step) -> Response:
    return Response(Receipt(step.seq, OUTCOME.read(step.outcome, step.format), step.post_id), status=201)


def list_steps(request: Request, seat: Seat) -> Steps:
    after = parse(request.GET.get("after", 0), Seq, "after")
    game, length = seat.encounter.game, 0
    page: list[SeenStep] = []
    for step in unpacked(steps_for(seat.encounter, seat.viewer).filter(seq__gt=after)[: PAGE + 1]):
        if len(page) == PAGE or length > PAGE_LENGTH:
            return Steps(page, request.build_absolute_uri(f"?after={page[-1].seq}"))
        page.append(see_step(game, step, seat.viewer))
        length += len(dump(page[-1]))
    return Steps(page, None)


@documented("GET", "Read the log, oldest first", response=Steps, query={"after": "The `seq` to start after."})
@documented("POST", "Take a step", request=any_step(), response=Receipt, status=201, headers=KEY)
@api_view(["GET", "POST"])
def step_list(request: Request, encounter_id: str) -> Response:
    seat = seat_at(request.user, encounter_id)
    if request.method == "GET":
        return Response(list_steps(request, seat))
    seat.require_member()
    data = dict(parse(request.data, dict[str, Any]))
    envelope = parse({name: data.pop(name) for name in Envelope.__struct_fields__ if name in data}, Envelope)
    step = take_step(seat, engine.read_intent(seat.encounter.game, data), envelope, header_key(request))
    return answer_with(step)


@documented("POST", "Same dice, other target", request=undo.Retarget, response=Receipt, status=201, headers=KEY)
@api_view(["POST"])
def retarget_step(request: Request, encounter_id: str) -> Response:
    seat, asked = seat_at(request.user, encounter_id), parse(request.data, undo.Retarget)
    return answer_with(write_once(seat, header_key(request), lambda log: undo.retarget(log, asked)))


@documented("POST", "Ask the GM for an undo", request=undo.AskedUndo, response=Receipt, status=201, headers=KEY)
@documented("DELETE", "Decline a request for an undo", status=204)
@api_view(["POST", "DELETE"])
def undo_request_detail(request: Request, encounter_id: str) -> Response:
    seat = seat_at(request.user, encounter_id)
    if request.method == "DELETE":
        with open_log(seat) as log:
            undo.decline_undo_request(log)
        return Response(status=204)
    wish = parse(request.data, undo.AskedUndo)
    return answer_with(write_once(seat, header_key(request), lambda log: undo.request_undo(log, wish)))
