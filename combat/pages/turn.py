"""The turn panel: whose menu it shows, and its HTML."""

from typing import NamedTuple

from django.http import QueryDict
from django.utils.safestring import SafeString

from combat.access import Seat
from combat.pages.menus import draw_options, in_groups
from combat.seeing.news import news_for
from combat.seeing.table import actors_of, see_options, seen_seq
from combat.stepping import may_enter_dice
from combat.templatetags.board import nonce
from config.fragments import draw
from rules.table.board import Board, Incoming, Place
from rules.table.menu import END, Option
from rules.table.options import ASIDES

THE_GM = "gm"
TABS = 6
# A group with more options than this starts folded.
LONG_LIST = 8


class TurnPanel(NamedTuple):
    tabs: str
    title: str
    news: str
    menu: str
    closing: str
    links: str
    enters_dice: bool
    dice: str
    link: str
    since: int
    nonce: str


def choose_actor(seat: Seat, wanted: str) -> str:
    """The one asked for, else the one most in need of this person. Empty for the GM's own menu."""
    actors = actors_of(seat)
    if wanted in actors:
        return wanted
    ledger = seat.encounter.ledger
    if seat.gm and (wanted == THE_GM or ledger.gm_wanted):
        return ""
    cast = seat.scene.state.combatants
    if due := sorted((wait.id for wait in ledger.waiting_for(seat.viewer)), key=lambda id: not cast[id].acting):
        return due[0]
    return "" if seat.gm else next(iter(actors), "")


def draw_tabs(seat: Seat, board: Board, actor: str) -> SafeString:
    """The few who are wanted now as tabs, and anyone else this person runs behind one more."""
    runs = set(actors_of(seat))
    mine = [(place.id, place.name, place.waited_on) for place in board.places if place.id in runs]
    if not seat.gm and len(mine) < 2:
        return SafeString("")
    due = [wait.id for wait in seat.encounter.ledger.waiting_for(seat.viewer)]
    near = {actor, *due[:TABS], *sorted(seat.viewer.controls)[:TABS]}
    return draw(
        "combat/live/tabs.jinja",
        actor=actor,
        gm=seat.encounter.game.fights.gm_title if seat.gm else "",
        near=tuple(tab for tab in mine if tab[0] in near),
        far=tuple(tab for tab in mine if tab[0] not in near),
    )


def draw_menu(
    options: list[Option], incoming: tuple[Incoming, ...], ruleset: str, typed: QueryDict | None
) -> SafeString:
    """What is incoming, each with its answers beside it; then the rest, by group."""
    threats = {each.id for each in incoming}
    boxes = [
        (f"in-{each.id}", "threat", each.text, [option for option in options if option.answers == each.id])
        for each in incoming
    ]
    rest = (option for option in options if option.group != END and option.answers not in threats)
    boxes += [(f"g-{title.encode().hex()}", "group", title, group) for title, group in in_groups(rest)]
    return SafeString(
        "".join(
            draw(
                "combat/live/box.jinja",
                id=id,
                kind=kind,
                title=title,
                folded=kind == "group" and not typed and (title == ASIDES or len(group) > LONG_LIST),
                options=draw_options(group, ruleset, typed),
            )
            for id, kind, title, group in boxes
        )
    )


def draw_title(seat: Seat, board: Board, place: Place | None) -> SafeString:
    encounter, ledger = seat.encounter, seat.encounter.ledger
    due = len(ledger.waiting_for(seat.viewer))
    title = f"The {encounter.game.fights.gm_title}'s table"
    if place:
        title = f"{place.name}'s turn" if place.waited_on else place.name
    return draw(
        "combat/live/turn_title.jinja",
        encounter_id=encounter.id,
        title=title,
        facts=place.card.facts if place else (),
        look=place.card.look if place else "",
        batch=due if due > 1 and board.round else 0,
        wish=ledger.undo_wish.by if seat.gm and ledger.undo_wish else "",
    )


def turn_panel(seat: Seat, board: Board, actor: str, typed: QueryDict | None) -> TurnPanel:
    """`typed` is a form that was refused."""
    encounter = seat.encounter
    options = see_options(seat, actor)
    place = next((place for place in board.places if place.id == actor), None)
    turns = encounter.game.fights.has_turns
    return TurnPanel(
        tabs=draw_tabs(seat, board, actor),
        title=draw_title(seat, board, place),
        news=news_for(seat, actor, place.card) if place else "",
        menu=draw_menu(options, (place and place.card.incoming) or (), encounter.ruleset, typed),
        closing=draw_options((option for option in options if option.group == END), encounter.ruleset, typed),
        links=draw("combat/live/turn_links.jinja", encounter_id=encounter.id, actor=actor, gm=seat.gm, turns=turns),
        enters_dice=may_enter_dice(seat.gm, board.settings.dice),
        dice=typed.get("dice", "") if typed else "",
        link=typed.get("link", "") if typed else "",
        since=seen_seq(encounter.seq, encounter.ledger, seat.viewer),
        nonce=nonce(),
    )
