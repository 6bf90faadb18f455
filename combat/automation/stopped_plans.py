"""Handing a plan back to its author, with its steps and prose: when it cannot play on, and when it is undone."""

from collections.abc import Iterable, Sequence

from django.urls import reverse

from accounts.drafts.models import Draft
from accounts.drafts.store import give_back
from combat.automation.access import tactics_at
from combat.automation.models import Plan
from combat.automation.moves import MOST_MOVES, stored_steps
from combat.ledger import Planned
from combat.log import Log
from combat.models import Step
from combat.posts import is_planned
from rules import engine
from rules.common import order
from rules.common.intents import Intent
from rules.storage import codec_of, dump


def stop(log: Log, plan: Plan, left: Sequence[Intent], why: str) -> None:
    """`left` are the steps that are still to be played."""
    plan.steps, plan.stopped = dump(left), why
    plan.save()
    in_turn = any(one.id == plan.combatant for one in order.waiting_on(log.scene.state))
    planned = Planned(plan.combatant, plan.user_id, log.touch(), stopped=True, in_turn=in_turn)
    log.ledger.note_plan(plan.combatant, plan.user_id, planned)


def return_plans(log: Log, steps: Iterable[Step], **kwargs: object) -> None:
    """Receives `steps_undone`. The steps hold all that the plans did."""
    played: dict[tuple[str, int], list[Step]] = {}
    for step in sorted(steps, key=lambda step: step.seq):
        if is_planned(step) and step.author_id:
            played.setdefault((step.actor, step.author_id), []).append(step)
    for (actor, user), planned in played.items():
        return_plan(log, actor, user, planned)


def return_plan(log: Log, actor: str, user: int, steps: list[Step]) -> None:
    """They go ahead of whatever its author has planned since, or had left unplayed."""
    read = codec_of(log.game.fights).intents.read
    which = {"encounter": log.encounter, "combatant": actor, "user_id": user}
    plan = Plan.objects.filter(**which).first() or Plan(**which, steps="[]", accept="good_conditions")
    why = f"The {log.game.fights.gm_title} has taken back what it played."
    if plan.pk and not plan.stopped:
        why += " The steps and prose that you planned since come after its own."
    moves = filter(tactics_at(log.encounter).is_move, (read(step.intent, step.format) for step in steps))
    later = (engine.read_intent(log.game, step) for step in stored_steps(plan))
    for step in reversed(steps):
        if step.text:
            plan.text, plan.markup = "\n\n".join(filter(None, [step.text, plan.text])), step.markup
            show_in_draft(log, step)
    plan.since = log.encounter.seq
    stop(log, plan, [*moves, *later][:MOST_MOVES], why)


def show_in_draft(log: Log, step: Step) -> None:
    """On the plan page, a draft takes the place of the plan's prose, and would hide it."""
    key = reverse("plan", args=[log.encounter.id, step.actor])
    if step.author and Draft.objects.filter(user=step.author, key=key).exclude(text="").exists():
        give_back(step.author, key, step.text)
