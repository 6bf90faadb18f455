"""Nobody is signed out by an upgrade or a restore, and no queued work is lost.

`running-1.0.zip` is a backup that Turnpost 1.0 made of one encounter, with its GM signed in until the year 2999 and one
task of each kind queued. It is never written again.
"""

import json
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core import signing
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from combat.analysis.models import Rehearsal, Status
from tests.accounts.notices.conftest import channel  # noqa: F401 - so that no test here can reach Discord
from tests.config.conftest import Site, new_database
from tests.logs.thawing import thaw

BACKUP = Path(__file__).with_name("running-1.0.zip")
COOKIE = "h8lqiqc3534tr5z99457ijz7wxx921n2"
# Restoring, without its migrations: the data folder as the release left it.
UNPACK = f"""
from zipfile import ZipFile
from config.operations.restore import _restore_from
_restore_from(ZipFile({str(BACKUP)!r}))
"""
UPGRADE = "from config.operations.upgrade import upgrade_database; upgrade_database()"
DESCRIBE = f"""
import json
from django.test import Client
from combat.discord.models import Relay
from combat.models import EarlierProse, Report
browser = Client(SERVER_NAME="localhost")
browser.cookies["sessionid"] = {COOKIE!r}
print(json.dumps({{
    "signed in": "demo-gm" in browser.get("/settings/").text,
    "relays": [(relay.encounter.ruleset, relay.token) for relay in Relay.objects.all()],
    "reports": [(report.reporter.username, report.reason) for report in Report.objects.all()],
    "earlier prose": [earlier.text for earlier in EarlierProse.objects.all()],
    "next id": EarlierProse.objects.create(step=Report.objects.get().step).id,
}}))
"""


@pytest.mark.parametrize("way", ["upgrade", "restore"])
def test_its_gm_is_still_signed_in_and_moved_tables_keep_their_rows(way, tmp_path):
    with new_database() as address:
        site = Site(tmp_path / "data", DATABASE_URL=address)
        if way == "restore":
            site.run("restore", BACKUP)
        else:
            site.python(UNPACK)
            site.python(UPGRADE)
        assert json.loads(site.python(DESCRIBE)) == {
            "signed in": True,
            "relays": [["command-1.4", "fiction"]],
            "reports": [["demo-friend", "Arson"]],
            "earlier prose": ["[b]Ça brûle![/b] 火 <b>& 🕯"],
            "next id": 2,
        }


def test_a_session_that_a_change_of_key_signed_out_stays_out(db):
    migration = import_module("accounts.migrations.0002_rename_backend_in_sessions")
    text = signing.dumps({"_auth_user_backend": migration.OLD}, key="an earlier key", salt=migration.SALT)
    Session.objects.create(session_key="old", session_data=text, expire_date=timezone.now())
    migration.rename_backend(apps, None)
    assert Session.objects.get().session_data == text


def test_every_kind_of_queued_task_runs(media, run_tasks, mailoutbox, channel):  # noqa: F811
    thaw(BACKUP)
    queued = list(DBTaskResult.objects.filter(status="READY"))
    assert sorted(task.task_name for task in queued) == ["catch_up", "deliver", "rehearse", "send_notices"]
    DBTaskResult.objects.update(run_after=timezone.now())  # whatever this machine's clock says
    run_tasks()
    assert set(DBTaskResult.objects.values_list("status", flat=True)) == {"SUCCESSFUL"}
    assert [mail.subject for mail in mailoutbox] == ["[Turnpost] The kettle is on."]
    assert "Turnpost will follow" in channel.text
    assert Rehearsal.objects.get().status == Status.DONE
