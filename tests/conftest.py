"""Fixtures for every test."""

import math

import pytest
from django.core.cache import caches
from django.test import Client
from django.utils import timezone
from django_tasks_db.management.commands.db_worker import Worker
from django_tasks_db.models import DBTaskResult
from hypothesis import settings as hypothesis_settings
from rest_framework.test import APIClient

from accounts.tokens import make_token
from core import site

pytest_plugins = ["tests.combat.tables", "tests.combat.planted_secrets"]

hypothesis_settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("repeatable")


@pytest.fixture(autouse=True)
def _forget_earlier_requests():
    # As in a running worker, the copy is at hand, so that no count of queries includes reading it.
    site._copy = site.Copy(site.Site(), site._stamp(), math.inf)
    timezone.deactivate()
    caches["template_fragments"].clear()


@pytest.fixture
def open_signup(db):
    """Anyone may sign up, with no invitation."""
    site.save_site(signup="open")


@pytest.fixture
def media(settings, tmp_path):
    """An empty folder for stored files."""
    settings.MEDIA_ROOT = tmp_path / "media"
    return settings.MEDIA_ROOT


@pytest.fixture
def client_for(db):
    """`client_for(user)` is a browser-like client, signed in; `client_for(None)` is a visitor."""

    def make(user, **options):
        client = Client(**options)
        if user is not None:
            client.force_login(user)
        return client

    return make


@pytest.fixture
def api_for(db):
    """`api_for(user)` is a client that sends JSON with that user's token; `api_for(None)` sends no token."""

    def make(user):
        client = APIClient()
        if user is not None:
            client.credentials(HTTP_AUTHORIZATION=f"Token {make_token(user)}")
        return client

    return make


@pytest.fixture
def run_tasks(db):
    """`run_tasks()` does what the background workers would, and fails if a task does."""
    worker = Worker(
        queue_names=["*"],
        excluded_queue_names=[],
        interval=0,
        batch=True,
        backend_name="default",
        startup_delay=False,
        max_tasks=None,
        worker_id="tests",
    )

    def run():
        while task := DBTaskResult.objects.ready().first():
            task.claim(worker.worker_id)
            worker.run_task(task)
            assert task.status == "SUCCESSFUL", task.traceback

    return run
