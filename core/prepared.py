"""Queries compiled once, for the busiest paths: the ORM takes longer to write a lookup than the database to run it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet


class Prepared:
    """A `values_list` query, built with stand-in parameters and then run with real ones, in the order of its SQL."""

    def __init__(self, build: Callable[[], QuerySet[Any, Any]]) -> None:
        self._build = build

    @cached_property
    def _compiled(self) -> tuple[Any, str, Any]:
        compiler = self._build().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, _stand_ins = compiler.as_sql()
        return compiler, sql, compiler.get_converters([column[0] for column in compiler.select])

    def rows(self, *parameters: Any) -> list[Sequence[Any]]:
        compiler, sql, converters = self._compiled
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(sql, parameters)
            return list(compiler.apply_converters(cursor.fetchall(), converters))

    def stream(self, *parameters: Any) -> Iterator[Sequence[Any]]:
        """For rows that are too large to hold all at once."""
        compiler, sql, converters = self._compiled
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(sql, parameters)
            yield from compiler.apply_converters(cursor, converters)
