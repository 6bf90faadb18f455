"""The prose of a turn that was cut short, by a knock-out or by the GM, which can still join that turn's post."""

from combat import posts
from combat.log import Ask, Log
from combat.models import Step
from rules.common import intents, order
from rules.problems import Refusal


def is_late(log: Log, ask: Ask, since: int | None) -> bool:
    """Whether it is such prose: sent as that, or with an End turn that comes after the turn is over."""
    intent = ask.intent
    if isinstance(intent, intents.Post):
        return intent.turn
    cut = log.ledger.cut_short.get(intent.actor or "")
    if not (cut and ask.prose.text and isinstance(intent, intents.EndTurn)):
        return False
    one = log.find(intent.actor or "")
    return one.down or bool(order.why_not_turn(log.scene.state, one)) or (since is not None and since < cut.seq)


def add_late_prose(log: Log, ask: Ask) -> None:
    """Where the turn has no post that it could join, it makes one of its own."""
    intent = ask.intent
    if isinstance(intent, intents.Post) and (intent.to or intent.secret or intent.talk or not intent.actor):
        raise Refusal("A turn's prose needs its actor, and cannot be a whisper or out of character.", "turn")
    cut = log.ledger.cut_short.get(intent.actor or "")
    with log.one_post(cut.post if cut and is_open_to(cut.post, log.seat.person.pk) else ""):
        log.append(Ask(intents.Post(actor=intent.actor, turn=True), prose=ask.prose))


def is_open_to(post_id: str, user_id: int) -> bool:
    """Two people's prose in one post would leave it unclear who wrote what."""
    by_others = Step.objects.filter(post=post_id).exclude(text="").exclude(author=user_id)
    return not by_others.exists() and posts.has_room_for_undos(post_id)
