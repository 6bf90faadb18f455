"""The worker's part. It saves as it goes, so that a restart loses little, and gives way to other tasks."""

from contextlib import closing
from itertools import count

from django.db import OperationalError
from django.db.models import QuerySet
from django_tasks import task

from combat.analysis.models import UNFINISHED, Rehearsal, Status
from combat.analysis.spell import Spell
from combat.analysis.stored_rehearsals import read_progress, read_setup, read_stage
from core.queues import must_give_way
from rules.registry import game_of
from rules.rehearsal.findings import findings_of
from rules.rehearsal.run import Run
from rules.storage import dump

SECONDS_A_SAVE = 0.4
# It plays for this many saves before it gives way, since starting again costs a tenth of a second.
LEAST_SAVES = 3
# A fight that is still going this long after the last save is paused where it stands.
SECONDS_TO_PAUSE = 0.6
# Processor time for the fights, and as much again for a suggestion.
MOST_SECONDS = 60


@task(queue_name="rehearsals")
def rehearse(rehearsal_id: str) -> None:
    unfinished = Rehearsal.objects.filter(id=rehearsal_id, status__in=UNFINISHED)
    try:
        goes_on = play_spell(unfinished)
    except OperationalError:
        # The database was busy or away, and all that was saved still holds.
        goes_on = True
    except Exception:
        finish(unfinished, Status.FAILED)
        raise
    if goes_on:
        rehearse.enqueue(rehearsal_id)


def play_spell(unfinished: QuerySet[Rehearsal]) -> bool:
    """True if there is more to play. No transaction is open while fights are played."""
    row = unfinished.values_list("encounter__ruleset", "stage", "progress", "brief", "seconds").first()
    if row is None:
        return False
    ruleset, stage, progress, brief, seconds = row
    days_a_round = read_setup(brief).days_a_round or 1
    run = Run(game_of(ruleset), read_stage(stage), read_progress(progress))
    with closing(Spell(run, SECONDS_TO_PAUSE)) as spell:
        for saves in count(1):
            is_last = saves >= LEAST_SAVES and must_give_way(rehearse.queue_name)
            more, spent = spell.play_for(SECONDS_A_SAVE, is_last)
            as_read, seconds = unfinished.filter(seconds=seconds), seconds + spent
            found = {
                "findings": dump(findings_of(run, days_a_round) if run.progress.tally.fights else None),
                "share_done": run.progress.share_done if more else 1,
                "seconds": seconds,
            }
            searching = run.progress.search and run.progress.tally.fights == run.progress.fights
            if not more or seconds >= MOST_SECONDS * (2 if searching else 1):
                finish(as_read, Status.OUT_OF_TIME if more else Status.DONE, **found)
                return False
            if not as_read.update(status=Status.RUNNING, progress=dump(run.progress), **found):
                return False
            if is_last or run.progress.paused:
                break
    return True


def finish(rehearsals: QuerySet[Rehearsal], status: Status, **found: object) -> None:
    rehearsals.update(status=status, stage="", progress="", **found)
