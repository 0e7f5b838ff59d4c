"""The standalone site in real processes: the demo command, gunicorn and a Celery worker."""

import re
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import httpx
import pytest

from tests.support.processes import ROOT, Process, clean_environment, free_port, program, run
from tests.support.servers import new_database, redis_server


class Site:
    """One installation. `variables` are its PUBLISH_GATE_ variables, such as `broker_url`.

    `settings` names a module of this repository that its servers use instead of the usual one.
    """

    def __init__(self, folder, settings=None, **variables):
        self.folder, self._numbers = folder, count()
        variables = {"data_dir": folder / "data", "demo": 1, **variables}
        self.env = clean_environment(
            **{f"PUBLISH_GATE_{name.upper()}": str(value) for name, value in variables.items()}
        )
        if settings:
            self.env |= {"DJANGO_SETTINGS_MODULE": settings, "PYTHONPATH": str(ROOT)}

    @cached_property
    def api_key(self):
        """Made on first use, so the database must be migrated by then."""
        return self.manage("gate_keys", "create", "tests").strip()

    def manage(self, *arguments):
        return run(program("publish-gate"), "manage", *arguments, env=self.env, cwd=self.folder)

    def process(self, command, **options):
        log = self.folder / f"process-{next(self._numbers)}.log"
        return Process(command, log=log, env=self.env, cwd=self.folder, **options)

    def demo(self, executable=None):
        port = free_port()
        command = [executable or program("publish-gate"), "demo", "--port", port]
        return self.process(command, ready="Password", url=f"http://127.0.0.1:{port}")

    def web(self, *options):
        address = f"127.0.0.1:{free_port()}"
        command = [program("gunicorn"), "contributions.standalone.wsgi", f"--bind={address}"]
        command += ["--threads=8", "--preload", "--no-control-socket", *options]
        return self.process(command, ready="Booting worker", url=f"http://{address}")

    def worker(self, *options):
        command = [program("celery"), "--app=contributions.standalone", "worker"]
        command += ["--concurrency=1", "--without-mingle", "--loglevel=INFO", *options]
        return self.process(command, ready=" ready.")

    def host_client(self, web):
        """The JSON API, as the host's server calls it."""
        return httpx.Client(
            base_url=f"{web.url}/gate/api",
            headers={"Authorization": f"Bearer {self.api_key}"},
            timeout=30,
            trust_env=False,
        )


@dataclass(frozen=True)
class Stack:
    site: Site
    database_url: str
    postgres: Process
    redis: Process
    web: Process
    worker: Process
    api: httpx.Client


@contextmanager
def running_stack(folder, postgres, processes=1, **variables):
    """gunicorn, a worker, Redis and a new database in PostgreSQL."""
    with redis_server(folder) as redis:
        database_url = new_database(postgres)
        site = Site(folder, database_url=database_url, broker_url=redis.url, **variables)
        site.manage("migrate")
        with (
            site.web(f"--workers={processes}") as web,
            site.worker(f"--concurrency={processes}") as worker,
            site.host_client(web) as api,
        ):
            yield Stack(site, database_url, postgres, redis, web, worker, api)


def admin_login(demo):
    """The username and password that the demo printed."""
    return re.search(r"Username +(\S+)\s+Password +(\S+)", demo.output).groups()


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """`publish-gate demo` on SQLite, with no broker."""
    with Site(tmp_path_factory.mktemp("demo")).demo() as process:
        yield process
