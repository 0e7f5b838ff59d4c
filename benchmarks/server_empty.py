"""The empty round trip: a plain view stores a row and sends its id, and a worker updates it.

It has no API key, reads no body and stores no text. It is run in two ways, and the faster counts:
sending at once and asking eagerly, or waiting as a check does, for its turn and then less eagerly
in a crowd. A third sort also calls `gate.check`.
"""

import os
import time
import uuid
from itertools import cycle, islice
from pathlib import Path

from celery import shared_task
from django.db import models
from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

import gate
from benchmarks.server_client import publishes
from contributions.conf import conf
from contributions.services import queue
from contributions.standalone import urls

TEXTS = cycle(list(islice(publishes(Path(os.environ["PUBLISH_GATE_BENCHMARK_DATA"])), 200)))


class Trip(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    done = models.BooleanField(default=False)

    class Meta:
        app_label = "benchmarks"
        db_table = "trip"

    def __str__(self) -> str:
        return str(self.pk)


@shared_task(name="empty", acks_late=True, reject_on_worker_lost=True, ignore_result=True)
def finish(trip_id: str) -> None:
    Trip.objects.filter(pk=trip_id).update(done=True)


@shared_task(name="in-turn", acks_late=True, reject_on_worker_lost=True, ignore_result=True)
def finish_all(trip_id: str) -> None:
    finish.run(trip_id)
    queue.work_while_busy(lambda: Trip.objects.filter(done=False).update(done=True) > 0)


@shared_task(name="scored", acks_late=True, reject_on_worker_lost=True, ignore_result=True)
def score_and_finish(trip_id: str) -> None:
    drafts, text = next(TEXTS)
    gate.check(text, drafts)
    finish.run(trip_id)


@csrf_exempt
def round_trip(request: HttpRequest, task: str) -> JsonResponse:
    trip = Trip.objects.create()

    def is_done() -> bool:
        trip.refresh_from_db()
        return trip.done

    if task != "in-turn":
        queue.send(trip.pk, task)
        start = time.monotonic()
        time.sleep(queue.FIRST_PAUSE_SECONDS)
        while not is_done() and (waited := time.monotonic() - start) < conf.WAIT_SECONDS:
            time.sleep(waited * queue.PAUSE_SHARE)
    elif not (queue.wait_for_turn() and is_done()):
        queue.send(trip.pk, task)
        queue.wait(is_done)
    return JsonResponse({"done": trip.done}, status=200 if trip.done else 504)


urlpatterns = [path("gate/api/trips/<task>", round_trip), *urls.urlpatterns]
