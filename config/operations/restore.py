"""Making a site from a backup."""

import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import msgspec
from django.conf import settings
from django.contrib.auth.models import User
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from config.operations import archive as layout
from config.operations.database import database_name
from config.operations.queues import resume_tasks
from config.operations.supervisor import FAILURES_PREFIX
from config.operations.upgrade import LOCK_FILE, refuse_newer, upgrade_database

# What any command leaves in a data folder that holds no site.
_LEFT_BY_COMMANDS = (
    "secret_key",
    "turnpost.sqlite3",
    "static",
    "demo",
    "lost+found",
    "portraits.lock",
    LOCK_FILE,
    FAILURES_PREFIX,
)


def _refuse_unless_empty(backup: Path) -> None:
    names = [path.name for path in settings.DATA_DIR.iterdir() if path != backup.resolve()]
    if others := sorted(name for name in names if not name.startswith(_LEFT_BY_COMMANDS)):
        raise CommandError(f"{settings.DATA_DIR} is not empty (it holds {others[0]}). Restore into an empty folder.")
    if User._meta.db_table in connection.introspection.table_names() and User.objects.exists():
        raise CommandError(f"The database is not empty: {database_name()} holds a site. Restore into an empty one.")


def read_manifest(archive: ZipFile) -> layout.Manifest:
    text = archive.read(layout.MANIFEST)
    if msgspec.json.decode(text, type=layout.Version).format > layout.FORMAT:
        raise CommandError("This backup has a newer format than this Turnpost reads. Upgrade Turnpost to open it.")
    if damaged := archive.testzip():
        raise BadZipFile(f"{damaged} fails its checksum")
    return msgspec.json.decode(text, type=layout.Manifest)


def _load_table(model: type[Model], columns: list[str], lines: Iterator[bytes]) -> None:
    # Plain inserts, because saving a model would stamp its auto_now fields afresh.
    fields = [layout.stored_fields(model)[name] for name in columns]
    quote = connection.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({', '.join(['%s'] * len(fields))})"

    def prepare(line: bytes) -> list[Any]:
        return [
            None if value is None and field.null else field.get_db_prep_value(field.to_python(value), connection)
            for field, value in zip(fields, msgspec.json.decode(line), strict=True)
        ]

    with connection.cursor() as cursor:
        while rows := [prepare(line) for line in islice(lines, layout.BATCH)]:
            cursor.executemany(insert, rows)


def _load_tables(archive: ZipFile, manifest: layout.Manifest, models: dict[str, type[Model]]) -> None:
    with connection.cursor() as cursor:
        for table in models:  # migrations add rows of their own, which the backup holds too
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(table)}")
        for table, columns in manifest.columns.items():
            with archive.open(layout.table_entry(table)) as lines:
                _load_table(models[table], columns, lines)
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _load_files(archive: ZipFile) -> None:
    for entry in archive.namelist():
        name = entry.removeprefix(layout.FILES)
        # A storage service that the old site used has its files still.
        if entry.startswith(layout.FILES) and not default_storage.exists(name):
            with archive.open(entry) as file:
                default_storage.save(name, File(file))


def load_contents(archive: ZipFile, manifest: layout.Manifest, models: dict[str, type[Model]]) -> None:
    _load_tables(archive, manifest, models)
    _load_files(archive)


def _restore_from(archive: ZipFile) -> None:
    manifest = read_manifest(archive)
    executor = MigrationExecutor(connection)
    refuse_newer(executor.loader, manifest.migrations, "This backup")
    if set(executor.loader.applied_migrations) - set(manifest.migrations):
        raise CommandError("The database has tables newer than this backup. Restore into an empty folder and database.")
    targets = layout.known_to(executor.loader, manifest.migrations)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    executor.migrate(targets, [step for step in everything if (step[0].app_label, step[0].name) in targets])
    with transaction.atomic():
        load_contents(archive, manifest, layout.models_at(executor.loader, manifest.migrations))
        settings.SECRET_KEY_FILE.touch(mode=0o600)
        settings.SECRET_KEY_FILE.write_text(manifest.secret_key)
    # This process began with another key, and the migrations that follow must read what the old site signed.
    settings.SECRET_KEY = manifest.secret_key


def restore(path: Path) -> None:
    _refuse_unless_empty(path)
    try:
        with ZipFile(path) as archive:
            _restore_from(archive)
    except (BadZipFile, KeyError, zlib.error, msgspec.DecodeError) as error:
        raise CommandError(f"{path} is damaged, or is not a Turnpost backup: {error}") from error
    upgrade_database()
    resume_tasks()
