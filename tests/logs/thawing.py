"""A frozen site, restored by this version and put in the test database."""

import tempfile
from functools import cache
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from config.operations import archive, restore
from tests.config.conftest import Site

BACKUPS = sorted(Path(__file__).parent.glob("format-*.zip"), key=lambda path: int(path.stem.split("-")[1]))


@cache
def upgraded(backup):
    """As an operator would: restore it, which migrates it, and back it up again."""
    site = Site(Path(tempfile.mkdtemp(dir=settings.DATA_DIR)) / "data")
    site.run("restore", backup)
    site.run("backup", site.data.with_suffix(".zip"))
    return site.data.with_suffix(".zip")


@cache
def tables():
    loader = MigrationLoader(connection)
    return archive.models_at(loader, list(loader.applied_migrations))


def thaw(backup):
    """It lasts until the test's transaction is rolled back."""
    with ZipFile(upgraded(backup)) as file:
        restore.load_contents(file, restore.read_manifest(file), tables())
    ContentType.objects.clear_cache()


@pytest.fixture
def stocked_site(db, media):
    """The newest frozen site, whose ids and dice are the same in every run."""
    thaw(BACKUPS[-1])
