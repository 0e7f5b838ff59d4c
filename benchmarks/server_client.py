"""The host's server and its authors, as the server benchmark plays them."""

import json
import threading
import time
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from http.client import HTTPConnection
from itertools import count, cycle
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.corpus import rows

LENGTH = 5000
PARAGRAPH = 600
# As the modal does, once a request has waited in vain.
POLL_SECONDS = 0.25


@dataclass(frozen=True, slots=True)
class Call:
    path: str
    body: object


EMPTY, IN_TURN, SCORED = (Call(f"/trips/{task}", {}) for task in ("empty", "in-turn", "scored"))


class Host(threading.local):
    """A connection for each thread. A heavier client would add to both sides of a comparison."""

    def __init__(self, url: str, key: str) -> None:
        self.connection = HTTPConnection(url.removeprefix("http://"), timeout=120)
        self.headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}

    def ask(self, path: str, body: object = None) -> Any:
        method, sent = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        self.connection.request(method, f"/gate/api{path}", sent, self.headers)
        response = self.connection.getresponse()
        answer = response.read()
        if response.status >= 300:
            raise RuntimeError(f"{path} answered {response.status}: {answer[:200]!r}")
        return json.loads(answer)

    def prepare(self, drafts: list[str], text: str) -> Call:
        """Register a new author's item with its drafts. The call that is left checks `text`."""
        name = uuid.uuid4().hex
        item = self.ask("/items", {"kind": "story", "target_id": name, "author": name})
        for draft in drafts:
            self.ask(f"/items/{item['id']}/drafts", {"text": draft})
        return Call(f"/items/{item['id']}/checks", {"text": text})

    def timed(self, call: Call) -> tuple[float, Any]:
        """The milliseconds until the verdict, and the answer."""
        start = time.perf_counter()
        answer = self.ask(call.path, call.body)
        while answer.get("status") == "pending":
            time.sleep(POLL_SECONDS)
            answer = self.ask(f"/checks/{answer['id']}")
        if answer.get("status") == "failed":
            raise RuntimeError(f"Check {answer['id']} failed.")
        return 1000 * (time.perf_counter() - start), answer


def publishes(data: Path) -> Iterator[tuple[list[str], str]]:
    """Drafts and texts. Of ten authors, seven add a paragraph, two none, and one another's."""
    stories = "\n\n".join(dict.fromkeys(row["text"] for row in rows(data, "hanna_llm_stories")))
    people = [r["text"] for n in ("dolly", "l2r") for r in rows(data, n) if r["author"] == "human"]
    written = " ".join(Random(0).sample(sorted(set(people)), len(set(people))))
    drafts, paragraphs = cycle(_cut(stories, LENGTH)), iter(_cut(written, PARAGRAPH))
    for number in count():
        draft = next(drafts)
        if number % 10 in (3, 7):
            yield [draft], draft
            continue
        if number % 10 != 9:
            paragraph = next(paragraphs)
        half = (LENGTH - PARAGRAPH) // 2
        yield [draft], f"{draft[: half - 2]}\n\n{paragraph}\n\n{draft[2 - half :]}"


def _cut(text: str, length: int) -> list[str]:
    return [text[start : start + length] for start in range(0, len(text) - length, length)]
