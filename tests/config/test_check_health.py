"""A monitor asks whether the site is well."""

import os
import resource
import shutil
import signal
from types import SimpleNamespace

import pytest

from config.operations import supervisor
from tests.config.conftest import wait_until


@pytest.mark.django_db
def test_a_disk_that_is_nearly_full_is_reported(client, monkeypatch):
    assert client.get("/healthz").text == "ok"
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=2**20))
    answer = client.get("/healthz")
    assert (answer.status_code, answer.text) == (503, "The data folder's disk has less than 32 MB free.")


def test_a_disk_that_takes_no_writes_and_a_crashing_worker_are_reported(new_site):
    site = new_site()
    site.start()
    _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    for size, status in [(0, 503), (most, 200)]:
        for pid in site.running("granian"):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, most))
        assert site.get("/healthz").status_code == status

    def crash():
        for pid in site.running("keep_time"):
            os.kill(pid, signal.SIGKILL)
        answer = site.get("/healthz")
        return (answer.status_code, answer.text) == (503, "The timekeeper keeps stopping.")

    wait_until(crash)


def test_a_process_that_keeps_dying_is_well_only_once_it_has_stayed_up(monkeypatch):
    process = SimpleNamespace()
    monkeypatch.setattr(supervisor, "fork", lambda *_: process)
    child = supervisor.Child("timekeeper", "keep_time", print)

    def at(second, status=None):
        monkeypatch.setattr(supervisor, "time", SimpleNamespace(monotonic=lambda: second))
        process.exitcode = status
        child.tend()
        return child.failure()

    assert [at(0), at(1, status=1), at(5)] == ["", "The timekeeper has stopped.", ""]
    assert {at(6, status=1), at(10), at(39)} == {"The timekeeper keeps stopping."}
    assert at(41) == ""


def test_a_worker_rests_until_it_has_work_and_comes_back_unasked_if_it_dies(monkeypatch):
    started, tasks = [], []
    monkeypatch.setattr(supervisor, "fork", lambda *_: started.append(SimpleNamespace(exitcode=None)) or started[-1])
    child = supervisor.Child("default worker", "work default", print, has_work=lambda: bool(tasks))

    def at(second):
        monkeypatch.setattr(supervisor, "time", SimpleNamespace(monotonic=lambda: second))
        child.tend()
        return len(started), child.failure()

    assert at(0) == (1, "")
    started[-1].exitcode = 0
    assert {at(1), at(5), at(10)} == {(1, "")}
    tasks.append("mail")
    assert at(10.1) == (1, "")
    child.wake()
    assert at(10.1) == (2, "")
    tasks.clear()
    started[-1].exitcode = -signal.SIGKILL
    assert at(13) == (2, "The default worker has stopped.")
    child.wake()
    assert [at(13), at(15)] == [(2, "The default worker has stopped."), (3, "")]
    started[-1].exitcode = 0
    at(16)
    tasks.append("mail")
    assert at(17) == (4, "")
