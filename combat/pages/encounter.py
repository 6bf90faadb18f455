"""The encounter page: the board, your turn and the log. One address serves the page, its live parts and its form."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.safestring import SafeString
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods
from django.views.decorators.vary import vary_on_headers

from combat.access import Seat, seat_at
from combat.hosting import seat_of_member
from combat.pages.board import draw_board
from combat.pages.guards import guarded
from combat.pages.menus import read_faces, read_option
from combat.pages.posts import Leaf, Place, draw_posts, leaf_at
from combat.pages.turn import choose_actor, turn_panel
from combat.polling import poll_address
from combat.seeing.table import Table, actors_of, see_table
from combat.stepping import Envelope, Stale, take_step
from config.fragments import draw
from rules.parsing import parse
from rules.problems import Problem, Refusal
from rules.table.intents import EndTurn, Post

NEW_SINCE = '<p class="since" id="new-since">↑ New since your last turn</p>'
SHOWS = (("all", "Everything"), ("story", "Story"), ("rolls", "Rolls"), ("talk", "Talk"))


@require_http_methods(["GET", "HEAD", "POST"])
@cache_control(private=True, no_cache=True)
@vary_on_headers("HX-Request")
@guarded
def play_encounter(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat = seat_at(request.user, encounter_id)
    if request.method == "POST":
        return take_turn(request, seat)
    if "view" in request.GET:
        return draw_encounter(request, seat_of_member(seat, request.GET["view"]), watching=seat)
    return draw_encounter(request, seat)


def take_turn(request: HttpRequest, seat: Seat) -> HttpResponse:
    typed = request.POST
    try:
        intent = read_option(seat.encounter.game, typed, typed.get("step", ""))
        text = typed.get("text", "") if isinstance(intent, EndTurn | Post) else ""
        sent = {"dice": read_faces(typed.get("dice", "")), "link": typed.get("link", ""), "since": typed.get("since")}
        envelope = parse({**sent, "text": text}, Envelope)
        # The same form with other answers is another step, as after the browser's Back button.
        step = take_step(seat, intent, envelope, key=f"{typed.get('nonce')} {intent} {envelope.dice} {text}")
    except Refusal as refusal:
        if request.headers.get("HX-Request") and not isinstance(refusal, Stale):
            return render(
                request,
                "combat/encounter.html#problems",
                {"problems": refusal.problems, "encounter": seat.encounter},
                status=400,
            )
        response = draw_encounter(request, seat_at(request.user, seat.encounter.id), refusal.problems, typed)
        response.status_code = 409 if isinstance(refusal, Stale) else 400
        return response

    seat = seat_at(request.user, seat.encounter.id)
    turn_over = (
        seat.encounter.ledger.last_turns.get(step.actor) == step.seq or (not step.actor and intent.do == "start_fight")
    )
    wanted = "" if turn_over else request.GET.get("as", "")
    address = request.path + (f"?as={wanted}" if wanted.isalnum() else "")
    unposted = "" if text else typed.get("text", "")
    if not request.headers.get("HX-Request") and not unposted.strip():
        return redirect(f"{address}#turn")
    # With scripts off, a redirect would drop the prose that is still being written.
    request.GET = QueryDict(address.partition("?")[2])  # type: ignore[assignment]
    response = draw_encounter(request, seat, draft=unposted, took="prose" if text else "step")
    response["HX-Replace-Url"] = address
    return response


def draw_encounter(
    request: HttpRequest,
    seat: Seat,
    problems: list[Problem] | None = None,
    typed: QueryDict | None = None,
    draft: str = "",
    took: str = "",
    watching: Seat | None = None,
) -> HttpResponse:
    """`watching` is the GM's own seat, when `seat` is that of a player whose view they are trying."""
    encounter = seat.encounter
    table = see_table(encounter, seat.scene, seat.viewer)
    place = Place.asked_for(request.GET)
    leaf = leaf_at(encounter, seat.viewer, place)
    actor = choose_actor(seat, request.GET.get("as", ""))
    plays = bool(seat.gm or actor) and not encounter.archived
    due = plays and bool(encounter.ledger.waiting_for(seat.viewer))
    context = {
        "encounter": encounter,
        "seat": seat,
        "watching": watching,
        "poll": poll_address(watching or seat),
        "due": due,
        "heading": draw_heading(seat, table, due),
        "board": draw_board(encounter, table),
        "turn": turn_panel(seat, table.board, actor, typed) if plays else None,
        "problems": problems,
        "typed": typed,
        "took": took,
        "draft": typed.get("text", "") if typed else draft,
        **log_panel(seat, table, place, leaf, actor),
    }
    return render(
        request, "combat/encounter.html#live" if request.headers.get("HX-Request") else "combat/encounter.html", context
    )


def draw_heading(seat: Seat, table: Table, due: bool) -> SafeString:
    encounter, board = seat.encounter, table.board
    fights = encounter.game.fights
    return draw(
        "combat/heading.html",
        id=encounter.id,
        title=encounter.title,
        ruleset=encounter.ruleset,
        game=encounter.game.name,
        archived=encounter.archived,
        phase=f"Round {board.round}" if board.round else "Downtime" if fights.has_turns else "",
        waiting=tuple(place.name for place in board.waiting_on)
        or ((f"the {fights.gm_title}",) if board.round or encounter.ledger.gm_wanted else ()),
        objectives=board.objectives,
        member=seat.member,
        gm=seat.gm,
        due=due,
        rehearses=seat.gm and fights.has_turns,
        unseated=seat.member and not (seat.gm or encounter.archived or actors_of(seat)),
        empty=not board.places,
    )


def log_panel(seat: Seat, table: Table, place: Place, leaf: Leaf, actor: str) -> dict[str, Any]:
    encounter = seat.encounter
    drawn = draw_posts(encounter, seat.viewer, leaf.rows)
    last_turn = max((encounter.ledger.last_turns.get(id, 0) for id in seat.viewer.controls), default=0)
    posts = [drawn[row.id] for row in leaf.rows]
    fresh = sum(row.seq > last_turn for row in leaf.rows)
    if last_turn and 0 < fresh < len(posts):
        posts.insert(fresh, NEW_SINCE)
    # The turn in hand, or the one just ended, stands in the turn panel too: on a phone the log is far below it.
    own = next((row for row in leaf.rows if actor and actor in row.actors and not row.talk), None)
    in_hand = own and (own.id in encounter.ledger.open_posts.get(actor, {}).values() or own is leaf.rows[0])
    cast = tuple((each.id, each.name) for each in table.board.places)
    return {
        "posts": SafeString("".join(posts)),
        "own_post": SafeString(drawn[own.id].replace(' id="p-', ' id="own-', 1)) if own and in_hand else "",
        "filters": draw("combat/filters.html", shows=SHOWS, show=place.show, who=place.who, cast=cast),
        "leaf": leaf,
        "place": place,
    }
