"""Writing a backup of a running site."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.conf import settings
from django.core.files.storage import default_storage
from django.core.management import CommandError
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader

from config.operations.archive import BATCH, FILES, FORMAT, MANIFEST, Manifest, models_at, stored_fields, table_entry
from config.operations.database import database_name
from config.operations.upgrade import refuse_newer


@contextmanager
def _snapshot() -> Iterator[None]:
    """Read every table as it was at one moment, without holding up anyone who posts."""
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    finally:
        connection.close()  # the next connection has the usual mode


def _write_tables(archive: ZipFile) -> None:
    loader = MigrationLoader(connection)
    migrations = sorted(loader.applied_migrations)
    if not migrations:
        raise CommandError(f"There is no site to back up in {database_name()}. Check TURNPOST_DATA and DATABASE_URL.")
    refuse_newer(loader, migrations, "This site's data")
    models = models_at(loader, migrations)
    columns = {table: list(stored_fields(model)) for table, model in models.items()}
    archive.writestr(MANIFEST, msgspec.json.encode(Manifest(FORMAT, settings.SECRET_KEY, migrations, columns)))
    for table, model in models.items():
        with archive.open(table_entry(table), "w", force_zip64=True) as entry:
            for row in model._base_manager.order_by().values_list(*columns[table]).iterator(BATCH):
                entry.write(msgspec.json.encode(row) + b"\n")


def _stored_files(folder: str = "") -> Iterator[str]:
    with suppress(FileNotFoundError):  # nothing has been stored yet
        folders, names = default_storage.listdir(folder)
        yield from (folder + name for name in names)
        for inner in folders:
            yield from _stored_files(f"{folder}{inner}/")


def _write_files(archive: ZipFile) -> None:
    for name in _stored_files():
        with (
            suppress(FileNotFoundError),  # deleted since it was listed
            default_storage.open(name) as file,
            archive.open(FILES + name, "w", force_zip64=True) as entry,
        ):
            shutil.copyfileobj(file, entry)


def back_up(path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it, since it holds the secret key."""
    if not path.parent.is_dir():
        raise CommandError(f"There is no folder {path.parent} to write the backup in.")
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as draft:
        try:
            with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=3) as archive:
                with _snapshot():
                    _write_tables(archive)
                _write_files(archive)
            draft.flush()
            os.fsync(draft.fileno())
            draft.close()
            Path(draft.name).replace(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)
