"""An operator backs a site up and restores it."""

import json
import zipfile

import pytest

from tests.config.conftest import Site
from tests.logs.thawing import BACKUPS

FILL = """
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from accounts.notices.push.keys import site_key
site_key()
default_storage.save("portraits/pip.webp", ContentFile(bytes(range(256))))
"""
DESCRIBE = """
import json
from django.apps import apps
from django.conf import settings
from django.core import serializers
from django.core.files.storage import default_storage
rows = [row for model in apps.get_models() for row in json.loads(serializers.serialize("json", model.objects.all()))]
print(sorted(json.dumps(row, sort_keys=True) for row in rows))
print(settings.SECRET_KEY, default_storage.open("portraits/pip.webp").read())
"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("original") / "data")
    site.run("restore", BACKUPS[-1])  # it has rows in every table
    site.token = site.run("adduser", "Mog", "--moderator", "--token").split()[-1]
    site.python(FILL)
    site.backup = site.data.with_suffix(".zip")
    site.run("backup", site.backup)
    site.description = site.python(DESCRIBE)
    return site


def with_manifest(backup, path, **changes):
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(path, "w") as new:
        new.writestr("manifest.json", json.dumps(json.loads(old.read("manifest.json")) | changes))
    return path


def test_everything_comes_back_and_can_be_backed_up_while_it_runs(original, new_site, tmp_path):
    site = new_site()
    site.run("restore", original.backup)
    assert site.python(DESCRIBE) == original.description and "notices.pushkey" in original.description
    site.start()
    assert site.get("/api/me/", Authorization=f"Token {original.token}").status_code == 200
    site.run("backup", tmp_path / "live.zip")
    assert b"Mog" in zipfile.ZipFile(tmp_path / "live.zip").read("tables/auth_user.jsonl")
    assert (tmp_path / "live.zip").stat().st_mode & 0o777 == 0o600


def test_a_site_moves_to_postgresql_and_back(original, new_site, empty_postgresql, tmp_path):
    moved, returned = new_site(DATABASE_URL=empty_postgresql), new_site()
    moved.run("restore", original.backup)
    assert moved.python(DESCRIBE) == original.description
    moved.run("backup", tmp_path / "moved.zip")
    moved.run("adduser", "Pip", "--token")  # new rows get new ids
    returned.run("restore", tmp_path / "moved.zip")
    assert returned.python(DESCRIBE) == original.description


def test_a_site_is_never_restored_over(original):
    assert "is not empty" in original.attempt("restore", original.backup).stderr


@pytest.mark.parametrize("newer", [{"format": 2}, {"migrations": [["combat", "9999_x"]]}])
def test_a_newer_backup_is_refused(original, new_site, tmp_path, newer):
    backup = with_manifest(original.backup, tmp_path / "newer.zip", **newer)
    assert "Upgrade Turnpost" in new_site().attempt("restore", backup).stderr


def test_a_cut_off_backup_is_refused(original, new_site, tmp_path):
    (tmp_path / "half.zip").write_bytes(original.backup.read_bytes()[:500])
    assert "is damaged" in new_site().attempt("restore", tmp_path / "half.zip").stderr


def test_a_folder_without_a_site_makes_no_backup(new_site, tmp_path):
    assert "no site to back up" in new_site().attempt("backup", tmp_path / "empty.zip").stderr
    assert not list(tmp_path.glob("*empty.zip*"))
