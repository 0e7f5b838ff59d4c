"""Publish to verdict through gunicorn, Redis, a Celery worker and PostgreSQL, on loopback.

    python -m benchmarks.server DATA [round-trip] [sizes] [sqlite] [growth]

It starts its own servers, and needs about 4 GB of disk. The sides of each comparison take turns.
"""

import sys
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psycopg

from benchmarks import server_catalog
from benchmarks.server_client import EMPTY, IN_TURN, SCORED, Call, Host, publishes
from benchmarks.texts import LANGUAGES, as_html, edited_pair
from benchmarks.timing import against, header, row
from tests.support.servers import postgres_server
from tests.support.site import Site, running_stack

REAL_ITEMS = 100
TIMED = 200
CLIENTS = 8
ROUNDS, ROUND_CALLS = 4, 200
# So that no worker is still looking for the work of the side before.
SETTLE_SECONDS = 0.05
PUBLISHERS, PUBLISHES_EACH = 50, 6
SIZES = (500, 5_000, 50_000, 200_000)
REPEATS = 3
# Loading 100,000 items is quicker without replication's log. Commits still wait for the disk.
POSTGRES = ["--shared_buffers=512MB", "--wal_level=minimal", "--max_wal_senders=0"]
# As the page on operations advises.
POSTGRES += ["--default_toast_compression=lz4"]


@dataclass(frozen=True, slots=True)
class Server:
    host: Host
    database_url: str
    texts: Iterator[tuple[list[str], str]]

    def calls(self, count: int) -> list[Call]:
        return [self.host.prepare(*each) for each in islice(self.texts, count)]


@contextmanager
def serving(data: Path, postgres, items: int) -> Iterator[Server]:
    """The site with two web and two worker processes, and this many items stored."""
    options = {"settings": "benchmarks.server_settings", "benchmark_data": data.resolve()}
    with (
        TemporaryDirectory() as folder,
        running_stack(Path(folder), postgres, 2, **options) as stack,
    ):
        with psycopg.connect(stack.database_url) as database:
            database.execute("CREATE TABLE trip (id uuid PRIMARY KEY, done boolean NOT NULL)")
        host = Host(stack.web.url, stack.site.api_key)
        server = Server(host, stack.database_url, publishes(data))
        for call in server.calls(REAL_ITEMS):
            host.timed(call)
        server_catalog.grow(stack.database_url, items)
        yield server


def in_turns(sides: Mapping[str, tuple[Host, Sequence[Call]]]) -> dict[str, np.ndarray]:
    """Each side's p50 and p95, one call at a time."""
    times: dict[str, list[float]] = {name: [] for name in sides}
    for host, _ in sides.values():
        host.connection.close()
    for number in range(TIMED):
        for name, (host, calls) in sides.items():
            times[name].append(host.timed(calls[number])[0])
    return {name: np.percentile(each, [50, 95]) for name, each in times.items()}


def seconds_for(host: Host, calls: Sequence[Call]) -> float:
    time.sleep(SETTLE_SECONDS)
    with ThreadPoolExecutor(CLIENTS) as clients:
        start = time.perf_counter()
        list(clients.map(host.timed, calls))
        return time.perf_counter() - start


def round_trip(server: Server) -> None:
    def sides(count: int) -> dict[str, tuple[Host, list[Call]]]:
        return {
            "empty round trip": (server.host, [EMPTY] * count),
            "the same, waiting for its turn as a check does": (server.host, [IN_TURN] * count),
            "the same, and `gate.check` in the worker": (server.host, [SCORED] * count),
            "publish to verdict": (server.host, server.calls(count)),
        }

    times, spent = in_turns(sides(TIMED)), Counter[str]()
    warm_up, *rounds = [sides(ROUND_CALLS) for _ in range(1 + ROUNDS)]
    # Until now most web threads have had no request, and so no connection to the database.
    for side in warm_up.values():
        seconds_for(*side)
    for each in rounds:
        spent.update({name: seconds_for(*side) for name, side in each.items()})
    header("5,000 characters", "p50, ms", "p95, ms", f"a second, {CLIENTS} clients")
    for name in times:
        row(name, *times[name], ROUNDS * ROUND_CALLS / spent[name])
    empty, in_turn, _, check = (np.append(times[name], spent[name]) for name in times)
    ratios = check / np.minimum(empty, in_turn)
    row("times slower than the faster empty one", *(against(ratio, 2) for ratio in ratios))


def sizes(data: Path, host: Host) -> None:
    """Real edits throughout the text. Each is checked anew, with a few more spaces at its end."""
    header("text", "characters", "drafts", "HTTP (the meter), ms", "HTTP and Celery, ms")
    shapes = [(language, str, 1) for language in LANGUAGES] + [("en", as_html, 1), ("en", str, 50)]
    for language, form, drafts in shapes:
        for size in SIZES if drafts == 1 else SIZES[:3]:
            pairs = [edited_pair(data, language, size, seed) for seed in range(drafts)]
            text = form(pairs[0][1])[:-REPEATS]
            host.connection.close()
            check = host.prepare([draft for draft, _ in pairs], text).path
            times = [
                min(host.timed(Call(path, {"text": text + " " * n}))[0] for n in range(REPEATS))
                for path in (check.replace("checks", "meter"), check)
            ]
            row(f"{language}, {'plain' if form is str else 'HTML'}", f"{size:,}", drafts, *times)
            _erase(host, check)


def _erase(host: Host, check_path: str) -> None:
    """Or the next text, which has the same source, would be this one's reuse."""
    host.ask("/erasures", {"author": host.ask(check_path.removesuffix("/checks"))["target_id"]})


def growth(data: Path, postgres) -> None:
    with serving(data, postgres, 1_000) as small, serving(data, postgres, 100_000) as large:
        servers = {"small": small, "large": large}
        stored = {name: server_catalog.stored(each.database_url) for name, each in servers.items()}
        sides = {}
        for name, server in servers.items():
            server.host.connection.close()
            sides[name] = server.host, server.calls(TIMED)
        times = in_turns(sides)
    header("items", "fingerprints", "bytes an item", "of them, the index", "p50, ms", "p95, ms")
    for name, (items, fingerprints, total, index) in stored.items():
        row(f"{items:,}", f"{fingerprints:,}", total / items, index / items, *times[name])
    row("times slower", "", "", "", *(against(r, 1.2) for r in times["large"] / times["small"]))


def sqlite(data: Path) -> None:
    """Each publisher registers, drafts, checks and publishes, with no broker."""
    with TemporaryDirectory() as folder:
        site = Site(Path(folder))
        site.manage("migrate")
        with site.web("--workers=2", f"--threads={PUBLISHERS}") as web:
            host = Host(web.url, site.api_key)

            def publish(texts: tuple[list[str], str]) -> float:
                call = host.prepare(*texts)
                took, check = host.timed(call)
                if check["outcome"] == "pass":
                    host.ask(call.path.replace("checks", "publish"), call.body)
                return took

            work = list(islice(publishes(data), PUBLISHERS * PUBLISHES_EACH))
            with ThreadPoolExecutor(PUBLISHERS) as publishers:
                done = [publishers.submit(publish, texts) for texts in work]
    times = [each.result() for each in done if not each.exception()]
    header("SQLite: publishers at once", "publishes", "errors", "p50, ms", "p95, ms")
    row(PUBLISHERS, len(done), against(len(done) - len(times), 0), *np.percentile(times, [50, 95]))


def main() -> None:
    data, parts = Path(sys.argv[1]), sys.argv[2:] or ["round-trip", "sizes", "sqlite", "growth"]
    with postgres_server(*POSTGRES) as postgres:
        if {"round-trip", "sizes"} & {*parts}:
            with serving(data, postgres, 1_000) as server:
                if "round-trip" in parts:
                    round_trip(server)
                if "sizes" in parts:
                    sizes(data, server.host)
        if "sqlite" in parts:
            sqlite(data)
        if "growth" in parts:
            growth(data, postgres)


if __name__ == "__main__":
    main()
