"""Bringing the database up to this version, safely."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from config.operations.database import keep_jit_off

MigrationName = tuple[str, str]

LOCK_FILE = "upgrade.lock"
UNFINISHED_FILE = "upgrade.unfinished"  # it names the copy that was taken first
COPIES_KEPT = 3


@contextmanager
def explained_failures() -> Iterator[None]:
    """Give an operator the cause in one line, where a traceback would bury it."""
    try:
        yield
    except (DatabaseError, sqlite3.Error) as error:
        raise CommandError(f"The database cannot be used: {error}") from error
    except OSError as error:
        raise CommandError(str(error)) from error


def refuse_newer(loader: MigrationLoader, applied: Iterable[MigrationName], what: str) -> None:
    squashed = {name for migration in loader.disk_migrations.values() for name in migration.replaces}
    if unknown := sorted(set(applied) - set(loader.disk_migrations) - squashed):
        names = ", ".join(".".join(name) for name in unknown)
        raise CommandError(f"{what} comes from a newer Turnpost (it has {names}). Upgrade Turnpost to open it.")


def _copy_sqlite(migrations: int) -> Path:
    """An upgrade that fails is tried at every restart, so a copy replaces any other with as many migrations."""
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    draft = folder / "unfinished.sqlite3"
    copy = folder / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}-at-{migrations}.sqlite3"
    try:
        with closing(sqlite3.connect(draft)) as target:
            connection.connection.backup(target)
        draft.replace(copy)
    finally:
        draft.unlink(missing_ok=True)
    for earlier in set(folder.glob(f"before-upgrade-*-at-{migrations}.sqlite3")) - {copy}:
        earlier.unlink()
    return copy


def _copy_before_upgrade(migrations: int, note: Path) -> Path:
    """An upgrade that was cut short keeps its first copy: the older Turnpost could not open a half-migrated one."""
    if note.exists():
        copy = settings.DATA_DIR / "backups" / note.read_text()
        if copy.is_file() and int(copy.stem.rpartition("-")[2]) < migrations:
            return Path(copy)
    copy = _copy_sqlite(migrations)
    note.write_text(copy.name)
    return copy


def _prune_copies(newest: Path) -> None:
    earlier = sorted(set(newest.parent.glob("before-upgrade-*.sqlite3")) - {newest}, reverse=True)
    for copy in earlier[COPIES_KEPT - 1 :]:
        copy.unlink()


def upgrade_database() -> Path | None:
    """Create or migrate the database. Return the copy that was taken first, if one was."""
    copy, note = None, settings.DATA_DIR / UNFINISHED_FILE
    with (settings.DATA_DIR / LOCK_FILE).open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)  # commands that start together take turns
        executor = MigrationExecutor(connection)
        applied = executor.loader.applied_migrations
        refuse_newer(executor.loader, applied, "This site's data")
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if applied and connection.vendor == "sqlite":
                copy = _copy_before_upgrade(len(applied), note)
            call_command("migrate", interactive=False, verbosity=0)
        note.unlink(missing_ok=True)
        if copy:
            _prune_copies(copy)
        call_command("createcachetable", verbosity=0)
        keep_jit_off()
    return copy
