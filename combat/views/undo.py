"""Undo: the GM takes steps back, redoes them or changes a target, and a player asks them to."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.drafts.forms import posting_drafts
from combat.access import Seat, seat_at
from combat.idempotency import form_key
from combat.log import open_log, write_once
from combat.services import undo
from combat.services.steps import Envelope, take_step
from combat.views.forms import UndoForm
from combat.views.posts import draw_post
from combat.visibility.board import actors_of
from combat.visibility.log import see_posts
from core.refusals import form_for, render_form, show_refusal
from rules.common.intents import Redo, Undo
from rules.common.menu import pick_targets
from rules.parsing import parse
from rules.problems import Refusal

# Each form lists every combatant, so a long post has links, and a form only for the step that was chosen.
MOST_FORMS = 5


def undo_as_seen(seat: Seat, since: int | None) -> Undo:
    """Of the step that was the latest when the page was drawn, so that it is refused if another has followed."""
    seen = undo.standing(seat.encounter).filter(seq__lte=since or 0)
    return Undo(seq=seen.values_list("seq", flat=True).first() or 0)


def carry_out(request: HttpRequest, seat: Seat, do: str, seq: str, text: str) -> None:
    match do:
        case "step" | "post":
            take_step(seat, parse({"seq": seq, "post": do == "post"}, Undo), Envelope())
        case "redo":
            take_step(seat, parse({"seq": seq}, Redo), Envelope())
        case "retarget":
            aim = parse({"seq": seq, "targets": request.POST.getlist(f"{seq}.targets")}, undo.Retarget)
            write_once(seat, "", lambda log: undo.retarget(log, aim))
        case "ask":
            asked = parse({"actor": next(iter(actors_of(seat)), ""), "text": text}, undo.AskedUndo)
            with posting_drafts(request):
                write_once(seat, form_key(request.POST), lambda log: undo.request_undo(log, asked))
        case "decline":
            with open_log(seat) as log:
                undo.decline_undo_request(log)
        case _:
            raise Refusal("Choose what to undo.")


def latest_post(seat: Seat, chosen: str) -> dict[str, object]:
    """The latest post that stands, for the GM. `chosen` is the `seq` of a step whose target they want to change."""
    encounter = seat.encounter
    latest = undo.standing(encounter).first()
    if latest is None:
        return {}
    post = next(see_posts(encounter, seat.viewer, [latest.post_id]))
    seen = {step.seq: step for step in post.steps}
    steps = undo.undoable_steps(encounter, post.id).defer("packed")
    aimed = [seen[step.seq] for step in steps if step.seq in seen and undo.is_aimed(encounter, step)]
    return {
        "post": draw_post(encounter, post),
        "latest": latest,
        "several": 1 < len(steps) == sum(not step.undone for step in post.steps),
        "aimed": [(step, f"{step.seq}.", str(step.seq) == chosen) for step in aimed],
        "all_forms": len(aimed) <= MOST_FORMS,
        "targets": pick_targets("Should have gone to", seat.scene.state.present(), many=True, first=False),
        "undo_request": encounter.ledger.undo_request,
    }


def undone_post(seat: Seat) -> dict[str, object]:
    """What a redo would put back."""
    seq, steps = undo.redoable(seat.encounter)
    if not steps:
        return {}
    post = next(see_posts(seat.encounter, seat.viewer, [steps[0].post_id]))
    seqs = {step.seq for step in steps}
    lines = [line.text for step in post.steps if step.seq in seqs for line in step.lines]
    return {"redo": seq, "redo_lines": lines, "redo_prose": any(step.text for step in steps)}


def undo_steps(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat = seat_at(request.user, encounter_id)
    seat.require_member()
    form = form_for(request, UndoForm)
    if form.is_valid():
        with show_refusal(request, form):
            carry_out(request, seat, **form.cleaned_data)
            return redirect(seat.encounter)
    context: dict[str, object] = {"seat": seat, "encounter": seat.encounter}
    if seat.gm:
        context |= latest_post(seat, request.GET.get("step", "")) | undone_post(seat)
    return render_form(request, "combat/undo.html", form, context)
