"""From an interaction to its answer."""

from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.http import Http404
from msgspec.structs import replace

from combat.access import Seat
from combat.discord import components as ui
from combat.discord.bot import commands, gm_tools, option_form, turn_menu
from combat.discord.bot.board import draw_board
from combat.discord.bot.screens import Screen, find_screen
from combat.discord.bot.steps import OUT_OF_DATE
from combat.discord.bot.visit import Visit, fresh_screen
from combat.discord.components import Json
from combat.discord.interactions import COMMAND, DIALOG, DiscordUser, Interaction
from combat.discord.logins import link_for, login_of
from core.limits import Limits
from core.markup.escape import MARKDOWN, bold
from core.site import current_site
from rules.parsing import parse
from rules.problems import Forbidden, Refusal

NO_ENCOUNTER = (
    "You are not a member of that encounter, or it is gone. If you have been invited, join it on the site. "
    "If not, ask its GM for the invite link."
)

VIEWS: dict[str, Callable[[Visit, Seat, Screen], Json]] = {
    turn_menu.MENU: turn_menu.draw_menu,
    turn_menu.CHECKS: turn_menu.draw_menu,
    option_form.FORM: option_form.draw_form,
    "actors": turn_menu.draw_actors,
    "board": draw_board,
    "batch": gm_tools.draw_batch,
    "nudges": gm_tools.draw_nudges,
    "undos": gm_tools.draw_undos,
}


def open_view(visit: Visit, seat: Seat, screen: Screen, view: str) -> Json:
    if view not in VIEWS:
        raise Refusal(OUT_OF_DATE)
    return VIEWS[view](visit, seat, fresh_screen(view, seat, screen.actor))


def turn_page(visit: Visit, seat: Seat, screen: Screen, page: str) -> Json:
    return VIEWS[screen.view](visit, seat, replace(screen, page=parse(page, int)))


# By the first word of a control's id. Each is given the rest of it.
ACTIONS: dict[str, Callable[[Visit, Seat, Screen, str], Json]] = {
    "view": open_view,
    "previous": turn_page,
    "next": turn_page,
    "menu": turn_menu.back_to_menu,
    "actor": turn_menu.pick_actor,
    "option": option_form.open_option,
    "pick": option_form.pick,
    "keep": option_form.keep_answer,
    "change": option_form.change,
    "confirm": option_form.confirm,
    "typed": option_form.read_dialog,
    "batch": gm_tools.accept_batch,
    "batch-prose": gm_tools.ask_for_batch_prose,
    "nudge": gm_tools.send_nudge,
    "undo-step": gm_tools.take_back,
    "undo-post": partial(gm_tools.take_back, post=True),
}


def answer(interaction: Interaction, sender: DiscordUser) -> Json:
    if (login := login_of(sender.id)) is None:
        return offer_link(sender)
    visit = Visit(interaction, login)
    if not visit.user.is_active:
        visit.say("Your account is suspended, or is still waiting for a moderator.")
        return visit.tell()
    if interaction.type == DIALOG:
        visit.read_prose(interaction.data.custom_id.split(":", 2)[-1])
    try:
        if settings.RATE_LIMITS and (wait := Limits.tally.seconds_to_wait(visit.user.pk)):
            raise Refusal(f"That was too many presses for one minute. Try again in {wait} seconds.")
        return commands.run_command(visit) if interaction.type == COMMAND else answer_press(visit)
    except (Refusal, Forbidden, Http404) as error:
        outside = isinstance(error, Http404)
        visit.say(NO_ENCOUNTER if outside else str(error))
        visit.keep_prose()
        return visit.tell(ui.link_button("Open the site", "/")) if outside else visit.tell()


def offer_link(sender: DiscordUser) -> Json:
    site = bold(current_site().name, MARKDOWN)
    lines = [
        f"{site} does not know you yet. Connect your Discord to your account there, or make one, and then try again.",
        "The link is yours alone, so do not pass it on. It works for half an hour.",
    ]
    return ui.reply(ui.message(lines, [[ui.link_button("Connect my Discord", link_for(sender))]]))


def answer_press(visit: Visit) -> Json:
    screen_id, action, argument, *_ = *visit.interaction.data.custom_id.split(":", 2), "", ""
    if screen_id == ui.ANYONES_TURN:
        return turn_menu.open_menu(visit, visit.seat(action))
    screen = find_screen(visit.login, screen_id)
    visit.replaces, visit.draft_version = visit.interaction.message is not None, screen.draft
    if not screen.encounter:
        if action == "encounter":
            return commands.run_in(visit, screen, visit.picked)
        return commands.draw_encounters(visit, replace(screen, page=parse(argument, int)))
    seat = visit.seat(screen.encounter)
    try:
        if action not in ACTIONS:
            raise Refusal(OUT_OF_DATE)
        return ACTIONS[action](visit, seat, screen, argument)
    except Refusal as refusal:
        # The services speak of a page.
        visit.say(str(refusal).replace("our page", "our menu"))
        visit.keep_prose()
        return turn_menu.back_to_menu(visit, visit.seat(screen.encounter), screen)
