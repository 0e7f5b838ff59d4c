"""Running the statements of a check, which are written in SQL that PostgreSQL and SQLite share.

The ORM takes several times longer to write a query than a database takes to run it. And a
statement whose text never changes can be prepared, so that PostgreSQL plans it only once.
"""

import json
import re
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, cached_property
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, OperationalError, connections, transaction
from django.db.models import Model

Row = TypeVar("Row", bound=Model)

# A statement may say `each(name)` for a table of each `value` in a parameter's list of numbers.
_EACH = re.compile(r"\beach\((\w+)\)")
_EACH_IN = {
    "postgresql": r"unnest(translate(%(\1)s, '[]', '{}')::bigint[]) AS value",
    "sqlite": r"json_each(%(\1)s)",
}
# A query may end in this, to pass over rows that others are changing. SQLite has one writer.
UNLESS_LOCKED = "FOR NO KEY UPDATE SKIP LOCKED"

_thread = threading.local()


@dataclass(frozen=True, slots=True)
class Step:
    """A statement that returns one column, which later steps read from the table `name(id)`."""

    name: str
    statement: str
    values: Mapping[str, object] = field(default_factory=dict)


def run(statement: str, /, **values: object) -> list[tuple[Any, ...]]:
    """The rows that a statement returns. Lists and dicts are passed to it as JSON."""
    database = connections[DEFAULT_DB_ALIAS]
    written = _in_dialect(statement, database.vendor)
    stored = {name: _stored(value, database) for name, value in values.items()}
    if database.settings_dict["OPTIONS"].get("prepare_threshold") is None:
        # Left open, another thread may collect it, and block on SQLite while it holds the lock.
        with database.cursor() as cursor:
            return _fetch(cursor, written, stored)
    return _fetch_prepared(database, written, stored)


def one(statement: str, /, **values: object) -> Iterator[Any] | None:
    """The values of its first row, from which several `Columns` can each read their own."""
    rows = run(statement, **values)
    return iter(rows[0]) if rows else None


def together(*steps: Step) -> set[str]:
    """Commit all of these steps or none, and name those that returned a row.

    PostgreSQL takes them as one statement, where a transaction would cost a trip for each and two
    more. There a step cannot see what another wrote, so it may rely only on what that returned.
    """
    database = connections[DEFAULT_DB_ALIAS]
    values = {name: value for step in steps for name, value in step.values.items()}
    if database.vendor == "sqlite":
        return _one_by_one(steps, values)
    statement = _as_one(*((step.name, step.statement) for step in steps))
    # Inside a transaction, a savepoint lets the caller go on after an `IntegrityError`.
    with transaction.atomic() if database.in_atomic_block else nullcontext():
        return {name for (name,) in run(statement, **values)}


class Columns(Generic[Row]):
    """Some or all of a model's columns: how a statement lists them, and how to read them back."""

    def __init__(self, model: type[Row], only: Collection[str] = ()) -> None:
        self.model = model
        self.fields = [f for f in model._meta.concrete_fields if not only or f.name in only]
        self.names = [field.attname for field in self.fields]

    def __format__(self, each: str) -> str:
        """`f"{columns}"` lists the names, and `f"{columns:draft.*}"` puts each in place of `*`."""
        return ", ".join((each or "*").replace("*", name) for name in self.names)

    def of(self, instance: Row) -> dict[str, Any]:
        return {name: getattr(instance, name) for name in self.names}

    def all(self, statement: str, /, **values: object) -> list[Row]:
        """The instances that a statement returns."""
        return [self.read(row) for row in run(statement, **values)]

    def read(self, row: Iterable[Any]) -> Row:
        """An instance from the next values of a row. Its other fields are loaded when used."""
        return self.model.from_db(DEFAULT_DB_ALIAS, self.names, self.values(row))

    def values(self, row: Iterable[Any]) -> list[Any]:
        return [convert(value) for convert, value in zip(self._converters, row, strict=False)]

    @cached_property
    def _converters(self) -> list[Callable[[Any], Any]]:
        return [_converter(each.get_col(self.model._meta.db_table)) for each in self.fields]


def _converter(column: Any) -> Callable[[Any], Any]:
    """What the ORM does to a value that it reads from this column."""
    database = connections[DEFAULT_DB_ALIAS]
    steps = database.ops.get_db_converters(column) + column.get_db_converters(database)

    def convert(value: Any) -> Any:
        for step in steps:
            value = step(value, column, database)
        return value

    return convert


@cache
def _as_one(*steps: tuple[str, str]) -> str:
    tables = ", ".join(f"{name}(id) AS ({statement})" for name, statement in steps)
    names = (f"SELECT '{name}' WHERE EXISTS (TABLE {name})" for name, _ in steps)
    return f"WITH {tables} {' UNION ALL '.join(names)}"


@transaction.atomic
def _one_by_one(steps: Iterable[Step], values: dict[str, object]) -> set[str]:
    earlier, returned = "", set()
    for step in steps:
        values[step.name] = ids = [id for (id,) in run(f"{earlier} {step.statement}", **values)]
        table = f"{step.name}(id) AS (SELECT value FROM each({step.name}))"
        earlier = f"{earlier}, {table}" if earlier else f"WITH {table}"
        if ids:
            returned.add(step.name)
    return returned


@cache
def _in_dialect(statement: str, vendor: str) -> str:
    if vendor == "sqlite":
        statement = statement.replace(UNLESS_LOCKED, "")
    return _EACH.sub(_EACH_IN[vendor], statement)


def _fetch(cursor: Any, statement: str, values: Mapping[str, object]) -> list[tuple[Any, ...]]:
    cursor.execute(statement, values)
    return list(cursor.fetchall())


def _fetch_prepared(
    database: Any, statement: str, values: Mapping[str, object]
) -> list[tuple[Any, ...]]:
    """Django would first try a kept connection with `SELECT 1`. Ours are as safe to repeat."""
    if database.connection and database.health_check_enabled and not database.health_check_done:
        with suppress(OperationalError):
            rows = _fetch(_preparing_cursor(database, statement), statement, values)
            database.health_check_done = True
            return rows
        database.close_if_health_check_failed()
    return _fetch(_preparing_cursor(database, statement), statement, values)


def _preparing_cursor(database: Any, statement: str) -> Any:
    """Django's own cursor writes the values into the statement, so it never prepares one."""
    database.ensure_connection()
    # Each statement keeps its own, which remembers how to read its columns.
    kept = vars(_thread)
    if statement not in kept or kept[statement].connection is not database.connection:
        kept[statement] = database.Database.Cursor(database.connection)
    wrap = database.make_debug_cursor if database.queries_logged else database.make_cursor
    return wrap(kept[statement])


def _stored(value: object, database: Any) -> object:
    match value:
        case UUID():
            # SQLite stores a UUID as its hex digits, and PostgreSQL reads those too.
            return value.hex
        case datetime():
            return database.ops.adapt_datetimefield_value(value)
        case dict() | list():
            return json.dumps(value)
    return value
