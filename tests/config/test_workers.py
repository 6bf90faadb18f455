"""Background work survives its worker."""

import os
import signal
from datetime import timedelta

import pytest
from django.db import OperationalError, transaction
from django.utils import timezone
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from config.operations.doorbell import Doorbell
from config.operations.queues import MOST_STARTS, QueueWorker
from core.queues import has_ready_tasks, must_give_way, stopping

pytestmark = pytest.mark.django_db


@task
def add(left, right):
    return left + right


@task
def meet_an_outage():
    raise OperationalError("database or disk is full")


@task
def hear(signals):
    for number in signals:
        signal.raise_signal(number)


@pytest.fixture
def listening_worker():
    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM, signal.SIGQUIT)}
    worker = QueueWorker("default")
    worker.configure_signals()
    yield worker
    for number, handler in before.items():
        signal.signal(number, handler)
    stopping.clear()


def claimed(queue="default", times=1):
    row = DBTaskResult.objects.get(pk=add.using(queue_name=queue).enqueue(2, 3).id)
    for _ in range(times):
        row.claim(QueueWorker(queue).worker_id)
    return row


def test_a_restarted_worker_resumes_its_own_queue_only(run_tasks):
    notice, rehearsal = claimed(), claimed("rehearsals")
    QueueWorker("default").tidy()
    run_tasks()
    assert DBTaskResult.objects.get(pk=notice.pk).return_value == 5
    assert DBTaskResult.objects.running().get() == rehearsal


@pytest.mark.parametrize("first", [signal.SIGINT, signal.SIGTERM])
def test_a_task_is_finished_when_the_supervisor_repeats_a_signal_to_stop(listening_worker, first):
    row = DBTaskResult.objects.get(pk=hear.enqueue([int(first), int(signal.SIGTERM)]).id)
    row.claim(listening_worker.worker_id)
    listening_worker.run_task(row)
    assert (DBTaskResult.objects.successful().count(), listening_worker.running) == (1, False)


def test_a_second_ctrl_c_ends_the_worker_before_it_can_fail_its_task(listening_worker, monkeypatch):
    unfinished = []
    monkeypatch.setattr(os, "_exit", lambda _: unfinished.extend(DBTaskResult.objects.running()))
    row = DBTaskResult.objects.get(pk=hear.enqueue([int(signal.SIGINT)] * 2).id)
    row.claim(listening_worker.worker_id)
    listening_worker.run_task(row)
    assert unfinished == [row]


def test_a_task_that_keeps_killing_its_worker_is_given_up():
    poison = claimed(times=MOST_STARTS)
    QueueWorker("default").tidy()
    assert DBTaskResult.objects.failed().get() == poison


def test_a_task_that_met_an_outage_runs_again_later_but_not_for_ever():
    worker, row = QueueWorker("default"), DBTaskResult.objects.get(pk=meet_an_outage.enqueue().id)
    statuses = []
    for _ in range(MOST_STARTS):
        row.claim(worker.worker_id)
        worker.run_task(row)
        row.refresh_from_db()
        statuses.append(row.status)
        assert not DBTaskResult.objects.ready().exists()
    assert statuses == ["READY"] * (MOST_STARTS - 1) + ["FAILED"]


def test_old_tasks_are_cleared_away():
    old, recent = claimed(), claimed()
    old.set_successful(5)
    recent.set_successful(5)
    DBTaskResult.objects.filter(pk=old.pk).update(finished_at=timezone.now() - timedelta(days=8))
    QueueWorker("default").tidy()
    assert DBTaskResult.objects.get() == recent


def test_a_retry_that_was_queued_while_the_clock_was_a_year_ahead_does_not_wait_a_year():
    next_year = timezone.now() + timedelta(days=365)
    misdated, _rightly_dated = (add.using(run_after=next_year).enqueue(2, 3).id for _ in range(2))
    DBTaskResult.objects.filter(pk=misdated).update(enqueued_at=next_year)
    QueueWorker("default").tidy()
    assert [str(task.pk) for task in DBTaskResult.objects.ready()] == [misdated]


@pytest.mark.django_db(transaction=True)
def test_a_queue_has_work_only_while_a_task_of_its_own_is_due():
    add.enqueue(1, 1)
    add.using(queue_name="rehearsals", run_after=timezone.now() + timedelta(hours=1)).enqueue(2, 2)
    assert not has_ready_tasks("rehearsals")
    add.using(queue_name="rehearsals").enqueue(2, 3)
    assert has_ready_tasks("rehearsals")
    QueueWorker("rehearsals", until_idle=True).run()
    assert DBTaskResult.objects.finished().get().return_value == 5
    assert not has_ready_tasks("rehearsals")


def test_a_long_task_is_told_to_give_way_when_its_worker_must_stop(listening_worker):
    assert not must_give_way("default")
    listening_worker.running_task = True
    signal.raise_signal(signal.SIGTERM)
    assert must_give_way("default")


@pytest.mark.django_db(transaction=True)
def test_the_doorbell_rings_once_a_task_of_its_queue_can_be_seen():
    doorbell = Doorbell("rehearsals")
    add.enqueue(1, 1)
    with transaction.atomic():
        add.using(queue_name="rehearsals").enqueue(2, 3)
        add.using(queue_name="rehearsals").enqueue(2, 4)
        assert not doorbell.rings_within(0)
    assert [doorbell.rings_within(0), doorbell.rings_within(0)] == [True, False]
