"""PostgreSQL and Redis of the tests' own, on free loopback ports."""

import os
import shutil
import signal
import uuid
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
import pytest

from tests.support.processes import Process, free_port, program, run


@contextmanager
def postgres_server(*options):
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    initdb = Path(program("initdb", also_in=installed)).resolve()
    # PostgreSQL refuses to run as root, and another user cannot enter pytest's folders.
    user = "nobody" if os.geteuid() == 0 else None
    with TemporaryDirectory(prefix="publish-gate-postgres-") as folder:
        if user:
            shutil.chown(folder, user)
        setup = ["--username=gate", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        run(initdb, "--pgdata=data", *setup, user=user, cwd=folder)
        port = free_port()
        address = ["-h", "127.0.0.1", "-p", port, "-k", ""]
        with Process(
            [initdb.with_name("postgres"), "-D", "data", *address, *options],
            ready="ready to accept connections",
            log=Path(folder, "log"),
            url=f"postgres://gate@127.0.0.1:{port}",
            stop_signal=signal.SIGQUIT,
            user=user,
            cwd=folder,
        ) as server:
            yield server


def new_database(postgres):
    """The address of a new, empty database."""
    name = f"gate_{uuid.uuid4().hex}"
    with psycopg.connect(f"{postgres.url}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{postgres.url}/{name}"


def redis_server(folder):
    port = free_port()
    return Process(
        [program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""],
        ready="Ready to accept connections",
        log=folder / "redis.log",
        url=f"redis://127.0.0.1:{port}/0",
        cwd=folder,
    )


@pytest.fixture(scope="session")
def postgres():
    """Shared by the tests of one process: a test that stops it starts it again."""
    with postgres_server() as server:
        yield server


@pytest.fixture
def redis(tmp_path):
    with redis_server(tmp_path) as server:
        yield server
