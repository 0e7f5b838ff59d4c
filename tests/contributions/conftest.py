import json

import pytest
from django.test import Client

from contributions import services
from contributions.services import queue
from contributions.testing import host_headers
from tests.support.texts import DRAFT


@pytest.fixture
def author(django_user_model):
    return django_user_model.objects.create_user("author")


@pytest.fixture
def item(author):
    """An item with one field, `text`, and one draft."""
    item = services.register_item("1", kind="profile", author=author)
    services.record_draft(item, DRAFT, prompt="A lighthouse keeper")
    return item


@pytest.fixture
def sent(transactional_db, settings, monkeypatch):
    """The ids sent to a queue that no worker reads."""
    ids = []
    settings.PUBLISH_GATE_QUEUE = "checks"
    settings.PUBLISH_GATE_WAIT_SECONDS = 0
    settings.PUBLISH_GATE_LEASE_SECONDS = 60
    monkeypatch.setattr(queue, "send", lambda check_id: ids.append(check_id) or True)
    return ids


@pytest.fixture
def broken_scorer(monkeypatch):
    def crash(reading, **options):
        raise RuntimeError(f"Cannot score {reading.fields}")

    monkeypatch.setattr("gate.pipeline.judge", crash)


class ApiClient(Client):
    def call(self, path, body=None):
        if body is None:
            return self.get(f"/gate/api{path}")
        return self.post(f"/gate/api{path}", json.dumps(body), "application/json")


@pytest.fixture
def host(db):
    """The API, called by the host's server."""
    return ApiClient(headers=host_headers(), enforce_csrf_checks=True)


@pytest.fixture
def signed_in(db):
    """Gives the API as a user's browser calls it."""

    def client_of(user, **options):
        client = ApiClient(**options)
        client.force_login(user)
        return client

    return client_of


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for test in items:
        if {"db", "transactional_db"} & {*test.fixturenames} or test.get_closest_marker(
            "django_db"
        ):
            test.add_marker("database")
