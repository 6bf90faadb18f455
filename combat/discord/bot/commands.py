"""The slash commands: how Discord lists each, and what it does."""

from collections.abc import Callable
from typing import NamedTuple

from django.urls import reverse
from msgspec.structs import replace

from combat.access import Seat
from combat.discord import components as ui
from combat.discord.binding import Place, ask_to_bind
from combat.discord.bot import encounters, gm_tools
from combat.discord.bot.board import draw_board
from combat.discord.bot.option_form import begin, draft_key_for, go_on, send
from combat.discord.bot.screens import Screen
from combat.discord.bot.steps import DONE_ALREADY, is_done, key_for, take
from combat.discord.bot.turn_menu import CHECKS, MENU, draw_menu, joined, open_menu
from combat.discord.bot.visit import Visit, fresh_screen
from combat.discord.components import Json
from combat.discord.interactions import THREADS
from combat.discord.lengths import within
from combat.forum.free_rolls import AskedRoll, roll_freely, see_roll
from combat.services.steps import Stale
from combat.views.options import aside_of
from combat.views.turn import choose_actor
from combat.visibility.board import actors_of, see_options
from combat.visibility.encounter_list import listings_for
from core.markup.escape import MARKDOWN
from rules.common.intents import FreeRoll, Post
from rules.parsing import parse
from rules.problems import Refusal

TEXT, FLAG = 3, 5
# It leaves room for the link to the roll.
ROLL_LENGTH = 1_700


class Command(NamedTuple):
    description: str
    find: encounters.Finder
    # It is given a new screen, which holds the text that was typed and whose nonce a repeat would share.
    run: Callable[[Visit, Seat, Screen], Json]
    arguments: tuple[Json, ...] = ()


def argument(name: str, description: str, kind: int = TEXT, required: bool = False) -> Json:
    return {"type": kind, "name": name, "description": description, "required": required}


def own_actor(seat: Seat) -> str:
    """Their own character comes before one that they stand in for. A GM with neither speaks as nobody."""
    played = [id for id in (choose_actor(seat, ""), *actors_of(seat)) if id in seat.viewer.controls]
    return min(played, key=lambda id: seat.encounter.ledger.players.get(id) != seat.person.pk, default="")


def open_turn(visit: Visit, seat: Seat, screen: Screen) -> Json:
    return open_menu(visit, seat)


def write_post(visit: Visit, seat: Seat, screen: Screen) -> Json:
    seat.require_member()
    screen = replace(screen, actor=own_actor(seat))
    posts = [each for each in see_options(seat, screen.actor) if isinstance(each.intent, Post) and not each.intent.turn]
    # Someone with no character can only talk.
    option = min(posts, key=lambda each: bool(aside_of(each.intent)))
    if not screen.text.strip():
        return go_on(visit, seat, begin(screen, option), option)
    visit.prose, visit.draft_key = screen.text, draft_key_for(seat, option.intent)
    return send(visit, seat, begin(replace(screen, text=""), option))


def make_check(visit: Visit, seat: Seat, screen: Screen) -> Json:
    """The one that the GM has asked for is rolled at once. Any other is chosen from a menu."""
    seat.require_member()
    if is_done(seat, key := key_for(screen, "check")):
        raise Stale(DONE_ALREADY)
    actor = choose_actor(seat, "")
    checks = [each for each in see_options(seat, actor) if each.check and not each.reason]
    asked = [each for each in checks if each.weight == "main" and actor]
    if len(asked) == 1:
        return go_on(visit, seat, begin(replace(screen, actor=actor), asked[0]), asked[0], key)
    actor = actor if asked else own_actor(seat)
    if any(each.check and not each.reason for each in see_options(seat, actor)):
        return draw_menu(visit, seat, fresh_screen(CHECKS, seat, actor))
    visit.say("You have no check to roll now. For other dice, use /roll.")
    return open_menu(visit, seat)


def bind_channel(visit: Visit, seat: Seat, screen: Screen) -> Json:
    interaction = visit.interaction
    here, parent = interaction.channel_id, interaction.channel.parent_id
    if not (interaction.guild_id and here):
        raise Refusal("Use /bind in the server's channel or thread where the posts should appear.")
    place = Place(parent, here) if parent and interaction.channel.type in THREADS else Place(here, "")
    ask_to_bind(seat, place, interaction.application_id)
    visit.say(
        f"The posts of {seat.encounter.title} will appear here, as a spectator would see them, and everyone in this "
        "channel can read them. If no first message comes in a minute, your notices on the site say why."
    )
    return visit.tell(ui.link_button("See or stop it", reverse("encounter_webhook", args=[seat.encounter.id])))


COMMANDS = {
    "turn": Command("Take your turn, from a menu that only you see", encounters.waiting_on_me, open_turn),
    "board": Command(
        "See how everyone stands",
        encounters.any_of_mine,
        lambda visit, seat, screen: draw_board(visit, seat, replace(screen, view="board")),
    ),
    "post": Command(
        "Write a post as your character",
        encounters.any_of_mine,
        write_post,
        (argument("text", "What you write. Leave it out for a larger box."),),
    ),
    "check": Command("Roll the check that the GM has asked for", encounters.waiting_on_me, make_check),
    "batch": Command(
        "For a GM: see the suggested turns, and accept them",
        encounters.waiting_on_me,
        lambda visit, seat, screen: gm_tools.draw_batch(visit, seat, replace(screen, view="batch")),
    ),
    "nudge": Command(
        "For a GM: remind a player of their turn",
        encounters.run_by_me,
        lambda visit, seat, screen: gm_tools.draw_nudges(visit, seat, replace(screen, view="nudges")),
    ),
    "undo": Command("For a GM: take back the latest step", encounters.run_by_me, gm_tools.draw_undos),
    "bind": Command(
        "For a GM: show an encounter's posts in this channel",
        encounters.named_and_run_by_me,
        bind_channel,
        (argument("encounter", "Its title or its link, if you run several"),),
    ),
}
ROLL = {
    "name": "roll",
    "description": "Roll dice, with a record that anyone can check",
    "options": [
        argument("dice", "Such as d20 + 6 or 2d8kh1", required=True),
        argument("for", "What the roll is for"),
        argument("secret", "Keep it from the channel", FLAG),
    ],
}


def definitions() -> list[Json]:
    """As Discord registers them."""
    listed = [
        {"name": name, "description": each.description, "options": list(each.arguments)}
        for name, each in COMMANDS.items()
    ]
    return [*listed, ROLL]


def run_command(visit: Visit) -> Json:
    data = visit.interaction.data
    if data.name == ROLL["name"]:
        return roll_dice(visit)
    if (command := COMMANDS.get(data.name)) is None:
        raise Refusal("This site has no such command. Ask a moderator to register its commands again.")
    text = data.text_of(command.arguments[0]["name"]) if command.arguments else ""
    screen = Screen("encounters", nonce=visit.interaction.id, command=data.name, text=text)
    found = command.find(visit, text)
    return run_in(visit, screen, found[0]) if len(found) == 1 else draw_encounters(visit, screen)


def run_in(visit: Visit, screen: Screen, encounter_id: str) -> Json:
    seat = visit.seat(encounter_id)
    if seat.member and seat.encounter.ledger.continued and screen.command != "bind":
        visit.say(f"{seat.encounter.title} goes on in a new thread. A GM can type /bind to bring that one here.")
    started = replace(fresh_screen(MENU, seat), nonce=screen.nonce, text=screen.text)
    return COMMANDS[screen.command].run(visit, seat, started)


def draw_encounters(visit: Visit, screen: Screen) -> Json:
    found = COMMANDS[screen.command].find(visit, screen.text)
    listed = [
        ui.entry(each.title, each.id, joined("Your turn" * bool(each.yours), each.game))
        for each in listings_for(visit.user)
        if each.id in found
    ]
    if not listed:
        visit.say(f"You have no encounter for /{screen.command}. Open one on the site, or ask a GM for an invite link.")
        return visit.tell(ui.link_button("Open the site", "/"))
    entries, paging = ui.turn_to(ui.in_groups(listed, ui.MENU_ENTRIES), screen.page)
    return visit.show(screen, ["Which encounter?"], [ui.menu("Choose one", "encounter", entries), paging])


def roll_dice(visit: Visit) -> Json:
    """In an encounter's channel, its players' rolls go into its log. Any other is a free roll."""
    data, key = visit.interaction.data, f"discord {visit.interaction.id}"
    asked = parse({"notation": data.text_of("dice"), "label": data.text_of("for")}, AskedRoll)
    if seat := seat_to_roll_in(visit):
        screen = fresh_screen(MENU, seat, own_actor(seat))
        roll = FreeRoll(
            actor=screen.actor or None, notation=asked.notation, label=asked.label, secret=data.is_set("secret")
        )
        return take(visit, seat, screen, roll, key)
    *said, link = see_roll(roll_freely(visit.user, asked, key), MARKDOWN).block.splitlines()
    return ui.reply(ui.message([*within(map(str.strip, said), ROLL_LENGTH), link]), private=data.is_set("secret"))


def seat_to_roll_in(visit: Visit) -> Seat | None:
    mine = visit.user.memberships.filter(encounter__in=encounters.bound_here(visit)).order_by("-encounter__time")
    seats = (visit.seat(id) for id in mine.values_list("encounter", flat=True))
    return next((seat for seat in seats if seat.gm or own_actor(seat)), None)
