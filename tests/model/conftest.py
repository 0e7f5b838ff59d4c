import pytest

from contributions import services
from contributions.services import fitness, queue
from contributions.tasks import slow
from contributions.testing import own_paragraph
from gate import Policy
from tests.support.model import QUESTION, SILENT, model_server, steady_reviewer
from tests.support.moderation import KIND, attempt


@pytest.fixture
def model(settings):
    with model_server() as server:
        server.reply, server.key = steady_reviewer, "sk-test-secret"
        settings.PUBLISH_GATE_MODEL_URL, settings.PUBLISH_GATE_MODEL_NAME = server.url, "mock"
        settings.PUBLISH_GATE_MODEL_KEY = server.key
        yield server


@pytest.fixture
def work(db, settings, monkeypatch):
    """Does what is on the slow queue. Its `messages` are what waits there."""
    settings.PUBLISH_GATE_SLOW_QUEUE, settings.PUBLISH_GATE_WAIT_SECONDS = "slow", 0
    messages = []
    monkeypatch.setattr("django.db.transaction.on_commit", lambda run: run())
    monkeypatch.setattr(queue, "put", lambda *message: messages.append(message) or True)

    def work():
        while messages:
            task, argument, _ = messages.pop(0)
            getattr(slow, task.removeprefix("publish_gate."))(argument)

    work.messages = messages
    return work


@pytest.fixture
def history(db):
    """Ten items that passed. The oldest three should get a yes."""
    for seed in range(10):
        attempt(f"old-{seed}", f"{own_paragraph(seed)} {SILENT * (seed < 3)}", draft=None)


@pytest.fixture
def switched_on(model, work, history, monkeypatch):
    with monkeypatch.context() as patch:
        # The same answers, without 146 requests for each test.
        patch.setattr("contributions.language_model.load", lambda temperature: steady_reviewer)
        fitness.start(KIND, QUESTION)
        work()
    return services.save_policy(KIND, Policy(), reviewer_prompt=QUESTION)
