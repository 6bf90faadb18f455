"""Which post a step belongs to. A post may hold secret steps beside open ones: each reader gets those they hear."""

from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Count, Sum
from django.db.models.functions import Length

from combat.ledger import CutShort, Ledger
from combat.models import Post, Step
from combat.signals import post_grown
from combat.visibility.wording import reads_prose, wording_of
from core.folding import fold
from core.prepared import Prepared
from core.prepared_writes import insert_row, update_row
from rules.common import intents
from rules.common.events import Event, TurnEnded, speaker_in
from rules.common.state import SPECTATOR, State
from rules.limits import POST_LENGTH

# These stand alone even in the middle of a turn.
ASIDES = (intents.Post, intents.FreeRoll)
SAME_DICE = "same dice"
PLANNED = "planned"
# The manner of a step that the GM has had played again -> that of the step that it replaces.
REPLAYS = {SAME_DICE: "", f"{PLANNED}, {SAME_DICE}": PLANNED}
# A turn that runs on past these goes on in a new post, so that a page of posts has a greatest size.
MOST_STEPS = 100
MOST_EVENT_KILOBYTES = 512
POST_FIELDS = [field.attname for field in Post._meta.concrete_fields]
# Naming the encounter in an update would have the database check that key again.
INDEXED = [name for name in POST_FIELDS if name not in ("id", "encounter_id")]
POST = Prepared(lambda post_id: Post.objects.filter(id=post_id).values_list(*POST_FIELDS))
POST_WITH_SIZES = Prepared(
    lambda post_id: (
        Post.objects.filter(id=post_id)
        .annotate(
            step_count=Count("steps"),
            text_length=Sum(Length("steps__text"), default=0),
            events_length=Sum("steps__events_length", default=0),
        )
        .values_list(*POST_FIELDS, "step_count", "text_length", "events_length")
    )
)


class Turns(NamedTuple):
    """As much of the state before a step as it takes to place the step."""

    fighting: bool
    acting: set[str]


def turns_in(state: State[Any]) -> Turns:
    return Turns(state.fighting, {one.id for one in state.combatants.values() if one.acting})


class SharedPost:
    """A post that takes a run of steps, and is written once after them. With no id, the first step makes it."""

    def __init__(self, post_id: str) -> None:
        self.post = Post.from_db(DEFAULT_DB_ALIAS, POST_FIELDS, POST.rows(post_id=post_id)[0]) if post_id else None

    def save(self) -> None:
        if self.post:
            save_grown(self.post)


def save_grown(post: Post, may_have_prose: bool = True) -> None:
    update_row(post, *INDEXED)
    if may_have_prose:
        post_grown.send(Post, post=post)


def is_planned(step: Step) -> bool:
    return REPLAYS.get(step.manner, step.manner) == PLANNED


def replay_manner(step: Step) -> str:
    return f"{PLANNED}, {SAME_DICE}" if is_planned(step) else SAME_DICE


def writer_key(author: int | None, manner: str = "") -> str:
    """A turn's post has one author and one manner, so that its heading is true. Playing it again changes neither."""
    return f"{author}/{REPLAYS.get(manner, manner)}/"


def open_post(posts: dict[str, str], writer: str) -> str:
    # A stored key may go on to name an audience.
    return next((id for key, id in posts.items() if key.startswith(writer)), "")


def place(
    step: Step,
    intent: intents.Intent,
    events: list[Event],
    before: Turns,
    after: State[Any],
    ledger: Ledger,
    shared: SharedPost | None,
) -> None:
    """Put the step in the shared post if there is one, or in its actor's open post, or in a new one."""
    actor = after.combatants.get(step.actor)
    in_turn, writer = bool(actor) and not isinstance(intent, ASIDES), writer_key(step.author_id, step.manner)
    earlier, has_prose = shared.post if shared else None, True
    if not shared and in_turn and (post_id := open_post(ledger.open_posts.get(step.actor, {}), writer)):
        earlier, has_prose = post_with_room(post_id, step)
    post = earlier or Post(encounter=step.encounter, audience=step.audience)
    index(post, step, intent, events, after)
    if not earlier:
        insert_row(post)
    elif not shared or step.text:
        # Whoever is told of new prose may read its post's row.
        save_grown(post, has_prose)
    if shared:
        shared.post = post
    step.post = post

    if in_turn:
        keep_open(ledger, step)
    closes = bool(actor and not actor.acting and (actor.id in before.acting or TurnEnded in map(type, events)))
    if closes:
        ledger.last_turns[step.actor] = step.seq
    if not isinstance(intent, intents.Undo):
        note_cut_short(ledger, step, intent, before, after, closes)
        note_answer(ledger, step, intent, after)
    ledger.open_posts = {
        id: posts for id, posts in ledger.open_posts.items() if id in after.combatants and after.combatants[id].acting
    }


def keep_open(ledger: Ledger, step: Step) -> None:
    """The actor's turn goes on in this step's post."""
    writer, posts = writer_key(step.author_id, step.manner), ledger.open_posts.get(step.actor, {})
    others = {key: id for key, id in posts.items() if not key.startswith(writer)}
    ledger.open_posts[step.actor] = {**others, writer: step.post_id}


def note_cut_short(
    ledger: Ledger, step: Step, intent: intents.Intent, before: Turns, after: State[Any], closes: bool
) -> None:
    """Remember each turn that this step ends before its player has, so that their prose can still join it."""
    cut, cast = ledger.cut_short, after.combatants
    if isinstance(intent, intents.StartFight):
        cut.clear()
    is_its_prose = isinstance(intent, intents.Post) and intent.turn
    if step.actor in cut and (is_its_prose or closes or cast[step.actor].acting):
        del cut[step.actor]
    for id, posts in ledger.open_posts.items():
        was_on = closes if id == step.actor else id in before.acting and not cast[id].acting
        runners = {holders[id] for holders in (ledger.players, ledger.stand_ins) if id in holders}
        ended = id == step.actor and isinstance(intent, intents.EndTurn) and (step.author_id in runners or not runners)
        if was_on and not ended and not cast[id].left:
            own = open_post(posts, writer_key(ledger.players.get(id)))
            cut[id] = CutShort(own or next(reversed(posts.values())), step.seq)
    # One who had yet to take a step may have been writing all the same.
    for wait in ledger.waiting if before.fighting else ():
        if wait.id in ledger.players and wait.id in cast and (cast[wait.id].down or not after.fighting):
            cut.setdefault(wait.id, CutShort("", step.seq))


def note_answer(ledger: Ledger, step: Step, intent: intents.Intent, after: State[Any]) -> None:
    """Between fights, prose can join the roll that the GM asked for, until its combatant does something else."""
    if after.fighting or (isinstance(intent, intents.Post) and intent.talk):
        return
    if not isinstance(intent, ASIDES) and any(wait.id == step.actor and wait.why == "roll" for wait in ledger.waiting):
        ledger.cut_short[step.actor] = CutShort(step.post_id, step.seq, is_roll=True)
    elif (cut := ledger.cut_short.get(step.actor)) and cut.is_roll:
        del ledger.cut_short[step.actor]


def post_with_room(post_id: str, step: Step) -> tuple[Post | None, bool]:
    """None if it is too full to take this step, and whether it has prose already."""
    *values, steps, text_length, events_length = POST_WITH_SIZES.rows(post_id=post_id)[0]
    too_wordy = bool(step.text) and text_length + len(step.text) > POST_LENGTH
    if too_wordy or steps >= MOST_STEPS or events_length > MOST_EVENT_KILOBYTES * 1024:
        return None, False
    return Post.from_db(DEFAULT_DB_ALIAS, POST_FIELDS, values), text_length > 0


def has_room_for_undos(post_id: str) -> bool:
    """What is taken back stays in its post, so a turn that is replayed again and again must move to a new one."""
    undone = Step.objects.filter(post=post_id).exclude(undone_by=None).values_list(Length("text"), "events_length")
    return len(undone) < 5 * MOST_STEPS and sum(map(sum, undone)) < MOST_EVENT_KILOBYTES * 1024


def note_name(post: Post, name: str) -> None:
    if (folded := fold(name)) not in post.names:
        post.names += f"{folded}\n"


def index(post: Post, step: Step, intent: intents.Intent, events: list[Event], state: State[Any]) -> None:
    """Note what the log's filters, its cache and search need to know."""
    cast = state.combatants
    named = [cast[id] for event in events for id in (event.subject, event.other, step.actor) if id in cast]
    insiders = {one.id for one in named if one.npc or one.hidden}
    insiders.update(id for event in events for id in event.audience or ())
    post.insiders = " ".join(sorted(insiders.union(post.insiders.split())))
    note_name(post, cast[step.actor].name if step.actor in cast else speaker_in(events))
    post.version = step.seq
    post.talk = isinstance(intent, intents.Post) and intent.talk
    post.size += len(step.packed) + step.events_length + len(step.html)
    if post.audience is None and step.audience is not None:
        # Its place in the log and under each filter is everyone's to see, so a secret step must not change it.
        return
    keeps_its_place = bool(post.seq) and isinstance(intent, intents.Post) and intent.turn
    if step.audience is not None:
        post.audience = " ".join(sorted({*step.audience.split(), *(post.audience or "").split()}))
    elif post.audience is not None:
        # Everyone sees it for the first time, so it is new.
        post.audience, post.actors, post.story, post.rolls, keeps_its_place = None, "", False, False, False
    if step.actor in cast and not cast[step.actor].hidden and step.actor not in post.actors:
        post.actors = f"{post.actors} {step.actor}".strip()
    if not keeps_its_place:
        post.seq = step.seq
    # A step that everyone hears can still keep its prose or its dice from them.
    if step.audience is None and step.text and not post.talk:
        post.story |= reads_prose(SPECTATOR, events, step.actor not in cast or SPECTATOR.sees(cast[step.actor]))
    if step.audience is None and step.faces != "[]" and not post.rolls:
        post.rolls = wording_of(step.encounter.game, step, SPECTATOR).source is not None
