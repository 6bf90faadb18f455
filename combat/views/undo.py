"""Mending a slip: the GM takes steps back or changes a target, and a player asks them to."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.drafts.forms import posting_drafts
from combat.access import Seat, seat_at
from combat.idempotency import form_key
from combat.log import open_log, write_once
from combat.services import undo
from combat.services.steps import Envelope, take_step
from combat.views.guards import attempt
from combat.views.posts import draw_post
from combat.visibility.board import actors_of
from combat.visibility.log import see_posts, see_step
from rules.common.intents import Undo
from rules.common.menu import pick_targets
from rules.parsing import parse
from rules.problems import Problem, Refusal


def undo_as_seen(seat: Seat, since: int | None) -> Undo:
    """Of the step that was the latest when the page was drawn, so that it is refused if another has followed."""
    seen = undo.standing(seat.encounter).filter(seq__lte=since or 0)
    return Undo(seq=seen.values_list("seq", flat=True).first() or 0)


def mend(request: HttpRequest, seat: Seat) -> None:
    typed = request.POST
    match typed.get("do"):
        case "step" | "post" as do:
            take_step(seat, parse({"seq": typed.get("seq"), "post": do == "post"}, Undo), Envelope())
        case "retarget":
            seq = typed.get("seq", "")
            asked = parse({"seq": seq, "targets": typed.getlist(f"{seq}.targets")}, undo.Retarget)
            write_once(seat, "", lambda log: undo.retarget(log, asked))
        case "ask":
            wish = parse({"actor": next(iter(actors_of(seat)), ""), "text": typed.get("text", "")}, undo.AskedUndo)
            with posting_drafts(request):
                write_once(seat, form_key(typed), lambda log: undo.request_undo(log, wish))
        case "decline":
            with open_log(seat) as log:
                undo.decline_undo_request(log)
        case _:
            raise Refusal("Choose what to mend.")


def mendable(seat: Seat) -> dict[str, object]:
    """The latest post that stands, for the GM."""
    encounter = seat.encounter
    latest = undo.standing(encounter).first()
    if latest is None:
        return {}
    steps = list(undo.standing_in(latest.post_id).select_related("author"))
    targets = pick_targets("Should have gone to", seat.scene.state.present(), many=True, first=False)
    return {
        "post": draw_post(encounter, next(see_posts(encounter, seat.viewer, [latest.post_id]))),
        "latest": see_step(encounter.game, steps[0], seat.viewer),
        "several": len(steps) > 1,
        "aimed": [
            (see_step(encounter.game, step, seat.viewer), f"{step.seq}.")
            for step in steps
            if undo.is_aimed(encounter, step)
        ],
        "targets": targets,
        "wish": encounter.ledger.undo_wish,
    }


def undo_page(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat = seat_at(request.user, encounter_id)
    seat.require_member()

    def act() -> str:
        mend(request, seat)
        return seat.encounter.get_absolute_url()

    def draw(problems: list[Problem]) -> HttpResponse:
        context = {"seat": seat, "encounter": seat.encounter, "problems": problems}
        return render(request, "combat/undo.html", context | (mendable(seat) if seat.gm else {}))

    return attempt(request, act, draw)
