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
        for pid in site.running("work default"):
            os.kill(pid, signal.SIGKILL)
        answer = site.get("/healthz")
        return (answer.status_code, answer.text) == (503, "The default worker keeps stopping.")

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
