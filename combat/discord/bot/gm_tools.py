"""Accepting the suggested batch, nudging and undoing."""

from django.db.models import Q
from django.urls import reverse
from msgspec.structs import replace

from combat.access import Seat
from combat.automation.batches import Move, Turns, play_batch
from combat.automation.moves import word_move
from combat.automation.notices.nudges import nudge
from combat.automation.squads import due_from, squads_of
from combat.discord import components as ui
from combat.discord.bot.screens import Screen, Squad
from combat.discord.bot.steps import DONE_ALREADY, is_done, key_for, refuse_if_any_since, tell_of
from combat.discord.bot.turn_menu import back_to_menu, held_up_by, open_menu
from combat.discord.bot.visit import Visit
from combat.discord.components import Json
from combat.forum.wording import inline, spell_step
from combat.services import undo
from combat.services.steps import Envelope, Stale, prose_of, take_step
from combat.visibility.log import see_step
from combat.workload import Workload
from core.markup.escape import MARKDOWN, bold
from rules import engine
from rules.common.intents import Intent, Undo
from rules.common.lines import spell_list, spell_names
from rules.parsing import parse
from rules.problems import Refusal
from rules.storage import plain

# Discord waits 3 seconds, so a batch gets this share of the time that one on the site has.
SHARE = 0.15
MOST_SQUADS = 6
MOST_TURNS = 20


def draw_batch(visit: Visit, seat: Seat, screen: Screen) -> Json:
    """What is accepted is what is shown here, and not what would be suggested by then."""
    if not (due := due_from(seat)):
        raise Refusal("No turn in this fight is waiting on you.")
    workload, room, squads, lines = Workload(), MOST_TURNS, [], []
    for squad in squads_of(seat):
        members, room = squad.members[:room], room - len(squad.members)
        squads.append(Squad([one.id for one in members], [(plain(move.intent), move.spread) for move in squad.moves]))
        moves = spell_list(spell_move(seat, move) for move in squad.moves) or "does nothing"
        lines.append(f"{bold(spell_names([one.name for one in members], 2), MARKDOWN)}: {inline(moves, MARKDOWN)}")
        if room <= 0 or len(squads) == MOST_SQUADS or workload.is_too_long(SHARE):
            break
    later = len(due) - sum(len(squad.actors) for squad in squads)
    heading = "The suggested turns, as one post." + f" {later} more wait for the next batch." * bool(later)
    buttons = [
        ui.button("Accept", "batch", ui.PRIMARY),
        ui.button("Accept with prose", "batch-prose"),
        ui.link_button("Change it on the site", reverse("batch", args=[seat.encounter.id])),
        ui.button("Back", "menu"),
    ]
    return visit.show(replace(screen, squads=squads), [heading, *lines], [buttons])


def spell_move(seat: Seat, move: Move) -> str:
    intent: Intent = replace(move.intent, targets=()) if move.spread else move.intent
    return word_move(seat, intent, ()) + " (targets spread out)" * move.spread


def ask_for_batch_prose(visit: Visit, seat: Seat, screen: Screen, _: str) -> Json:
    return visit.ask_for_prose(screen, "The suggested turns", "batch", [], reverse("batch", args=[seat.encounter.id]))


def accept_batch(visit: Visit, seat: Seat, screen: Screen, _: str) -> Json:
    if is_done(seat, key := key_for(screen, "batch", visit.prose)):
        visit.prose = ""
        raise Stale(DONE_ALREADY)
    refuse_if_any_since(seat, screen, Q(actor__in=[actor for squad in screen.squads for actor in squad.actors]))
    game = seat.encounter.game
    turns = [
        Turns(squad.actors, [Move(engine.read_intent(game, step), spread) for step, spread in squad.moves])
        for squad in screen.squads
    ]
    first, skipped = play_batch(seat, turns, prose_of(seat, visit.prose, visit.markup), screen.since, key)
    visit.note_posted()
    seat = visit.seat(screen.encounter)
    visit.say(" ".join(["The turns are played.", *skipped[:2]]))
    for step in undo.standing_in(first.post_id).reverse().select_related("author")[:MOST_TURNS]:
        visit.news += spell_step(see_step(game, step, seat.viewer), MARKDOWN)
    return open_menu(visit, seat)


def draw_nudges(visit: Visit, seat: Seat, screen: Screen) -> Json:
    seat.require_gm()
    if not (listed := [ui.entry(wait.name, wait.id) for wait in held_up_by(seat)]):
        raise Refusal("There is nobody to nudge: the encounter is not waiting on a player.")
    entries, paging = ui.turn_to(ui.in_groups(listed, ui.MENU_ENTRIES), screen.page)
    rows = [ui.menu("Nudge the player of", "nudge", entries), [*paging, ui.button("Back", "menu")]]
    return visit.show(screen, ["Whose player do you want to remind?"], rows)


def send_nudge(visit: Visit, seat: Seat, screen: Screen, _: str) -> Json:
    visit.say(f"You nudged {nudge(seat, visit.picked)}'s player.")
    return back_to_menu(visit, seat, screen)


def draw_undos(visit: Visit, seat: Seat, screen: Screen) -> Json:
    """Its buttons name the step that is shown, so they are refused if another has followed."""
    seat.require_gm()
    latest = undo.standing(seat.encounter).select_related("author").first()
    if latest is None:
        raise Refusal("There is nothing to take back.")
    seen = see_step(seat.encounter.game, latest, seat.viewer)
    heading = "The latest step" + f" is {seen.name}'s" * bool(seen.name) + ", and has prose" * bool(seen.text) + "."
    several = undo.standing_in(latest.post_id).count() > 1
    buttons = [
        ui.button("Undo this step", f"undo-step:{latest.seq}", ui.DANGER),
        *([ui.button("Undo its whole post", f"undo-post:{latest.seq}", ui.DANGER)] if several else []),
        ui.link_button("More on the site", reverse("undo", args=[seat.encounter.id])),
        ui.button("Back", "menu"),
    ]
    return visit.show(screen, [inline(heading, MARKDOWN), *spell_step(seen, MARKDOWN)], [buttons])


def take_back(visit: Visit, seat: Seat, screen: Screen, seq: str, post: bool = False) -> Json:
    if is_done(seat, key := key_for(screen, f"undo {seq}")):
        raise Stale(DONE_ALREADY)
    step = take_step(seat, parse({"seq": seq, "post": post}, Undo), Envelope(), key)
    seat = visit.seat(screen.encounter)
    tell_of(visit, seat, step)
    return open_menu(visit, seat)
