"""The upgrade to format 2 can be killed part of the way through, loses nothing, and gives the disk back."""

import json
import re
import signal

from tests.config.conftest import Site, new_database
from tests.logs.thawing import BACKUPS

# Restoring, without its migrations: the data folder as the release left it.
UNPACK = f"""
import json
from zipfile import ZipFile
from django.db import connection
from config.operations.restore import _restore_from
_restore_from(ZipFile({str(BACKUPS[0])!r}))
with connection.cursor() as cursor:
    cursor.execute("SELECT id, state, events FROM combat_step ORDER BY id")
    print(json.dumps([cursor.fetchall(), steps_on_disk(cursor)]))
"""
STEPS_ON_DISK = """
def steps_on_disk(cursor):
    sqlite = "SELECT sum(pgsize) FROM dbstat WHERE name = 'combat_step'"
    cursor.execute(sqlite if cursor.db.vendor == "sqlite" else "SELECT pg_table_size('combat_step')")
    return cursor.fetchone()[0]
"""
KILL_AT = 47
KILLED_UPGRADE = f"""
import importlib, itertools, os
from unittest import mock
from combat.packing import Packing
from config.operations.upgrade import upgrade_database
importlib.import_module("combat.migrations.0007_pack_steps").BATCH = 5
def pack(*arguments, pack=Packing.pack, calls=itertools.count(1), os=os):
    return os.kill(os.getpid(), 9) if next(calls) == {KILL_AT} else pack(*arguments)
with mock.patch.object(Packing, "pack", pack):
    upgrade_database()
"""
UPGRADE_AND_DESCRIBE = """
import json
from django.db import connection
from combat.models import Post, Step
from config.operations.upgrade import upgrade_database
upgrade_database()
for post in Post.objects.all():
    assert post.size == sum(len(step.packed) + len(step.events) + len(step.html) for step in post.steps.all())
with connection.cursor() as cursor:
    assert connection.vendor != "sqlite" or cursor.execute("PRAGMA freelist_count").fetchone()[0] == 0
    print(json.dumps([[[step.id, *step.unpack()] for step in Step.objects.order_by("id")], steps_on_disk(cursor)]))
"""


def progress_in(outcome):
    return [(int(done), int(total)) for done, total in re.findall(r"Packing steps: (\d+) of (\d+)", outcome.stderr)]


def test_a_killed_upgrade_goes_on_from_where_it_was(tmp_path):
    with new_database() as address:
        site = Site(tmp_path / "data", DATABASE_URL=address)
        steps, size = json.loads(site.python(STEPS_ON_DISK + UNPACK))
        killed = site.attempt("shell", "-v0", "-c", KILLED_UPGRADE)
        assert (killed.returncode, progress_in(killed)[0]) == (-signal.SIGKILL, (0, len(steps)))

        resumed = site.attempt("shell", "-v0", "-c", STEPS_ON_DISK + UPGRADE_AND_DESCRIBE)
        assert resumed.returncode == 0, resumed.stderr
        assert KILL_AT - 5 <= progress_in(resumed)[0][0] < KILL_AT
        assert progress_in(resumed)[-1] == (len(steps), len(steps))
        steps_after, size_after = json.loads(resumed.stdout)
        assert steps_after == steps
        assert size_after < size * 0.7
