"""The backup format: a zip of a manifest, each table as lines of JSON, and the stored files.

Rows go through the models as they stood at the backup's own migrations, so one file suits either database and any
later version.
"""

from typing import Any

import msgspec
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

from config.operations.upgrade import MigrationName

FORMAT = 1
MANIFEST = "manifest.json"
FILES = "files/"
BATCH = 200  # rows held in memory at once


class Version(msgspec.Struct):
    """The one field that every format's manifest will have."""

    format: int


class Manifest(Version):
    secret_key: str
    migrations: list[MigrationName]
    columns: dict[str, list[str]]


def table_entry(table: str) -> str:
    return f"tables/{table}.jsonl"


def known_to(loader: MigrationLoader, migrations: list[MigrationName]) -> list[MigrationName]:
    """Leave out those that have since been squashed into another."""
    return [name for name in migrations if name in loader.graph.nodes]


def models_at(loader: MigrationLoader, migrations: list[MigrationName]) -> dict[str, type[Model]]:
    state = loader.graph.make_state(known_to(loader, migrations))
    models = state.apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}


def stored_fields(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    return {field.attname: field for field in model._meta.local_concrete_fields if not field.generated}
