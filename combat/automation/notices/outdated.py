"""Withdrawing notices of single steps, once the step is undone or what it asked for is settled."""

from typing import get_args

from accounts.notices.models import Notice
from combat.automation.models import DEADLINE
from combat.automation.notices.step_notices import MAY_TELL, Cause
from combat.models import Encounter, Step
from combat.scenes import scene_of
from rules.common.state import GM

KINDS = tuple(f"{kind}/" for kind in get_args(Cause))


def withdraw_outdated(encounter: Encounter) -> None:
    """Such a notice's topic is "kind/encounter/source", and its address ends with its post."""
    notices = Notice.objects.filter(user__memberships__encounter=encounter, topic__contains=f"/{encounter.id}/")
    rows = list(notices.values_list("id", "topic", "address"))
    posts = {id: address.partition("#p-")[2] for id, topic, address in rows if topic.startswith(KINDS)}
    standing = set(
        Step.objects.filter(MAY_TELL, post__in=posts.values(), undone_by=None).values_list("post", flat=True)
    )
    over = {topic for topic in {topic for _, topic, _ in rows} if is_over(encounter, topic)}
    if outdated := [id for id, topic, _ in rows if topic in over or (id in posts and posts[id] not in standing)]:
        Notice.objects.filter(id__in=outdated).delete()


def is_over(encounter: Encounter, topic: str) -> bool:
    kind, _, actor = topic.split("/", 2)
    if kind == "late":
        latest = encounter.steps.filter(actor=actor, manner=DEADLINE).order_by("-seq")
        return latest.values_list("undone_by", flat=True).first() is not None
    if kind == "asked":
        scene = scene_of(encounter)
        one = scene.state.combatants.get(actor)
        return one is None or not encounter.game.fights.card(scene, one, GM).incoming
    return kind == "for_gm" and not encounter.ledger.gm_wanted
