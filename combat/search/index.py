"""Keeping each step's words, within the write that changes them."""

from collections.abc import Iterable
from typing import Any

from combat.models import Post, Step
from combat.posts import REPLAYS
from combat.search.models import StepWords
from combat.search.words import plain
from core.folding import fold
from core.prepared import Prepared
from core.prepared_writes import insert_row
from core.storage_budget import charge, size_of_row

WORDS_IN_POST = Prepared(lambda post_id: StepWords.objects.filter(step__post__id=post_id).values_list("step"))


def words_of(step: Step) -> StepWords:
    return StepWords(step_id=step.pk, encounter_id=step.encounter_id, seq=step.post.seq, words=fold(plain(step.html)))


def follow_post(post: Post, **_: Any) -> None:
    """Prose mostly ends its post, so there is seldom any to move."""
    if steps := [step for (step,) in WORDS_IN_POST.rows(post_id=post.id)]:
        StepWords.objects.filter(step__in=steps).update(seq=post.seq)


def add_prose(step: Step, **_: Any) -> None:
    if step.amended:
        StepWords.objects.filter(step=step.pk).delete()
    insert_row(words := words_of(step))
    if step.manner in REPLAYS:
        # They take the place of the words of the step that is played again.
        remove_prose(step.encounter.steps.filter(author=step.author_id).exclude(undone_by=None))
    else:
        charge(step.author_id, size_of_row(words))


def restore_prose(steps: Iterable[Step], **_: Any) -> None:
    remove_prose(steps)
    StepWords.objects.bulk_create(words_of(step) for step in steps if step.text)


def remove_prose(steps: Iterable[Step], **_: Any) -> None:
    StepWords.objects.filter(step__in=steps).delete()
