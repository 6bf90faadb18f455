"""Which post a step belongs to."""

from typing import Any

from django.db import DEFAULT_DB_ALIAS
from django.db.models.functions import Length

from combat.ledger import Ledger
from combat.models import Post, Step
from config.prepared import Prepared
from rules.limits import POST_LENGTH
from rules.table import intents
from rules.table.events import Event, TurnEnded
from rules.table.state import State

# These stand alone even in the middle of a turn.
ASIDES = (intents.Post, intents.FreeRoll)
# A turn that runs on past this goes on in a new post, so that a page of posts has a greatest size.
MOST_STEPS = 100
POST = Prepared(lambda: Post.objects.filter(id="id").values_list())
STEPS = Prepared(lambda: Step.objects.filter(post="id").values_list("id"))
PROSE = Prepared(lambda: Step.objects.filter(post="id").values_list(Length("text")))


def thread_of(step: Step) -> str:
    """A post has one author and one audience, so that its heading is true and it is shown or hidden whole."""
    return f"{step.author_id}/{step.manner}/{step.audience}"


def place(
    step: Step,
    intent: intents.Intent,
    events: list[Event],
    before: State[Any],
    after: State[Any],
    ledger: Ledger,
    shared: dict[str, str] | None,
) -> None:
    """Put the step in its actor's open post, or in a new one."""
    actor = after.combatants.get(step.actor)
    if shared is not None:
        open_posts = shared
    elif actor and not isinstance(intent, ASIDES):
        open_posts = ledger.open_posts.setdefault(actor.id, {})
    else:
        open_posts = {}

    earlier = open_posts.get(thread_of(step))
    if earlier and shared is None and is_full(earlier, step):
        earlier = None
    if earlier:
        post = Post.from_db(DEFAULT_DB_ALIAS, [], POST.rows(earlier)[0])
    else:
        post = Post(encounter=step.encounter, audience=step.audience)
    index(post, step, intent, events, after)
    post.save(force_insert=not earlier)
    step.post = post
    open_posts[thread_of(step)] = post.id

    ledger.open_posts = {
        id: posts for id, posts in ledger.open_posts.items() if id in after.combatants and after.combatants[id].acting
    }
    if actor and not actor.acting and (before.combatants[actor.id].acting or TurnEnded in map(type, events)):
        ledger.last_turns[actor.id] = step.seq


def is_full(post_id: str, step: Step) -> bool:
    written = sum(length for (length,) in PROSE.rows(post_id)) if step.text else 0
    return written + len(step.text) > POST_LENGTH or len(STEPS.rows(post_id)) >= MOST_STEPS


def index(post: Post, step: Step, intent: intents.Intent, events: list[Event], state: State[Any]) -> None:
    """Note what the log's filters and its cache need to know."""
    cast = state.combatants
    named = [cast[id] for event in events for id in (event.subject, event.other, step.actor) if id in cast]
    insiders = {one.id for one in named if one.npc or one.hidden}
    insiders.update(id for event in events for id in event.audience or ())
    post.insiders = " ".join(sorted(insiders.union(post.insiders.split())))
    if step.actor in cast and not cast[step.actor].hidden and step.actor not in post.actors:
        post.actors = f"{post.actors} {step.actor}".strip()
    post.seq = post.version = step.seq
    post.talk = isinstance(intent, intents.Post) and intent.talk
    post.story |= bool(step.text) and not post.talk
    post.rolls |= step.faces != "[]"
