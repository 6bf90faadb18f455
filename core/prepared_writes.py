"""A step's writes, with their SQL made once, for the reason that `core/prepared.py` gives. They send no signals.

No field converts its value, so these are only for rows of text, bytes, numbers, booleans and times.
"""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

from core.prepared import kept_cursor, with_names


def _quote(name: str | None) -> str:
    return connections[DEFAULT_DB_ALIAS].ops.quote_name(name or "")


def _time(value: datetime) -> Any:
    return connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value(value)


def _values(row: Model, names: Sequence[str]) -> dict[str, Any]:
    """By name, for the reason that `with_names` gives."""
    return {name: _time(value) if type(value := getattr(row, name)) is datetime else value for name in names}


@cache
def _insert(model: type[Model]) -> tuple[str, list[str]]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns, marks = ", ".join(_quote(field.column) for field in fields), ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {_quote(meta.db_table)} ({columns}) VALUES ({marks})"
    if meta.auto_field and connections[DEFAULT_DB_ALIAS].vendor != "sqlite":
        sql += f" RETURNING {_quote(meta.auto_field.column)}"
    names = [field.attname for field in fields]
    return with_names(sql, names), names


@cache
def _update(model: type[Model], changed: tuple[str, ...]) -> tuple[str, list[str]]:
    meta = model._meta
    by_name = {field.name: field for field in meta.concrete_fields if not field.primary_key}
    fields = [by_name[name] for name in changed]
    changes = ", ".join(f"{_quote(field.column)} = %s" for field in fields)
    sql = f"UPDATE {_quote(meta.db_table)} SET {changes} WHERE {_quote(meta.pk.column)} = %s"
    names = [field.attname for field in (*fields, meta.pk)]
    return with_names(sql, names), names


def insert_row(row: Model) -> None:
    """As `row.save(force_insert=True)`."""
    sql, names = _insert(type(row))
    cursor = kept_cursor()
    cursor.execute(sql, _values(row, names))
    if row._meta.auto_field:
        row.pk = cursor.fetchone()[0] if cursor.description else cursor.lastrowid
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update_row(row: Model, *names: str) -> None:
    """As `row.save(update_fields=names)`."""
    sql, columns = _update(type(row), names)
    kept_cursor().execute(sql, _values(row, columns))
