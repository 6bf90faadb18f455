"""Handing a plan back to its author, with its steps and prose: when it cannot play on, and when it is undone."""

from collections.abc import Iterable, Sequence

from django.urls import reverse

from accounts.drafts.models import Draft
from accounts.drafts.store import give_back, take_again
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


def by_plan(steps: Iterable[Step]) -> dict[tuple[str, int], list[Step]]:
    """Those that plans played, in order, by combatant and author."""
    played: dict[tuple[str, int], list[Step]] = {}
    for step in sorted(steps, key=lambda step: step.seq):
        if is_planned(step) and step.author_id:
            played.setdefault((step.actor, step.author_id), []).append(step)
    return played


def moves_in(log: Log, steps: list[Step]) -> list[Intent]:
    read = codec_of(log.game.fights).intents.read
    return list(filter(tactics_at(log.encounter).is_move, (read(step.intent, step.format) for step in steps)))


def forget(log: Log, actor: str, user: int) -> None:
    Plan.objects.filter(encounter=log.encounter, combatant=actor, user=user).delete()
    log.ledger.note_plan(actor, user, None)
    log.touch()


def return_plans(log: Log, steps: Iterable[Step], **kwargs: object) -> None:
    """Receives `steps_undone`. The steps hold all that the plans did."""
    for (actor, user), planned in by_plan(steps).items():
        return_plan(log, actor, user, planned)


def return_plan(log: Log, actor: str, user: int, steps: list[Step]) -> None:
    """They go ahead of whatever its author has planned since, or had left unplayed."""
    which = {"encounter": log.encounter, "combatant": actor, "user_id": user}
    plan = Plan.objects.filter(**which).first() or Plan(**which, steps="[]", accept="good_conditions")
    why = f"The {log.game.fights.gm_title} has taken back what it played."
    if plan.pk and not plan.stopped:
        why += " The steps and prose that you planned since come after its own."
    later = (engine.read_intent(log.game, step) for step in stored_steps(plan))
    for step in reversed(steps):
        if step.text:
            plan.text, plan.markup = "\n\n".join(filter(None, [step.text, plan.text])), step.markup
            show_in_draft(log, step)
    plan.since = log.encounter.seq
    stop(log, plan, [*moves_in(log, steps), *later][:MOST_MOVES], why)


def show_in_draft(log: Log, step: Step) -> None:
    """On the plan page, a draft takes the place of the plan's prose, and would hide it."""
    key = reverse("plan", args=[log.encounter.id, step.actor])
    if step.author and Draft.objects.filter(user=step.author, key=key).exclude(text="").exists():
        give_back(step.author, key, step.text)


def take_plans_again(log: Log, steps: Iterable[Step], **kwargs: object) -> None:
    """Receives `steps_redone`. A plan that its author has sent again meanwhile is stopped by the sweep, as any is."""
    for (actor, user), planned in by_plan(steps).items():
        plans = Plan.objects.filter(encounter=log.encounter, combatant=actor, user=user)
        if plan := plans.exclude(stopped="").first():
            take_plan_again(log, plan, planned)


def take_plan_again(log: Log, plan: Plan, steps: list[Step]) -> None:
    """`return_plan` put them at its head."""
    for step in steps:
        if step.text:
            plan.text = plan.text.removeprefix(step.text).removeprefix("\n\n")
            take_again(plan.user, reverse("plan", args=[log.encounter.id, plan.combatant]), step.text)
    left = [engine.read_intent(log.game, step) for step in stored_steps(plan)][len(moves_in(log, steps)) :]
    if not (left or plan.text):
        return forget(log, plan.combatant, plan.user_id)
    plan.since = log.encounter.seq
    return stop(log, plan, left, f"The {log.game.fights.gm_title} has put back what it played. The rest is here.")
