"""Taking steps back, and putting them back. Nothing is deleted: each is a step that restores an earlier state."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import msgspec
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.urls import reverse
from msgspec import Struct

from accounts.drafts.store import give_back, take_again
from combat import posts
from combat.ledger import EVERYONE, CutShort, Ledger, Seq, UndoRequest
from combat.log import Ask, Log
from combat.models import Encounter, Post, Step, hearers_of
from combat.prose import Prose, checked_prose
from combat.scenes import scene_at
from combat.signals import steps_redone, steps_undone
from combat.states import unpacked
from combat.visibility.log import see_step
from combat.workload import Workload
from rules.common import intents
from rules.common.events import Event, Undone, begins_in_secret
from rules.common.state import SPECTATOR, State
from rules.dice import ReusedDice
from rules.limits import Name, Names, Note
from rules.problems import Refusal
from rules.storage import FACES, codec_of

REWINDS = ("undo", "redo")
# How many undos in a row can be redone.
MOST_REDOS = 200


class Retarget(Struct, forbid_unknown_fields=True):
    seq: Seq
    targets: Names


class AskedUndo(Struct, forbid_unknown_fields=True):
    """`text` says what went wrong."""

    actor: Name
    text: Note = ""


def standing(encounter: Encounter) -> QuerySet[Step]:
    """Newest first. Talk is left out: it changes nothing, and would stand in the way of every undo."""
    return encounter.steps.filter(undone_by=None, post__talk=False).exclude(do__in=REWINDS).order_by("-seq")


def standing_in(post_id: str) -> QuerySet[Step]:
    """By post alone: given the encounter too, SQLite would walk its whole log."""
    return Step.objects.filter(post=post_id, undone_by=None).order_by("-seq")


def undo(log: Log, ask: Ask, intent: intents.Undo) -> None:
    log.seat.require_gm()
    if isinstance(intent, intents.Redo):
        return redo(log, ask, intent)
    latest = standing(log.encounter).first()
    if latest is None:
        raise Refusal("There is nothing to take back.")
    if intent.seq not in (None, latest.seq):
        raise Refusal("That is not the latest step that still stands.", "seq")
    ask.dice.finish()
    first = standing_in(latest.post_id).last() if intent.post else None
    # An undo is nobody's action, whatever `actor` came with it.
    ask.intent = intents.Undo(seq=intent.seq, post=intent.post)
    steps = run_since(log, first or latest)
    take_back(log, ask, steps)
    steps_undone.send(Step, log=log, steps=steps)
    for author, box, text in boxes_for(log.encounter, steps):
        give_back(author, box, text)
    return None


def boxes_for(encounter: Encounter, steps: list[Step]) -> Iterator[tuple[User, str, str]]:
    """Where undone prose goes back to: a box as secret as it was. A plan keeps its own."""
    story_box = reverse("batch" if len({step.actor for step in steps}) > 1 else "encounter", args=[encounter.id])
    whisper_box = f"{encounter.get_absolute_url()}#whisper"
    for step in steps:
        if step.text and step.author and not posts.is_planned(step):
            was_open = step.audience is None and see_step(encounter.game, step, SPECTATOR).text
            yield step.author, story_box if was_open else whisper_box, step.text


def redoable(encounter: Encounter) -> tuple[int, list[Step]]:
    """The latest undo that stands and what it took back, newest first. None do once another step has been taken."""
    newest = encounter.steps.filter(post__talk=False).order_by("-seq").values_list("seq", "do", "undone_by")
    rewinds = takewhile(lambda row: row[1] in REWINDS, newest[: 2 * MOST_REDOS])
    seq = next((seq for seq, do, undone_by in rewinds if do == "undo" and undone_by is None), 0)
    steps = encounter.steps.filter(undone_by=seq).select_related("author").order_by("-seq")
    return seq, list(unpacked(steps)) if seq else []


def redo(log: Log, ask: Ask, intent: intents.Redo) -> None:
    """The steps stand again as they were, so no die is rolled twice."""
    seq, steps = redoable(log.encounter)
    if not steps:
        raise Refusal("There is nothing to redo. An undo can be redone only until the next step is taken.")
    if intent.seq not in (None, seq):
        raise Refusal("That is not the latest undo.", "seq")
    ask.dice.finish()
    ask.intent = intents.Redo(seq=intent.seq)
    state = scene_at(log.encounter, seq - 1).state
    events: list[Event] = [
        msgspec.structs.replace(undone(log.encounter, step, state), redone=True) for step in reversed(steps)
    ]
    last, before = steps[0], log.scene.state
    was, now = (each.combatants.get(last.actor) for each in (before, state))
    closes = bool(was and now and was.acting and not now.acting)
    posts.note_cut_short(log.ledger, last, intent_of(log.encounter, last), log.turns, state, closes)
    redoing = log.record(ask, state, events)
    undoing = log.encounter.steps.filter(seq=seq)
    Post.objects.filter(id__in=[steps[0].post_id, *undoing.values_list("post", flat=True)]).update(version=redoing.seq)
    Step.objects.filter(id__in=[step.id for step in steps]).update(undone_by=None)
    undoing.update(undone_by=redoing.seq)
    forget_unjoined(log.ledger, state)
    keep_turns_open(log)
    steps_redone.send(Step, log=log, steps=steps)
    for author, box, text in boxes_for(log.encounter, steps):
        take_again(author, box, text)


def undoable_steps(encounter: Encounter, post_id: str) -> QuerySet[Step]:
    """Those of the post that no other post's step stands after, newest first."""
    barrier = standing(encounter).exclude(post=post_id).values_list("seq", flat=True).first()
    return standing_in(post_id).filter(seq__gt=barrier or 0)


def run_since(log: Log, first: Step) -> list[Step]:
    """That step and all that stand after it, newest first, which must be of one post."""
    run = standing(log.encounter).filter(seq__gte=first.seq)
    if authors := set(run.exclude(post=first.post_id).values_list("author", flat=True)):
        cause = "Another post has come in" if authors == {first.author_id} else "Someone else has acted"
        raise Refusal(f"{cause} since then. Take the later steps back one at a time.")
    return list(unpacked(run.select_related("author")))


def take_back(log: Log, ask: Ask, steps: list[Step], retargeted: bool = False) -> None:
    first = steps[-1]
    state = scene_at(log.encounter, first.seq - 1).state
    undoing = log.record(
        ask, state, [undone(log.encounter, step, state, retargeted and step is first) for step in steps]
    )
    Step.objects.filter(id__in=[step.id for step in steps]).update(undone_by=undoing.seq)
    Post.objects.filter(id=first.post_id).update(version=undoing.seq)
    log.ledger.undo_request = None
    forget_unjoined(log.ledger, state)
    reopen_turns(log, first)


def reopen_turns(log: Log, first: Step) -> None:
    """`first` is the earliest step undone. Each turn that is on again goes on in the post that it was in."""
    ledger = log.ledger
    ledger.cut_short = {id: cut for id, cut in ledger.cut_short.items() if cut.seq < first.seq}
    intent = intent_of(log.encounter, first)
    if isinstance(intent, intents.Post) and intent.turn:
        ledger.cut_short[first.actor] = CutShort(first.post_id, first.seq - 1)
    keep_turns_open(log)


def keep_turns_open(log: Log) -> None:
    ledger = log.ledger
    in_turns = (
        standing(log.encounter)
        .exclude(do__in=("post", "free_roll"))
        .only("encounter", "actor", "author", "manner", "post")
    )
    for one in log.scene.state.present():
        if one.acting and one.id not in ledger.open_posts and (latest := in_turns.filter(actor=one.id).first()):
            posts.keep_open(ledger, latest)


def forget_unjoined(ledger: Ledger, state: State[Any]) -> None:
    """Or joining and undoing would grow the ledger for ever. A player still hears what was whispered to them."""
    known = {EVERYONE, *state.combatants, *ledger.players, *ledger.stand_ins}
    ledger.seqs = {id: seq for id, seq in ledger.seqs.items() if id in known}
    ledger.last_turns = {id: seq for id, seq in ledger.last_turns.items() if id in known}


def undone(encounter: Encounter, step: Step, state: State[Any], retargeted: bool = False) -> Undone:
    audience = hearers_of(step.audience)
    actor = state.combatants.get(step.actor)
    events = codec_of(encounter.game.fights).events.read(step.events, step.format)
    if audience is None and ((actor and actor.hidden) or begins_in_secret(events)):
        return Undone()
    return Undone(subject=step.actor, do=step.do, retargeted=retargeted, audience=audience)


def intent_of(encounter: Encounter, step: Step) -> intents.Intent:
    return codec_of(encounter.game.fights).intents.read(step.intent, step.format)


def is_aimed(encounter: Encounter, step: Step) -> bool:
    return bool(intent_of(encounter, step).targets)


def retarget(log: Log, asked: Retarget) -> None:
    """Same dice, other target: take the step back and play it, and the rest of its post, with the faces that fell."""
    log.seat.require_gm()
    mistake = standing(log.encounter).filter(seq=asked.seq).first()
    if mistake is None or not is_aimed(log.encounter, mistake):
        raise Refusal("There is no such step with a target.", "seq")
    steps = run_since(log, mistake)
    post, workload = mistake.post_id if posts.has_room_for_undos(mistake.post_id) else "", Workload()
    take_back(log, Ask(intents.Undo(seq=mistake.seq)), steps, retargeted=True)
    with log.one_post(post):
        for step in reversed(steps):
            if workload.is_too_much(log, share=2):
                raise Refusal("Playing the post again would be too much for one post. Undo it instead.", "targets")
            intent = intent_of(log.encounter, step)
            if step == mistake:
                intent = msgspec.structs.replace(intent, targets=asked.targets)
            prose, dice = Prose(step.text, step.markup, step.html), ReusedDice(FACES.read(step.faces, step.format))
            try:
                log.append(Ask(intent, dice, prose, step.link, posts.replay_manner(step), again=step))
            except Refusal as refusal:
                raise Refusal(why_not_again(log, intent, refusal, step == mistake), "targets") from refusal


def why_not_again(log: Log, intent: intents.Intent, refusal: Refusal, is_mistake: bool) -> str:
    """The rules speak of a board that the refusal does away with, so their words must not be taken for the present."""
    would_be, now = log.scene.state.combatants, log.found.state.combatants
    concerned = (id for id in (intent.actor or "", *intent.targets) if id in would_be)
    fallen = next((would_be[id].name for id in concerned if would_be[id].down and not now[id].down), "")
    if is_mistake:
        return f"{fallen} was out of the fight when that step was taken." if fallen else str(refusal)
    cause = f"{fallen} would fall first" if fallen else f"the rules would then say “{str(refusal).rstrip('.')}”"
    return (
        f"With that target, a later step of the post could not be played: {cause}. "
        "Nothing has changed. Undo the later steps, or change their targets first."
    )


def request_undo(log: Log, asked: AskedUndo) -> None:
    """A player asks the GM for an undo. It is talk out of character, and it waits on the GM until they answer."""
    prose = checked_prose(asked.text.strip() or "Please take that back.", "markdown")
    step = log.append(Ask(intents.Post(actor=asked.actor, talk=True), prose=prose, manner="asks for an undo"))
    log.ledger.undo_request = UndoRequest(log.seat.person.username, step.seq)


def decline_undo_request(log: Log) -> None:
    log.seat.require_gm()
    log.ledger.undo_request = None
    log.touch()
