"""The batch screen: everyone who waits on one person, in one form."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods
from msgspec.structs import replace

from accounts.drafts.forms import posting_drafts
from combat.access import Seat, seat_at
from combat.automation.access import tactics_at
from combat.automation.batches import Move, Turns, play_batch, sort_targets
from combat.automation.moves import MOST_MOVES, comes_from, label_of, name_move, read_moves
from combat.automation.squads import Squad, due_from, squads_of
from combat.idempotency import form_key
from combat.services.steps import prose_of
from combat.views.options import read_carried, read_since
from combat.visibility.board import actors_of, seen_seq
from core.fragments import draw
from core.refusals import form_for, render_form, show_refusal
from rules.common.intents import Intent
from rules.common.lines import spell_names
from rules.common.state import Combatant
from rules.fields import Choice
from rules.limits import Names
from rules.parsing import parse
from rules.problems import Refusal
from rules.storage import dump

SPREAD = "spread"
# A squad has room for its suggestion and one step more, and for this many at least.
FEWEST_SLOTS = 3
# Past this many, copies of one sheet are listed once and rare steps not at all, or the page would grow as their square.
CROWD = 20


def aimed_at(seat: Seat, intent: Intent, whom: str) -> Move:
    """The target's menu does not change with the step's, so an enemy that is named counts only for an attack."""
    foes, friends = sort_targets(seat.scene, intent)
    if whom == SPREAD or not intent.targets:
        return Move(intent, spread=bool(foes))
    foe, friend = sort_targets(seat.scene, replace(intent, targets=(whom,)))
    return Move(replace(intent, targets=(*(foe if foe and foes else foes), *(friend or friends))))


def read_squad(seat: Seat, typed: QueryDict, members: str) -> Turns:
    actors = parse(members.split() or [""], Names, "turns")
    if (first := actors[0]) not in actors_of(seat):
        raise Refusal("One of these is no longer yours to play. Nothing was rolled.")
    slots = [place for place in range(MOST_MOVES) if typed.get(f"{first}.{place}.step")]
    intents = read_moves(seat, first, (read_carried(typed.get(f"{first}.{place}.step", "")) for place in slots))
    whoms = (typed.get(f"{first}.{place}.whom", SPREAD) for place in slots)
    return Turns(actors, [aimed_at(seat, intent, whom) for intent, whom in zip(intents, whoms, strict=True)])


def steps_of(seat: Seat, squad: Squad, crowded: bool) -> tuple[Choice, ...]:
    """What it could do, with the suggested steps as they were suggested."""
    options = tactics_at(seat.encounter).options_ahead(seat.scene, squad.members[0].id, (), seat.viewer)
    suggested = list(dict.fromkeys(move.intent for move in squad.moves))
    steps = [Choice("", "Nothing")]
    for option in options:
        intents = [intent for intent in suggested if comes_from(intent, option)]
        suggested = [intent for intent in suggested if intent not in intents]
        hint = option.odds if option.answers else option.tag
        offered = not (option.reason or (crowded and option.weight == "rare"))
        steps += [
            Choice(dump(each), label_of(option), "; ".join(filter(None, (hint, for_whom(seat, each)))))
            for each in intents or ([option.as_offered()] if offered else [])
        ]
    return (*steps, *(Choice(dump(intent), name_move(intent, options)) for intent in suggested))


def for_whom(seat: Seat, intent: Intent) -> str:
    """“Spread” leaves a step's help with the allies that it came with, so its entry names them."""
    _, friends = sort_targets(seat.scene, intent)
    names = ["itself" if id == intent.actor else seat.scene.state.combatants[id].name for id in friends]
    return f"for {spell_names(names, 3)}, unless you pick a target" if names else ""


def one_of_each(cast: list[Combatant]) -> set[str]:
    """The first copy of each sheet on each side, standing or fallen."""
    return set({(one.sheet, one.side, one.down): one.id for one in reversed(cast)}.values())


def draw_squad(seat: Seat, squad: Squad, typed: QueryDict, seen: list[Combatant], crowded: bool) -> str:
    first, scene = squad.members[0], seat.scene
    steps = steps_of(seat, squad, crowded)
    slots = []
    for place in range(min(max(len(squad.moves) + 1, FEWEST_SLOTS), MOST_MOVES)):
        step, whom = "", SPREAD
        if place < len(squad.moves):
            move = squad.moves[place]
            foes, friends = sort_targets(scene, move.intent)
            named = foes or friends
            step, whom = (
                dump(move.intent),
                named[0] if len(named) == 1 and not move.spread and named != [first.id] else SPREAD,
            )
        name = f"{first.id}.{place}"
        slots.append((name, place + 1, typed.get(f"{name}.step", step), typed.get(f"{name}.whom", whom)))
    shown = max(1, *(number for _, number, step, _ in slots if step), 0)
    listed = one_of_each(seen) | {whom for *_, whom in slots}
    targets = [one for one in seen if one.id in listed or not crowded]
    members = " ".join(one.id for one in squad.members)
    return draw(
        "combat/automation/squad.jinja",
        members=members,
        title=spell_names([one.name for one in squad.members]),
        count=len(squad.members),
        hidden=first.hidden,
        card=squad.card,
        plays=not typed or members in typed.getlist("squad") or f"{first.id}.0.step" not in typed,
        slots=tuple(slots[:shown]),
        spare=tuple(slots[shown:]),
        steps=steps,
        foes=tuple((one.id, one.name) for one in targets if one.side != first.side and not one.down),
        friends=tuple((one.id, one.name) for one in targets if one.side == first.side),
    )


def describe_batch(seat: Seat, typed: QueryDict, lists_everything: bool) -> dict[str, Any]:
    seen = [one for one in seat.scene.state.present() if seat.viewer.sees(one)]
    crowded = len(seen) > CROWD and not lists_everything
    drawn = [(squad, draw_squad(seat, squad, typed, seen, crowded)) for squad in squads_of(seat)]
    members = [one for squad, _ in drawn for one in squad.members]
    return {
        "encounter": seat.encounter,
        "squads": [html for _, html in drawn],
        "crowded": crowded,
        "count": len(members),
        "later": len(due_from(seat)) - len(members),
        "hides": any(one.hidden for one in members),
        "text": typed.get("text", ""),
        "since": seen_seq(seat.encounter.seq, seat.encounter.ledger, seat.viewer),
    }


@require_http_methods(["GET", "HEAD", "POST"])
def play_side(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat, typed = seat_at(request.user, encounter_id), request.POST
    seat.require_member()
    form = form_for(request, forms.Form)
    if form.is_valid():
        with show_refusal(request, form):
            turns = [read_squad(seat, typed, members) for members in typed.getlist("squad")]
            prose = prose_of(seat, parse(typed.get("text", ""), str, "text"))
            with posting_drafts(request):
                step, skipped = play_batch(seat, turns, prose, read_since(typed), form_key(typed, turns, prose.text))
            if skipped:
                messages.warning(request, " ".join(skipped[:5]))
            # Straight to the post, to be copied, unless there is a warning to read at the top.
            return redirect(seat.encounter.get_absolute_url() + ("" if skipped else f"#p-{step.post_id}"))
        # The refusal may be that the fight has moved on.
        seat = seat_at(request.user, encounter_id)
    context = describe_batch(seat, typed, "every" in request.GET)
    return render_form(request, "combat/automation/batch.html", form, context)
