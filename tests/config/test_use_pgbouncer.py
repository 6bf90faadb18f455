"""An operator puts PgBouncer in front of PostgreSQL."""

import os
import shutil
import socket
import subprocess
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.config.conftest import spare_port, wait_until
from tests.logs.thawing import BACKUPS

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


def listens(port):
    with socket.socket() as link:
        return link.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(params=["session", "transaction"])
def pooled(request, empty_postgresql, tmp_path):
    if not PGBOUNCER and not os.environ.get("CI"):
        pytest.skip("Install pgbouncer to test through it.")
    server, port = urlsplit(empty_postgresql), spare_port()
    password = f"password={server.password}" if server.password else ""
    (tmp_path / "pgbouncer.ini").write_text(
        f"[databases]\nsite = host={server.hostname} port={server.port or 5432} dbname={server.path[1:]}"
        f" user={server.username} {password}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        f"pool_mode = {request.param}\n"
    )
    unprivileged = ["--user=nobody"] if os.geteuid() == 0 else []
    with subprocess.Popen([PGBOUNCER, "--quiet", *unprivileged, tmp_path / "pgbouncer.ini"]) as pooler:
        try:
            wait_until(lambda: listens(port))
            yield f"postgres://pip:hunter2@127.0.0.1:{port}/site?sslmode=disable&application_name=turnpost"
        finally:
            pooler.kill()


def test_a_site_is_restored_and_backed_up_through_it_with_the_jit_off(new_site, pooled, empty_postgresql, tmp_path):
    site, file = new_site(), tmp_path / "turnpost.env"
    file.write_text(f"TURNPOST_DATA={site.data}\nDATABASE_URL={pooled}\n")
    for command in (["restore", BACKUPS[-1]], ["backup", tmp_path / "site.zip"]):
        said = site.run("--env-file", file, *command)
        assert f"PostgreSQL database site on 127.0.0.1 port {urlsplit(pooled).port}" in said
        assert "hunter2" not in said
    code = "from django.db import connection; print(*connection.cursor().execute('SHOW jit').fetchone())"
    assert site.run("--env-file", file, "shell", "-v0", "-c", code) == "off"
    with psycopg.connect(empty_postgresql) as later:  # as the pooler opens one, when it retires an old session
        assert later.execute("SHOW jit").fetchone() == ("off",)
