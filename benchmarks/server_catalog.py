"""Growing a PostgreSQL catalog from a few real items to many, faster than the API could."""

import psycopg

from contributions.passages import PASSAGE_WORDS, RUN_WORDS

ITEM, DRAFT, CHECK, SOURCE, FINGERPRINT = TABLES = [
    f"publish_gate_{name}" for name in ("item", "draft", "check", "source", "fingerprint")
]
# Beyond any id that the real items have.
STRIDE = 10_000
# How full the pages of a B-tree are when its keys arrive in no order.
RANDOM_FILL = 70


def _uuid(column: str) -> str:
    return f"md5({column}::text || copy)::uuid"


def _number(column: str) -> str:
    return f"{column} + copy * {STRIDE}"


COPIED = {
    ITEM: {"id": _uuid("id"), "target_id": _uuid("id"), "outside_author": _uuid("id")},
    DRAFT: {"id": _number("id"), "item_id": _uuid("item_id")},
    CHECK: {
        "id": _uuid("id"),
        "item_id": _uuid("item_id"),
        "fingerprint": "encode(sha256((fingerprint || copy)::bytea), 'hex')",
    },
    SOURCE: {
        "id": _number("id"),
        "item_id": _uuid("item_id"),
        "draft_id": _number("draft_id"),
        "checked_id": _uuid("checked_id"),
    },
}


def grow(url: str, items: int) -> None:
    """Copy every item with its draft and check. Each copy gets as many fingerprints, all new."""
    with psycopg.connect(url, autocommit=True) as database:
        # The copies refer only to each other, and checking that row by row would take minutes.
        database.execute("SET session_replication_role = replica")
        database.execute("SET maintenance_work_mem = '512MB'")
        copies = items // _one(database, f"SELECT count(*) FROM {ITEM}") - 1
        _add_fingerprints(database, copies)
        for table, changed in COPIED.items():
            names = [c.name for c in database.execute(f"SELECT * FROM {table} LIMIT 0").description]
            values = ", ".join(changed.get(name, name) for name in names)
            each = f"generate_series(1, {copies}) copy, {table}"
            database.execute(f"INSERT INTO {table} SELECT {values} FROM {each}")
        for table in (DRAFT, SOURCE):
            database.execute(f"SELECT setval('{table}_id_seq', max(id)) FROM {table}")
        database.execute("ANALYZE")
        database.execute("CHECKPOINT")


def stored(url: str) -> tuple[int, int, int, int]:
    """Items, fingerprints, and the bytes of all rows and of fingerprints alone, with indexes."""
    with psycopg.connect(url) as database:
        sizes = [_one(database, f"SELECT pg_total_relation_size('{table}')") for table in TABLES]
        estimate = f"SELECT reltuples::bigint FROM pg_class WHERE relname = '{FINGERPRINT}'"
        items = _one(database, f"SELECT count(*) FROM {ITEM}")
        return items, _one(database, estimate), sum(sizes), sizes[-1]


def _add_fingerprints(database: psycopg.Connection, copies: int) -> None:
    """Spread as real ones are, each the lowest of several hashes, so look-ups land among them."""
    rows = copies * _one(database, f"SELECT count(*) FROM {FINGERPRINT}")
    sources = _one(database, f"SELECT array_agg(id) FROM {SOURCE}")
    root = 1 / (PASSAGE_WORDS - RUN_WORDS + 1)
    listing = f"SELECT indexname, indexdef FROM pg_indexes WHERE tablename = '{FINGERPRINT}'"
    name, by_source = database.execute(f"{listing} AND indexname NOT LIKE '%pkey'").fetchone()
    with database.transaction():
        database.execute(f"ALTER TABLE {FINGERPRINT} DROP CONSTRAINT {FINGERPRINT}_pkey")
        database.execute(f"DROP INDEX {name}")
        # Rows that go into a table emptied in the same transaction are not written twice.
        database.execute(f"CREATE TEMPORARY TABLE first AS TABLE {FINGERPRINT}")
        database.execute(f"TRUNCATE {FINGERPRINT}")
        database.execute(
            f"""INSERT INTO {FINGERPRINT} (value, source_id)
            SELECT ((0.5 - (1 - n::float8 / {rows + 1}) ^ {root}) * 2 ^ 64)::bigint,
                (ARRAY{sources})[1 + n % {len(sources)}]
                + (1 + n / {len(sources)} % {copies}) * {STRIDE}
            FROM (SELECT generate_series(1, {rows}) n) numbers"""
        )
        database.execute(f"INSERT INTO {FINGERPRINT} TABLE first")
        database.execute(
            f"ALTER TABLE {FINGERPRINT} ADD PRIMARY KEY (value) WITH (fillfactor = {RANDOM_FILL})"
        )
        database.execute(f"ALTER INDEX {FINGERPRINT}_pkey RESET (fillfactor)")
        database.execute(by_source)


def _one(database: psycopg.Connection, query: str):
    return database.execute(query).fetchone()[0]
