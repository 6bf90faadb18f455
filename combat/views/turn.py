"""The turn panel: whose menu it shows, and its HTML."""

from typing import NamedTuple

from django.http import QueryDict
from django.utils.safestring import SafeString

from combat.access import Seat
from combat.idempotency import nonce
from combat.services.steps import may_enter_dice
from combat.templatetags.editor import editor_tools
from combat.views.board import draw_face
from combat.views.latest import Latest
from combat.views.menu_groups import draw_menu
from combat.views.newer_revision import draw_offer
from combat.views.options import draw_options, health_on, with_own_box
from combat.visibility.board import SeenBoard, actors_of, see_options, seen_seq
from combat.visibility.news import news_for
from core.fragments import draw, render_fragment
from rules.common.board import Board, Place
from rules.common.menu import END
from rules.common.options import is_decided, spell_settings

THE_GM = "gm"
TABS = 3


class TurnPanel(NamedTuple):
    tabs: str
    latest: Latest
    # What is offered once a turn is over. It stands aside, under the menu, when the next is due.
    after_turn: str
    newer_revision: str
    is_due: bool
    title: str
    news: str
    menu: str
    tools: str
    closing: str
    links: str
    enters_dice: bool
    # Whether the GM is entering a turn that is a player's to take.
    by_proxy: bool
    dice: str
    link: str
    since: int
    nonce: str


def choose_actor(seat: Seat, wanted: str) -> str:
    """The one asked for, else the one most in need of this person. Empty for the GM's own menu."""
    actors = actors_of(seat)
    if wanted in actors:
        return wanted
    ledger, state = seat.encounter.ledger, seat.scene.state
    if seat.gm and (wanted == THE_GM or ledger.gm_wanted):
        return ""
    due = [wait.id for wait in ledger.waiting_for(seat.viewer)]
    if acting := next((id for id in due if state.combatants[id].acting), ""):
        return acting
    if seat.gm:
        return due[0] if due and not is_decided(state) else ""
    return next(iter(due or actors), "")


def draw_tabs(seat: Seat, board: Board, actor: str) -> SafeString:
    """The few who are wanted now as tabs, and anyone else this person runs behind one more."""
    runs = set(actors_of(seat))
    mine = [(place.id, place.name, place.waited_on) for place in board.places if place.id in runs]
    if len(mine) < (1 if seat.gm else 2):
        return SafeString("")
    due = [wait.id for wait in seat.encounter.ledger.waiting_for(seat.viewer)]
    near = list(dict.fromkeys(filter(None, [actor, *due, *sorted(seat.viewer.controls)])))[:TABS]
    return draw(
        "combat/live/tabs.jinja",
        actor=actor,
        gm=seat.encounter.game.fights.gm_title if seat.gm else "",
        # The actor's own comes first, since a phone has room for little more.
        near=tuple(sorted((tab for tab in mine if tab[0] in near), key=lambda tab: tab[0] != actor)),
        far=tuple(tab for tab in mine if tab[0] not in near),
    )


def draw_title(seat: Seat, seen: SeenBoard, place: Place | None, by_proxy: bool) -> SafeString:
    encounter, ledger, board = seat.encounter, seat.encounter.ledger, seen.board
    fights = encounter.game.fights
    mine = {wait.id for wait in ledger.waiting_for(seat.viewer)}
    decided = is_decided(seat.scene.state)
    theirs = () if place or decided else tuple((each.id, each.name) for each in board.waiting_on if each.id not in mine)
    return draw(
        "combat/live/turn_title.jinja",
        encounter_id=encounter.id,
        gm_title=fights.gm_title,
        place=place,
        face=draw_face(place.name, seen.portraits.get(place.id, "")) if place else "",
        resting=bool(place and board.round and not (place.waited_on or place.down)),
        warnings=board.warnings if place and not seat.gm else (),
        by_proxy=by_proxy,
        theirs=theirs,
        has_fallen_npcs=not (place or board.fighting) and any(each.npc and each.down for each in board.places),
        batch=len(mine) if len(mine) > 1 and board.round and not by_proxy else 0,
        undo_asked_by=ledger.undo_request.by if seat.gm and ledger.undo_request else "",
        undoes=seat.gm and bool(board.places),
    )


def turn_panel(seat: Seat, seen: SeenBoard, actor: str, latest: Latest, typed: QueryDict | None) -> TurnPanel:
    """`typed` is a form that was refused."""
    encounter, board = seat.encounter, seen.board
    options = see_options(seat, actor)
    place = next((place for place in board.places if place.id == actor), None)
    by_proxy = actor in encounter.ledger.players and actor not in seat.viewer.controls
    is_over = bool(place and latest.has_posted and not (place.hidden or seat.scene.state.combatants[actor].acting))
    return TurnPanel(
        tabs=draw_tabs(seat, board, actor),
        latest=latest,
        after_turn=draw("combat/live/after_turn.jinja", encounter_id=encounter.id, actor=actor) if is_over else "",
        newer_revision=draw_offer(seat, actor),
        is_due=bool(place and place.waited_on),
        title=draw_title(seat, seen, place, by_proxy),
        news=news_for(seat, actor, place.card) if place else "",
        menu=draw_menu(options, (place and place.card.incoming) or (), encounter.ruleset, typed, health_on(board)),
        tools=editor_tools(seat.person, place.name if place else ""),
        closing=draw_options((with_own_box(each) for each in options if each.group == END), encounter.ruleset, typed),
        links=draw(
            "combat/live/turn_links.jinja",
            encounter_id=encounter.id,
            ruleset=encounter.ruleset,
            actor=actor,
            facts=place.card.facts if place else spell_settings(encounter.game.fights, board.settings),
            gm=seat.gm,
            turns=encounter.game.fights.has_turns,
            # Between fights there is nothing to plan, but a stopped plan still holds its prose.
            plans=board.fighting or any(plan.actor == actor for plan in encounter.ledger.plans),
        ),
        enters_dice=may_enter_dice(seat.gm, board.settings.dice),
        by_proxy=by_proxy,
        dice=typed.get("dice", "") if typed else "",
        link=typed.get("link", "") if typed else "",
        since=seen_seq(encounter.seq, encounter.ledger, seat.viewer),
        nonce=nonce(),
    )


def draw_talk(seat: Seat, typed: QueryDict | None) -> SafeString:
    """For a member with no character."""
    options = draw_options(map(with_own_box, see_options(seat, "")), seat.encounter.ruleset, typed)
    return render_fragment("combat/live/talk.jinja", options=options, nonce=nonce())
