"""Queries compiled once, for the busiest paths: the ORM takes longer to write a lookup than the database to run it.

Use it only for what every request, view of an encounter, step, search or saved draft runs, and for the storage count,
which is dozens of queries in one. tests/core/test_prepared_queries.py compares each use with the ORM.
"""

import re
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Expression, QuerySet

# These reach the database as they are, with no field to convert them.
Argument = str | int | list[str] | list[int] | None

_thread = threading.local()


class Parameter(Expression):
    """Stands in for an argument, or for one item of a list, while the query is compiled."""

    def __init__(self, name: str, index: int | None = None) -> None:
        super().__init__()
        self.name, self.index = name, index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]

    def value_in(self, arguments: dict[str, Any]) -> Any:
        value = arguments[self.name]
        return value if self.index is None else value[min(self.index, len(value) - 1)]


def padded(length: int) -> int:
    """A long list repeats its last item up to a power of two, so that few lengths need compiling."""
    return length if length <= 4 else 1 << (length - 1).bit_length()


def with_names(sql: str, names: Iterable[str]) -> str:
    """For SQLite, Django would search the whole of the SQL for unnamed placeholders each time that it runs."""
    placeholders = (f"%({name})s" for name in names)
    return re.sub("%[%s]", lambda found: next(placeholders) if found[0] == "%s" else found[0], sql)


def kept_cursor() -> CursorWrapper:
    """This thread's, since a new one costs as much as a lookup. Read all of one result before asking for the next."""
    database = connections[DEFAULT_DB_ALIAS]
    database.close_if_health_check_failed()
    cursor: CursorWrapper | None = getattr(_thread, "cursor", None)
    # Only a cursor that is made while Django is counting queries counts them.
    if not cursor or cursor.cursor.connection is not database.connection or database.queries_logged:
        cursor = _thread.cursor = database.cursor()
    return cursor


class Compiled(NamedTuple):
    compiler: Any
    sql: str
    constants: dict[str, Any]
    parameters: dict[str, Parameter]
    converters: Any

    def converted(self, rows: Iterable[Sequence[Any]]) -> Iterable[Sequence[Any]]:
        return self.compiler.apply_converters(rows, self.converters) if self.converters else rows


class Prepared:
    """A function that returns a `values_list` query. `rows(**arguments)` gives what `list(build(**arguments))` would.

    `build` runs once, on stand-ins, so it may only hand its arguments to filters, and loop over those that are lists.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Any]]) -> None:
        self.build = build
        self._compiled = lru_cache(maxsize=256)(self._compile)

    def _compile(self, **lengths: int | None) -> Compiled:
        stand_ins = {
            name: Parameter(name) if length is None else [Parameter(name, index) for index in range(length)]
            for name, length in lengths.items()
        }
        compiler = self.build(**stand_ins).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, values = compiler.as_sql()
        used = {value.name for value in values if type(value) is Parameter}
        if lost := [name for name, length in lengths.items() if length != 0 and name not in used]:
            # An `in` lookup on a foreign key turns stand-ins into text. Write `post__id__in` for `post__in`.
            raise TypeError(f"The argument {lost[0]!r} does not reach the query's SQL.")
        named = {f"p{place}": value for place, value in enumerate(values)}
        parameters = {name: value for name, value in named.items() if type(value) is Parameter}
        constants = {name: value for name, value in named.items() if name not in parameters}
        converters = compiler.get_converters([column[0] for column in compiler.select])
        return Compiled(compiler, with_names(sql, named), constants, parameters, converters)

    def _bind(self, arguments: dict[str, Argument]) -> tuple[Compiled, dict[str, Any]]:
        lengths = {name: padded(len(each)) if isinstance(each, list) else None for name, each in arguments.items()}
        query = self._compiled(**lengths)
        return query, query.constants | {name: each.value_in(arguments) for name, each in query.parameters.items()}

    def rows(self, **arguments: Argument) -> list[Sequence[Any]]:
        query, values = self._bind(arguments)
        cursor = kept_cursor()
        cursor.execute(query.sql, values)
        try:
            found = cursor.fetchall()
        except BaseException:
            # Half read, it would hold its connection to the database as it was.
            del _thread.cursor
            cursor.close()
            raise
        return list(query.converted(found))

    def stream(self, **arguments: Argument) -> Iterator[Sequence[Any]]:
        """For rows that are too large to hold all at once."""
        query, values = self._bind(arguments)
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(query.sql, values)
            yield from query.converted(cursor)
