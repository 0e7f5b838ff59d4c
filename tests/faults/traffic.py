"""Authors who keep publishing through a host's server, whatever happens to the gate."""

import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count

import httpx

from contributions.testing import own_paragraph
from tests.support.processes import wait_until
from tests.support.texts import DRAFT

KIND = "post"
AUTHORS = 8
POLL_SECONDS = 0.1

_numbers = count()


@dataclass(frozen=True)
class Publish:
    text: str
    edited: bool
    check: dict
    seconds: float
    published: bool
    refusal: str | None


class Traffic:
    """One author in three leaves the draft as it is. All ask to publish, whatever the verdict."""

    def __init__(self, api):
        self.api, self.done, self.clicks = api, [], 1
        self.slowest_plain_call = 0.0
        self._stopping = False

    def __enter__(self):
        self._pool = ThreadPoolExecutor(2 * AUTHORS)
        self._authors = [self._pool.submit(self._keep_publishing) for _ in range(AUTHORS)]
        return self

    def __exit__(self, *error):
        self._stopping = True
        for author in self._authors:
            author.result()
        self._pool.shutdown()

    def go_on(self, publishes=2 * AUTHORS):
        """Wait for this many more. By default, for some that both start and end meanwhile."""
        goal = len(self.done) + publishes
        wait_until(lambda: len(self.done) >= goal or any(a.done() for a in self._authors))

    def call(self, path, body=None):
        """Try again, as a host would, while there is no connection or no database."""

        def answered():
            try:
                response = self.api.get(path) if body is None else self.api.post(path, json=body)
            except httpx.TransportError:
                return None
            assert response.status_code in (200, 201, 202, 409, 503), response.text
            return response.status_code != 503 and response

        return wait_until(answered).json()

    def new_item(self):
        name = str(uuid.uuid4())
        item = self.call("/items", {"kind": KIND, "target_id": name, "author": name})
        self.call(f"/items/{item['id']}/drafts", {"text": DRAFT})
        return f"/items/{item['id']}"

    def decided(self, check):
        def is_decided():
            check.update(self.call(f"/checks/{check['id']}"))
            return check["status"] != "pending" or time.sleep(POLL_SECONDS)

        if check["status"] == "pending":
            wait_until(is_decided)
        return check

    def publish(self, item, text, edited=True):
        start, body = time.monotonic(), {"text": text}
        again = [
            self._pool.submit(self.call, f"{item}/checks", body) for _ in range(self.clicks - 1)
        ]
        check = self.decided(self.call(f"{item}/checks", body))
        assert all(click.result()["id"] == check["id"] for click in again)
        answered = time.monotonic()
        refusal = self.call(f"{item}/publish", body).get("error", {}).get("code")
        self.slowest_plain_call = max(self.slowest_plain_call, time.monotonic() - answered)
        self.done.append(
            done := Publish(text, edited, check, answered - start, not refusal, refusal)
        )
        return done

    def _keep_publishing(self):
        item = self.new_item()
        while not self._stopping:
            number = next(_numbers)
            if number % 3:
                self.publish(item, f"{DRAFT} {own_paragraph(number)}")
            else:
                self.publish(item, DRAFT + " " * number, edited=False)
