"""The encounter page: your turn, the story and the board. One address serves the page, its live parts and its form."""

from contextlib import nullcontext
from functools import partial
from typing import NamedTuple

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.middleware.csrf import get_token
from django.views.decorators.http import require_http_methods
from django_htmx.http import replace_url

from accounts.current_user import caller
from accounts.drafts.forms import keep_typed, posting_drafts
from accounts.drafts.store import see_draft
from accounts.page import draw_page
from combat.access import Seat, seat_and_draft_at, seat_at
from combat.idempotency import form_key, stored_key
from combat.models import Step
from combat.polling import poll_address
from combat.services.members import seat_of_member
from combat.services.steps import Envelope, Stale, take_step
from combat.views.board import draw_board, draw_heading, draw_links
from combat.views.latest import latest_for
from combat.views.log import Bookmark, log_panel
from combat.views.options import PROSE, prose_field, read_faces, read_option
from combat.views.shared import is_live
from combat.views.turn import choose_actor, draw_talk, turn_panel
from combat.views.undo import undo_as_seen
from combat.visibility.board import board_now
from core.fragments import draw, render_fragment
from core.site import current_site
from rules.common.intents import StartFight, Undo
from rules.common.options import is_decided
from rules.parsing import parse
from rules.problems import Refusal


class Reply(NamedTuple):
    """What the page says back to its own form."""

    took: bool = False
    # The name of the field whose words went in with the step.
    posted: str = ""
    draft: str = ""
    problems: str = ""
    refused: QueryDict | None = None


@require_http_methods(["GET", "HEAD", "POST"])
def play_encounter(request: HttpRequest, encounter_id: str) -> HttpResponse:
    if request.method == "POST":
        return take_turn(request, seat_at(request.user, encounter_id))
    return draw_encounter(request, encounter_id, request.GET, Reply(), view=request.GET.get("view"))


def take_turn(request: HttpRequest, seat: Seat) -> HttpResponse:
    typed = request.POST
    try:
        intent = read_option(seat.encounter.game, typed, typed.get("step", ""))
        field = prose_field(intent, typed.get("step", ""))
        text = typed.get(field, "") if field else ""
        sent = {"dice": read_faces(typed.get("dice", "")), "link": typed.get("link", ""), "since": typed.get("since")}
        envelope = parse({**sent, "text": text}, Envelope)
        key = form_key(typed, intent, envelope.dice, text)
        if isinstance(intent, Undo):
            intent, envelope = undo_as_seen(seat, envelope.since), Envelope()
        if "unanswered" in typed:
            step = step_sent_as(seat, key)
        else:
            with posting_drafts(request, field) if field else nullcontext():
                step = take_step(seat, intent, envelope, key)
    except Refusal as refusal:
        return refuse_turn(request, seat, refusal)

    moves_on = seat.encounter.ledger.last_turns.get(step.actor) == step.seq or isinstance(intent, StartFight)
    wanted = "" if moves_on else request.GET.get("as", "")
    query = f"as={wanted}" if wanted.isascii() and wanted.isalnum() else ""
    address = f"{request.path}?{query}".removesuffix("?")
    reply = Reply(took=True, posted=field, draft="" if field == PROSE else unposted(request))
    # With scripts off, a redirect would drop prose that is still being written.
    if not is_live(request) and not reply.draft.strip():
        return HttpResponseRedirect(f"{address}#turn")
    return replace_url(draw_encounter(request, seat.encounter.id, QueryDict(query), reply), address)


def step_sent_as(seat: Seat, key: str) -> Step:
    """A page that got no answer sends its form again, only to ask what became of it."""
    seat.require_member()
    if key and (step := seat.encounter.steps.filter(author=seat.user, key=stored_key(key)).first()):
        return step
    raise Refusal("That did not go through, and nothing was rolled or posted. What you typed is still here: try again.")


def unposted(request: HttpRequest) -> str:
    """The story for a page that is drawn whole again. A live update leaves its box alone."""
    return "" if is_live(request) else keep_typed(request, PROSE)


def refuse_turn(request: HttpRequest, seat: Seat, refusal: Refusal) -> HttpResponse:
    """Unlike other forms, a stale page is answered with 409 and drawn afresh, and a live one gets only the reasons."""
    problems = render_fragment("combat/live/problems.jinja", problems=refusal.problems, ruleset=seat.encounter.ruleset)
    if is_live(request) and not isinstance(refusal, Stale):
        return HttpResponse(render_fragment("combat/live/refusal.jinja", problems=problems), status=400)
    reply = Reply(draft=unposted(request), problems=problems, refused=request.POST)
    response = draw_encounter(request, seat.encounter.id, request.GET, reply)
    response.status_code = 409 if isinstance(refusal, Stale) else 400
    return response


def draw_encounter(
    request: HttpRequest, encounter_id: str, query: QueryDict, reply: Reply, view: str | None = None
) -> HttpResponse:
    """`view` names someone whose view the GM is trying, or is empty for a spectator's."""
    seat, draft = seat_and_draft_at(request.user, encounter_id)
    watcher, seat = (None, seat) if view is None else (seat, seat_of_member(seat, view))
    encounter, site, whole = seat.encounter, current_site(), not is_live(request)
    seen = board_now(seat)
    actor = choose_actor(seat, query.get("as", ""))
    plays = bool(seat.gm or actor) and not encounter.archived
    due = plays and bool(encounter.ledger.waiting_for(seat.viewer))
    decided = plays and seat.gm and is_decided(seat.scene.state)
    title = f"● Your turn · {encounter.title}" if due or decided else encounter.title
    talks = seat.member and not (plays or encounter.archived)
    log = log_panel(seat, seen.board, Bookmark.asked_for(query), reads=bool(seat.user and not watcher))
    if whole:
        head = draw("combat/encounter_head.html")
        render = partial(draw_page, "combat/encounter.jinja", site, request.user, get_messages(request), head=head)
    else:
        render = partial(render_fragment, "combat/live/update.jinja", site=site)
    html = render(
        title=title,
        role="plays" if plays else "talks" if talks else "",
        heading=draw_heading(seat, seen.board, actor, decided),
        board=draw_board(encounter, seen, editable=seat.gm and plays),
        links=draw_links(seat),
        jumps=draw("combat/live/jumps.jinja", plays=plays, due=due or decided, unread=log.unread.label),
        turn=turn_panel(seat, seen, actor, latest_for(seat, log, actor), reply.refused) if plays else None,
        talk=draw_talk(seat, reply.refused) if talks else "",
        log=log,
        encounter_id=encounter.id,
        reply=reply,
        poll=poll_address(watcher or seat),
        watching=watcher and (seat.user.username if seat.user else "a spectator"),
        notes_of=encounter.id if seat.gm else "",
        draft=draft,
        # An undo puts a whisper back in its draft. A page that is drawn whole reads that by itself.
        whisper=see_draft(caller(request), f"{draft.key}#whisper") if plays and not whole else None,
        csrf_token=get_token(request) if (whole and (plays or talks)) or log.unread.to_read else "",
    )
    return HttpResponse(html, headers={"Cache-Control": "private, no-cache", "Vary": "HX-Request"})
