"""An operator starts and stops the site."""

import os
import re
import signal
import socket
import sqlite3
from contextlib import closing

import pytest

from config.operations.static_files import collect_static_files
from tests.config.conftest import direct_session, wait_until


def test_a_first_start_needs_no_other_step(new_site):
    site = new_site()
    (site.data.parent / "rules.py").write_text("raise ImportError('a stranger in the working directory')")
    site.start()
    link = re.search(rf"http://127.0.0.1:{site.port}(/first-moderator/\w+/)", site.log.read_text())
    page = site.get(link[1])
    assert page.status_code == 200
    stylesheet = site.get(re.search(r'"(/static/core/site\.\w+\.css)"', page.text)[1], **{"Accept-Encoding": "br"})
    assert stylesheet.headers["Content-Encoding"] == "br"
    assert "immutable" in stylesheet.headers["Cache-Control"]
    assert (site.data / "secret_key").stat().st_mode & 0o777 == 0o600
    site.process.terminate()
    assert site.process.wait(60) == 0
    wait_until(lambda: not site.living())


def test_dead_children_come_back_and_none_outlives_a_killed_supervisor(new_site):
    site = new_site()
    site.start()
    killed = site.running("keep_time") + site.running("granian")
    for pid in killed:
        os.kill(pid, signal.SIGKILL)
    wait_until(lambda: set(site.running("keep_time")) - set(killed) and site.answers())
    site.process.kill()
    wait_until(lambda: not site.living())


def test_a_rehearsal_outlives_ctrl_c_and_its_helpers_do_not_outlive_their_worker(new_site):
    site = new_site(TURNPOST_REHEARSAL_CORES="2")
    headers = {"Authorization": "Token " + site.run("adduser", "gm", "--moderator", "--token").split()[-1]}

    def call(method, path, **data):
        return site.request(method, path, headers=headers, json=data or None).json()

    site.start()
    api = f"/api/encounters/{call('POST', '/api/encounters/', title='Soon')['id']}/rehearsals/"
    # Far more than it can play while this test runs.
    party, enemies = ["example~tamsin-tallow"] * 6, [{"enemy": "command-1.4~bramble-hound", "count": 8}]
    call("POST", api, party=party, enemies=enemies, chance=0.5)

    def helpers():
        seen = set()
        wait_until(lambda: seen.update(site.running("rehearsal helper")) or seen)
        return seen

    helpers()
    os.killpg(site.process.pid, signal.SIGINT)
    wait_until(lambda: not site.living())
    site.start()
    orphans = helpers()
    os.kill(site.running("work rehearsals")[0], signal.SIGKILL)
    wait_until(lambda: orphans.isdisjoint(site.living()))
    helpers()
    assert [each["status"] for each in call("GET", api)["results"]] == ["running"]


def test_a_client_that_sends_too_much_hears_why(new_site):
    site = new_site()
    site.start()
    with direct_session() as session:
        session.headers["Content-Type"] = "application/json"
        for size, status in [(30_000_000, 413), (900_000, 401), (2, 401)]:
            answer = session.patch(f"{site.address}/api/me/", bytes(size), timeout=60)
            assert (answer.status_code, "problems" in answer.json()) == (status, True)


def test_a_site_on_sqlite_spends_no_memory_on_the_other_driver(new_site):
    assert new_site().python("import sys, config.wsgi; print('psycopg' in sys.modules)") == "False"


def test_a_taken_port_is_named(new_site):
    site = new_site()
    with socket.create_server(("127.0.0.1", site.port)):
        assert f"port {site.port}: Address already in use" in site.attempt("serve", "--port", site.port).stderr


def test_the_demo_listens_on_loopback_only(new_site):
    assert "127.0.0.1 only" in new_site().attempt("serve", "--demo", "--host", "127.0.0.2").stderr


def test_the_demo_keeps_away_from_a_real_site(new_site):
    site = new_site(TURNPOST_DEMO="1", DATABASE_URL="postgres:///real", TURNPOST_SECRET_KEY="real")
    code = "from django.conf import settings as s; print(s.DATABASES['default']['NAME'], s.SECRET_KEY == 'real')"
    assert site.python(code) == f"{site.data}/demo/turnpost.sqlite3 False"


def test_an_upgrade_takes_a_copy_first_and_newer_data_is_refused(new_site):
    site = new_site()
    site.run("migrate", "auth")
    site.run("adduser", "Pip", "--token")
    (copy,) = (site.data / "backups").iterdir()
    with closing(sqlite3.connect(copy)) as before:
        assert before.execute("SELECT count(*) FROM auth_user").fetchone() == (0,)
    with closing(sqlite3.connect(site.data / "turnpost.sqlite3")) as database, database:
        database.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('combat', '9999_x', '2030-01-01')")
    assert "newer Turnpost (it has combat.9999_x)" in site.attempt("serve", "--port", site.port).stderr


def test_the_deployment_check_is_clean_behind_tls(new_site):
    site = new_site(TURNPOST_URL="https://fights.example.org")
    assert "no issues" in site.run("check", "--deploy", "--fail-level", "WARNING")


def test_hsts_binds_no_other_host(new_site):
    code = "from django.test import Client; print(Client().get('/healthz', secure=True)['Strict-Transport-Security'])"
    assert new_site(TURNPOST_URL="https://testserver").python(code) == "max-age=31536000"


def test_only_the_last_three_upgrades_keep_a_copy(new_site):
    site = new_site()
    site.run("migrate", "auth")
    folder = site.data / "backups"
    folder.mkdir()
    old = [f"before-upgrade-200{year}0101-000000.sqlite3" for year in range(4)]
    for name in [*old, "my-own.sqlite3"]:
        (folder / name).touch()
    site.run("adduser", "Pip", "--token")
    *kept, new, own = sorted(folder.iterdir())
    assert [path.name for path in (*kept, own)] == [*old[2:], "my-own.sqlite3"]
    assert new.stat().st_size


def test_an_upgrade_that_keeps_failing_keeps_its_first_copy_and_does_not_fill_the_disk(new_site):
    site = new_site()
    site.run("migrate", "auth")
    with closing(sqlite3.connect(site.data / "turnpost.sqlite3")) as database:
        database.execute("CREATE TABLE django_session (in_the_way)")
    copies = []
    for _ in range(3):
        assert "already exists" in site.attempt("adduser", "Pip", "--token").stderr
        copies.append(set((site.data / "backups").iterdir()))
    with closing(sqlite3.connect(site.data / "turnpost.sqlite3")) as database:
        database.execute("DROP TABLE django_session")
    site.run("adduser", "Pip", "--token")
    assert copies == [set((site.data / "backups").iterdir())] * 3
    assert len(copies[0]) == 1
    assert not (site.data / "upgrade.unfinished").exists()


@pytest.mark.parametrize("killed", ["granian", "serve"])
def test_a_web_worker_is_forked_and_does_not_outlive_its_server(new_site, tmp_path, killed):
    """Python 3.14 would not fork it by default, and it would then share no memory."""
    (tmp_path / "hook").mkdir()
    (tmp_path / "hook/sitecustomize.py").write_text("import multiprocessing; multiprocessing.set_start_method('spawn')")
    site = new_site(PYTHONPATH=str(tmp_path / "hook"))
    site.start()
    assert not site.running("spawn_main")
    (worker,) = site.running("granian worker")
    (server,) = set(site.running("granian")) - {worker} if killed == "granian" else [site.process.pid]
    os.kill(server, signal.SIGKILL)
    wait_until(lambda: worker not in site.living())
    wait_until(site.answers if killed == "granian" else lambda: not site.living())


def test_static_files_are_collected_again_only_when_one_has_changed(settings, tmp_path):
    source, collected = tmp_path / "source/site.css", tmp_path / "collected"
    source.parent.mkdir()
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [source.parent], collected
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    for text, is_collected in [("a {}", True), ("a {}", False), ("b {}", True)]:
        source.write_text(text)
        (collected / source.name).unlink(missing_ok=True)
        collect_static_files()
        assert (collected / source.name).exists() == is_collected
