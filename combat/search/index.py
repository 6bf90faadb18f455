"""Keeping each step's words, within the write that changes them."""

from collections.abc import Iterable
from typing import Any

from combat.models import Step
from combat.posts import REPLAYS
from combat.search.models import StepWords
from combat.search.words import fold, plain
from combat.visibility.wording import wording_of
from core.prepared_writes import insert_row
from core.storage_budget import charge, size_of_row
from rules.common.state import GM


def words_of(step: Step) -> StepWords:
    speaker = "" if step.actor else wording_of(step.encounter.game, step, GM).name
    return StepWords(step_id=step.pk, post_id=step.post_id, speaker=fold(speaker), words=fold(plain(step.html)))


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
