"""The private menu of a turn: the engine's options, as buttons while there is room and then as a paged list."""

import zlib
from collections import Counter
from collections.abc import Iterator

from combat.access import Seat
from combat.automation.squads import due_from
from combat.discord import components as ui
from combat.discord.bot.screens import Screen
from combat.discord.bot.visit import Visit, fresh_screen
from combat.discord.components import Json, Row
from combat.forum.wording import inline, spell_place, spell_round, spell_status
from combat.ledger import Wait
from combat.models import ARCHIVED
from combat.views.options import key_of
from combat.views.turn import THE_GM, choose_actor
from combat.visibility.board import actors_of, board_now, see_options
from core.markup.escape import MARKDOWN, bold
from rules.common.lines import spell_names
from rules.common.menu import END, Option
from rules.fields import Field
from rules.problems import Refusal

# The two views of a menu: all of it, and only its checks.
MENU, CHECKS = "menu", "checks"
# Before an option's mark in the list: open its questions, even if it could be taken at once.
UNFOLD = "+"
CLOSING_BUTTONS = 2
MOST_INCOMING = 6


def mark_of(option: Option) -> str:
    """It stays the same for as long as the option, and what it asks, do."""
    return f"{key_of(option)}-{zlib.crc32(' '.join(field.name for field in option.fields).encode()):x}"


def joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def open_menu(visit: Visit, seat: Seat, wanted: str = "", view: str = MENU) -> Json:
    if seat.encounter.archived:
        raise Refusal(ARCHIVED)
    seat.require_member()
    return draw_menu(visit, seat, fresh_screen(view, seat, choose_actor(seat, wanted)))


def back_to_menu(visit: Visit, seat: Seat, screen: Screen, _: str = "") -> Json:
    return open_menu(visit, seat, screen.actor or THE_GM)


def draw_menu(visit: Visit, seat: Seat, screen: Screen) -> Json:
    options = [option for option in see_options(seat, screen.actor) if option.check or screen.view != CHECKS]
    offered = list({mark_of(option): option for option in options if not option.reason}.values())
    closing = [option for option in offered if option.group == END][:CLOSING_BUTTONS]
    tools = tool_buttons(seat)
    ranked = by_likelihood([option for option in offered if option not in closing])
    shown = set([option for option in ranked if suits_a_button(option)][: ui.ROW_BUTTONS * (2 if tools else 3)])
    listed = [option_entry(option) for option in ranked if option not in shown]
    listed += [unfolding_entry(option) for option in offered if any(is_folded(field) for field in option.fields)]
    entries, paging = ui.turn_to(ui.in_groups(listed, ui.MENU_ENTRIES), screen.page)
    refresh = ui.button("Refresh" if screen.view == MENU else "Whole menu", "menu")
    site = ui.link_button("Open on the site", f"{seat.encounter.get_absolute_url()}?as={screen.actor or THE_GM}#turn")
    rows = [
        *ui.in_groups([option_button(option) for option in offered if option in shown], ui.ROW_BUTTONS),
        ui.menu("More things to do", "option", entries),
        [*map(option_button, closing), *paging[1:], refresh, site],
        tools,
    ]
    return visit.show(screen, [*status_lines(seat, screen.actor), *closed_lines(options)], rows)


def is_folded(field: Field) -> bool:
    """Whether it keeps its value unless someone asks to change it."""
    return field.extra or field.kind == "flag"


def by_likelihood(options: list[Option]) -> list[Option]:
    """The groups take turns, so that a crowd in one does not push the others out of sight."""
    seen: Counter[str] = Counter()
    ranks = []
    for option in options:
        seen[option.group] += 1
        ranks.append((option.weight != "main", option.weight == "rare", seen[option.group]))
    return [option for _, option in sorted(zip(ranks, options, strict=True), key=lambda pair: pair[0])]


def suits_a_button(option: Option) -> bool:
    return option.weight != "rare" and option.group != END and len(option.label) < ui.BUTTON_LENGTH


def option_button(option: Option) -> Json:
    label = joined(option.label, option.odds or option.tag, option.detail if option.answers else "")
    return ui.button(label, f"option:{mark_of(option)}", ui.PRIMARY if option.weight == "main" else ui.PLAIN)


def option_entry(option: Option) -> Json:
    return ui.entry(option.label, mark_of(option), joined(option.odds, option.tag, option.detail))


def unfolding_entry(option: Option) -> Json:
    asks = joined(*(field.label for field in option.fields if is_folded(field)))
    return ui.entry(f"More choices for {option.label}", UNFOLD + mark_of(option), asks)


def tool_buttons(seat: Seat) -> Row:
    due = due_from(seat)
    tools = [
        (len(actors_of(seat)) > 1 or (seat.gm and actors_of(seat)), "Play someone else", "actors"),
        (len(due) > 1 or (seat.gm and due), f"Suggested turns ({len(due)})", "batch"),
        (seat.gm and held_up_by(seat), "Nudge", "nudges"),
        (seat.gm, "Undo", "undos"),
    ]
    return [ui.button(label, f"view:{view}") for offered, label, view in tools if offered]


def held_up_by(seat: Seat) -> list[Wait]:
    """The turns that are not this person's to take. It counts the hidden, so it is for the GM's eyes."""
    ledger = seat.encounter.ledger
    mine = ledger.waiting_for(seat.viewer)
    return [wait for wait in ledger.waiting if wait not in mine]


def status_lines(seat: Seat, actor: str) -> Iterator[str]:
    encounter, board = seat.encounter, board_now(seat).board
    place = next((place for place in board.places if place.id == actor), None)
    waiting = spell_names([each.name for each in board.waiting_on])
    whose = "Your turn" if place and place.waited_on else waiting and f"Waiting on {waiting}"
    yield joined(bold(encounter.title, MARKDOWN), spell_round(board), inline(whose, MARKDOWN))
    if seat.gm and (asked := encounter.ledger.undo_request):
        yield inline(f"{asked.by} asks for an undo.", MARKDOWN)
    if place is None:
        yield f"The {encounter.game.fights.gm_title}'s menu." if seat.gm else "You have no character here yet."
        return
    yield spell_place(place, MARKDOWN) + " (hidden from the players)" * place.hidden
    incoming = place.card.incoming or ()
    yield from (inline(f"Incoming: {each.text}", MARKDOWN) for each in incoming[:MOST_INCOMING])
    if more := len(incoming[MOST_INCOMING:]):
        yield f"And {more} more."


def closed_lines(options: list[Option]) -> list[str]:
    """What is greyed on the site, with each reason said once."""
    by_reason: dict[str, dict[str, None]] = {}
    for option in options:
        by_reason.setdefault(option.reason, {})[option.label] = None
    return [
        "-# " + inline(f"{spell_names(list(labels))}: {reason}", MARKDOWN)
        for reason, labels in by_reason.items()
        if reason
    ]


def draw_actors(visit: Visit, seat: Seat, screen: Screen) -> Json:
    """Those who are waited on come first."""
    runs = set(actors_of(seat))
    places = sorted(
        (each for each in board_now(seat).board.places if each.id in runs), key=lambda one: not one.waited_on
    )
    listed = [ui.entry(f"The {seat.encounter.game.fights.gm_title}'s menu", THE_GM)] if seat.gm else []
    listed += [ui.entry(one.name, one.id, joined("Their turn" * one.waited_on, spell_status(one))) for one in places]
    entries, paging = ui.turn_to(ui.in_groups(listed, ui.MENU_ENTRIES), screen.page)
    rows = [ui.menu("Play as", "actor", entries), [*paging, ui.button("Back", "menu")]]
    return visit.show(screen, ["Whom do you want to play?"], rows)


def pick_actor(visit: Visit, seat: Seat, screen: Screen, _: str) -> Json:
    return open_menu(visit, seat, visit.picked)
