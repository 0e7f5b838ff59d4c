"""Queries that every publish runs. The ORM takes longer to write one than a database to run it."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Expression, Model, QuerySet

Row = TypeVar("Row", bound=Model)


class _Argument(Expression):
    """Stands in a query's parameters for the argument at this position."""

    def __init__(self, position: int) -> None:
        super().__init__()
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", (self,)


def prepared(build: Callable[..., QuerySet[Row]]) -> Callable[..., list[Row]]:
    """Write a query's SQL once, and run it on each call. `build` may only filter by its arguments.

    They are keys, strings, numbers or times, and never None. Related rows are not selected.
    """

    @cache
    def written(count: int) -> tuple[type[Row], str, tuple[Any, ...]]:
        queryset = build(*map(_Argument, range(count)))
        return queryset.model, *queryset.query.sql_with_params()

    def run(*arguments: object) -> list[Row]:
        model, sql, parameters = written(len(arguments))
        given = [arguments[p.position] if isinstance(p, _Argument) else p for p in parameters]
        # SQLite stores a UUID as its hex digits, and PostgreSQL reads those too.
        values = [value.hex if isinstance(value, UUID) else value for value in given]
        return list(model._base_manager.raw(sql, values))

    return run
