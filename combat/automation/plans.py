"""Making a plan for one's next turn, and playing it when that turn comes."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from combat.access import Seat
from combat.automation.access import tactics_at
from combat.automation.automatic_turns import KnockOut, append_gently, without_triggers
from combat.automation.models import Plan
from combat.automation.moves import MOST_MOVES, read_moves, stored_steps
from combat.automation.stopped_plans import forget, stop
from combat.ledger import Ledger, Planned, Seq
from combat.log import Ask, Log, open_log, refuse_if_archived
from combat.posts import PLANNED
from combat.prose import MarkupName, render_prose
from combat.scenes import scene_at
from combat.services.steps import prose_of, refuse_if_fight_is_over
from combat.visibility.board import seen_seq
from core.storage_budget import spend
from rules import engine
from rules.common import order
from rules.common.intents import EndTurn, Intent
from rules.common.menu import Option
from rules.common.state import Combatant, Scene, State
from rules.problems import Forbidden, Refusal
from rules.storage import dump
from rules.tactics import FixedDice

Change = Literal["attacks", "good_conditions", "bad_conditions"]


class Draft(Struct, forbid_unknown_fields=True):
    """`steps` need no `actor`. Settling comes by itself where it must, and the turn ends with `text`."""

    steps: Annotated[tuple[dict[str, Any], ...], Meta(max_length=MOST_MOVES)] = ()
    text: str = ""
    markup: MarkupName | None = None
    # What may be new by then without stopping it. An attack is accepted with any conditions that it carries.
    accept: Annotated[tuple[Change, ...], Meta(max_length=6)] = ()
    # The encounter's `seq` when the plan was thought out. Without it, now.
    since: Seq | None = None


def plan_of(seat: Seat, combatant: str) -> Plan | None:
    return Plan.objects.filter(encounter=seat.encounter, combatant=combatant, user=seat.person).first()


def draft_of(plan: Plan) -> Draft:
    steps = tuple(stored_steps(plan))
    return Draft(steps, plan.text, plan.markup or None, tuple(plan.accept.split()), plan.since)  # type: ignore[arg-type]


def why_no_plan(state: State[Any], actor: str) -> str:
    one = state.combatants.get(actor)
    if one is None or one.left:
        return "Its combatant has left the encounter."
    return "No fight is on." if not state.fighting else f"{one.name} is out of the fight." if one.down else ""


def options_after(seat: Seat, actor: str, moves: Sequence[Intent]) -> list[Option]:
    if why := why_no_plan(seat.scene.state, actor):
        raise Refusal(why)
    return tactics_at(seat.encounter).options_ahead(seat.scene, actor, moves, seat.viewer)


def save_plan(seat: Seat, actor: str, draft: Draft) -> None:
    moves, prose = read_moves(seat, actor, draft.steps), prose_of(seat, draft.text, draft.markup)
    with open_log(seat) as log:
        refuse_if_archived(log.encounter)
        log.authorise(EndTurn(actor=actor))
        if why := why_no_plan(log.scene.state, actor):
            raise Refusal(why)
        seq, user = seen_seq(log.encounter.seq, log.ledger, log.viewer), seat.person
        since = seq if draft.since is None else min(draft.since, seq)
        # A form that is sent twice must not play two turns.
        if log.ledger.last_turns.get(actor, 0) > since:
            raise Refusal("A turn has been played since this was drawn up. Look it over, and send it again.", "since")
        refuse_if_fight_is_over(log, since)
        tactics_at(log.encounter).foresee(log.scene, actor, moves, log.viewer)
        fields = {"steps": dump(moves), "text": prose.text, "markup": prose.markup, "since": since, "stopped": ""}
        fields["accept"] = " ".join(dict.fromkeys(draft.accept))
        spend(user.pk, len(repr(fields)))
        Plan.objects.update_or_create(encounter=log.encounter, combatant=actor, user=user, defaults=fields)
        log.ledger.note_plan(actor, user.pk, Planned(actor, user.pk, log.touch()))


def discard_plan(seat: Seat, actor: str) -> None:
    with open_log(seat) as log:
        forget(log, actor, seat.person.pk)


def why_overtaken(ledger: Ledger, state: State[Any], planned: Planned) -> str:
    """What stops a plan whether or not its turn has come."""
    if ledger.last_turns.get(planned.actor, 0) > planned.since:
        return "The turn was played without it."
    if ledger.undone > planned.since and any(
        w.id == planned.actor and w.since <= ledger.undone for w in ledger.waiting
    ):
        return "The GM has taken a step back."
    return why_no_plan(state, planned.actor)


def is_ripe(ledger: Ledger, state: State[Any], planned: Planned) -> bool:
    """Whether it is time to play it or to stop it."""
    if planned.stopped:
        return False
    return bool(why_overtaken(ledger, state, planned)) or any(
        one.id == planned.actor for one in order.waiting_on(state)
    )


def shows_fallen(log: Log, one: Combatant) -> bool:
    has_bar = log.viewer.knows(one) or log.scene.state.settings.enemy_hp != "none"
    return one.down or (has_bar and tactics_at(log.encounter).is_out(one))


def changes(log: Log, plan: Plan, moves: Sequence[Intent]) -> Iterator[str]:
    """What is no longer as its author saw it, as far as they may know."""
    now, viewer, accept = log.scene, log.viewer, plan.accept.split()
    then = scene_at(log.encounter, plan.since)
    if plan.combatant not in then.state.combatants:
        then = now
    for id in dict.fromkeys(id for move in moves for id in move.targets):
        was, one = then.state.combatants.get(id), now.state.combatants.get(id)
        if one is None or one.left or not viewer.sees(one):
            yield "One of its targets is no longer there."
        elif was and shows_fallen(log, one) and not shows_fallen(log, was):
            yield f"{one.name} has fallen." if one.down else f"{one.name} is at 0 HP."
        elif was and was.name != one.name and viewer.sees(was):
            yield f"{was.name} has become {one.name}."
    old, new = (log.game.fights.card(each, each.state.combatants[plan.combatant], viewer) for each in (then, now))
    known = {each.id for each in old.incoming or ()} | {chip.id for chip in old.conditions or ()}
    if "attacks" not in accept:
        yield from (
            f"This has come in: {each.text.rstrip('.')}." for each in new.incoming or () if each.id not in known
        )
        warned, warnings = (engine.show(log.game, each, viewer).warnings for each in (then, now))
        yield from (f"There is a new warning: {text.rstrip('.')}." for text in warnings if text not in warned)
    for chip in new.conditions or ():
        if chip.id not in known and ("good_conditions" if chip.tone == "good" else "bad_conditions") not in accept:
            yield f"There is a new condition: {chip.label}."


def try_step(log: Log, scene: Scene[Any], step: Intent, high: bool) -> Scene[Any]:
    """Whoever else it would fell is left standing: they have not fallen yet, and their HP may be a secret."""
    state = engine.apply(log.game, scene, step, FixedDice(high), log.viewer).state
    for id, before in scene.state.combatants.items():
        if id != step.actor and not before.down and state.combatants[id].down:
            state.combatants[id] = before
    return Scene(state, scene.sheets)


def why_unplayable(log: Log, intents: Sequence[Intent]) -> str:
    """Tried with throwaway dice, since a refusal after a real roll would be a free reroll."""
    tactics, actor, reasons = tactics_at(log.encounter), intents[-1].actor or "", []
    for high in (False, True):
        scene = without_triggers(log.scene)
        try:
            for intent in intents:
                for step in filter(None, (tactics.prelude(scene, intent), intent)):
                    scene = try_step(log, scene, step, high)
                    if (one := scene.state.combatants[actor]).down:
                        raise Refusal(f"It would knock {one.name} out.")
        except (Refusal, Forbidden) as refusal:
            reasons.append(str(refusal))
        else:
            return ""
    return reasons[0]


def play_plan(log: Log, planned: Planned) -> None:
    """`log` is open in its author's seat."""
    actor = planned.actor
    plan = plan_of(log.seat, actor) if log.seat.member else None
    if plan is None or not (log.viewer.gm or actor in log.viewer.controls):
        return forget(log, actor, planned.user)
    moves = read_moves(log.seat, actor, stored_steps(plan))
    why = (
        why_overtaken(log.ledger, log.scene.state, planned)
        or " ".join(changes(log, plan, moves))
        or why_unplayable(log, [*moves, EndTurn(actor=actor)])
    )
    if why:
        return stop(log, plan, moves, f"{why} Nothing was rolled.")
    tactics = tactics_at(log.encounter)
    try:
        while moves:
            first = tactics.prelude(log.scene, moves[0])
            append_gently(log, Ask(first or moves[0], manner=PLANNED), [actor])
            moves = moves if first else moves[1:]
        append_gently(
            log, Ask(EndTurn(actor=actor), prose=render_prose(plan.text, plan.markup), manner=PLANNED), [actor]
        )
    except (KnockOut, Refusal) as cause:
        why = f"Playing on could knock {cause} out." if isinstance(cause, KnockOut) else str(cause)
        return stop(log, plan, moves, f"{why} {'What was rolled stands.' if log.appended else 'Nothing was rolled.'}")
    return forget(log, actor, planned.user)
