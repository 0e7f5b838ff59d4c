"""The empty round trip: a plain view stores a row and sends its id, and a worker updates it.

It has no API key, reads no body and stores no text. It sends and waits as a check does.
"""

import uuid

from celery import shared_task
from django.db import models
from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from contributions.services import queue
from contributions.standalone import urls

TASK = "benchmarks.finish"


class Trip(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    done = models.BooleanField(default=False)

    class Meta:
        app_label = "benchmarks"
        db_table = "trip"

    def __str__(self) -> str:
        return str(self.pk)


@shared_task(name=TASK, acks_late=True, reject_on_worker_lost=True, ignore_result=True)
def finish(trip_id: str) -> None:
    Trip.objects.filter(pk=trip_id).update(done=True)


@csrf_exempt
def round_trip(request: HttpRequest) -> JsonResponse:
    trip = Trip.objects.create()

    def is_done() -> bool:
        trip.refresh_from_db()
        return trip.done

    queue.send(trip.pk, TASK)
    queue.wait(is_done)
    return JsonResponse({"done": trip.done}, status=200 if trip.done else 504)


urlpatterns = [path("gate/api/empty", round_trip), *urls.urlpatterns]
