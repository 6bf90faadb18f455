"""Changing an enemy or a trigger in the builder. The encounter is touched only when the GM is done."""

from typing import Any

from django.db import transaction
from django.http import Http404

from characters import drafts
from combat.access import Seat
from combat.gm.models import SceneDraft
from combat.gm.triggers import set_trigger
from combat.log import Ask, Log, refuse_if_archived, write_once
from combat.services.combatants import require_room
from rules.common.intents import SetTrigger, Transform
from rules.common.state import Combatant
from rules.problems import Refusal
from rules.storage import dump, plain

About = SceneDraft.About


@transaction.atomic
def open_draft(seat: Seat, about: str, subject: str, sheet: Any, base: str) -> SceneDraft:
    """One that was left unfinished is taken up again, if what it began from has not changed since."""
    refuse_if_archived(seat.encounter)
    which = {"encounter": seat.encounter, "about": about, "subject": subject}
    earlier = SceneDraft.objects.filter(owner=seat.person, **which)
    if base and (unfinished := earlier.filter(base=base).first()):
        return unfinished
    earlier.delete()
    return drafts.create(SceneDraft, seat.person, seat.encounter.game, sheet, base=base, **which)


def enemy_at(seat: Seat, combatant: str) -> Combatant:
    one: Combatant | None = seat.scene.state.combatants.get(combatant)
    if one is None or one.left:
        raise Http404
    if not one.npc:
        raise Refusal(f"{one.name} plays from an approved sheet, which only its player can change.")
    return one


def open_enemy(seat: Seat, combatant: str, copies: bool) -> SceneDraft:
    one = enemy_at(seat, combatant)
    return open_draft(seat, About.COPIES if copies else About.ENEMY, one.id, seat.scene.sheets[one.sheet], one.sheet)


def open_trigger(seat: Seat, id: str) -> SceneDraft:
    trigger = next((each for each in seat.scene.state.triggers if each.id == id), None)
    if trigger is None:
        raise Refusal("That trigger is gone. It may have fired already.")
    sheet = SetTrigger(when=trigger.when, steps=trigger.steps, name=trigger.name, shown=trigger.shown)
    return open_draft(seat, About.TRIGGER, id, sheet, base="")


def unfinished_trigger(seat: Seat) -> SceneDraft | None:
    return SceneDraft.objects.filter(
        owner=seat.person, encounter=seat.encounter, about=About.TRIGGER, subject=""
    ).first()


def finish_draft(seat: Seat, draft: SceneDraft) -> None:
    """The draft stays, so that a second tap or the browser's Back button finds it."""
    key = f"{draft.id} {draft.version}"
    if draft.about == About.TRIGGER:
        write_once(seat, key, lambda log: finish_trigger(log, draft))
    elif draft.parsed != seat.scene.sheets[draft.base]:
        write_once(seat, key, lambda log: finish_enemy(log, draft))


def finish_trigger(log: Log, draft: SceneDraft) -> None:
    draft.subject = set_trigger(log, draft.parsed, replaces=draft.subject)
    draft.save(update_fields=["subject"])


def finish_enemy(log: Log, draft: SceneDraft) -> None:
    one, sheet = log.find(draft.subject), draft.parsed
    if one.sheet != draft.base:
        raise Refusal(f"{one.name}'s sheet has changed since you began. Go back to the encounter, and edit it again.")
    alike = (each.id for each in log.scene.state.present() if each.sheet == one.sheet)
    require_room(log, 0, dump(sheet))
    log.append(Ask(Transform(targets=tuple(alike) if draft.about == About.COPIES else (one.id,), sheet=plain(sheet))))
    draft.base = log.find(one.id).sheet
    draft.save(update_fields=["base"])
