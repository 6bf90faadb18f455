"""The board as text, in pages."""

from accounts.notices.discord import split
from combat.access import Seat
from combat.discord import components as ui
from combat.discord.bot.screens import Screen
from combat.discord.bot.turn_menu import joined
from combat.discord.bot.visit import Visit
from combat.discord.components import Json
from combat.forum.wording import spell_board, spell_round
from combat.visibility.board import board_now
from core.markup.escape import MARKDOWN, bold

# A message keeps some room for the mark that says it was cut.
PAGE_LENGTH = 1_950


def draw_board(visit: Visit, seat: Seat, screen: Screen) -> Json:
    board = board_now(seat).board
    heading = joined(bold(seat.encounter.title, MARKDOWN), spell_round(board))
    text = "\n".join([heading, *(spell_board(board, MARKDOWN) or ["Nobody has joined yet."])])
    lines, paging = ui.turn_to([page.split("\n") for page in split(text, PAGE_LENGTH)], screen.page)
    site = ui.link_button("Open on the site", f"{seat.encounter.get_absolute_url()}#board")
    return visit.show(screen, lines, [[*paging, ui.button("Refresh", "view:board"), site]])
