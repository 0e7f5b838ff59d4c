from itertools import cycle

import pytest

from contributions import language_model, services
from contributions.models import Item
from contributions.standalone.catalog.models import Character
from contributions.system_checks import check_settings
from tests.support.moderation import ADMIN, KIND
from tests.support.texts import DRAFT, EDITED

pytestmark = pytest.mark.database

PROFILE = """Ada Quill

A clerk of lost letters.

She is patient with paper and short with people.

She has sorted the dead letters of the harbour post office for {} years.

Is it addressed to anyone?"""


def refuse(prompt):
    return 400, f"Cannot answer {prompt}", {}


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({"MODEL_FUNCTION": "string.capwords", "SAMPLES": 3}, []),
        ({"MODEL_URL": "http://127.0.0.1/v1", "MODEL_NAME": "m"}, []),
        ({"QUEUE": "celery", "SLOW_QUEUE": "celery"}, ["E008"]),
        ({"MODEL_KEY": None}, ["E009"]),
        ({"REVIEWER_SECONDS": 0}, ["E010"]),
        ({"SAMPLES": 2}, ["E011"]),
        ({"SAMPLES": 3}, ["E012"]),
        ({"MODEL_NAME": "m"}, ["E012"]),
        ({"MODEL_URL": "http://127.0.0.1/v1"}, ["E012"]),
        ({"MODEL_URL": "http://me:secret@127.0.0.1/v1", "MODEL_NAME": "m"}, ["E012"]),
        ({"MODEL_URL": "http://127.0.0.1", "MODEL_NAME": "m", "MODEL_KEY": "a secret"}, ["E012"]),
        ({"MODEL_URL": "http://127.0.0.1/v1", "MODEL_FUNCTION": "string.capwords"}, ["E012"]),
        ({"MODEL_FUNCTION": "string.nothing"}, ["E012"]),
        ({"MODEL_FUNCTION": "string.digits"}, ["E012"]),
    ],
)
def test_the_model_settings_are_checked(settings, values, expected):
    for name, value in values.items():
        setattr(settings, f"PUBLISH_GATE_{name}", value)
    found = check_settings()
    assert [message.id.removeprefix("publish_gate.") for message in found] == expected
    assert "secret" not in repr(found)


def test_any_function_can_be_the_model(settings):
    assert not language_model.is_configured()
    settings.PUBLISH_GATE_MODEL_FUNCTION = "string.capwords"
    assert language_model.load()("a reply") == "A Reply"


def test_the_demo_drafts_with_the_model_and_asks_about_its_samples(model, work, client, settings):
    settings.PUBLISH_GATE_SAMPLES = 3
    years = cycle([31, 40, 12])
    model.reply = lambda prompt: PROFILE.format(next(years))
    assert "Ada Quill" in client.post("/characters/new", follow=True).text
    assert model.requests[0]["headers"]["Authorization"] == f"Bearer {model.key}"
    work.messages.extend([*work.messages])
    work()
    assert len(model.requests) == 4
    check = services.check_publish(Item.objects.get(), Character.objects.get().private_text)
    (question,) = check.verdict.questions
    assert (question.span.field, question.reason.values["claim"]) == ("backstory", "31 years")


@pytest.mark.parametrize("reply", [refuse, lambda prompt: " ", lambda prompt: "a\0"])
def test_when_the_model_fails_the_demo_says_so_and_loses_nothing(model, db, client, reply):
    model.reply = lambda prompt: "Only one line."
    edit = client.post("/characters/new").url
    model.reply = reply
    assert "The model gave no draft" in client.post("/characters/new", follow=True).text
    page = client.post(edit.replace("edit", "regenerate"), {"name": "My unsaved name"}).text
    assert "The model gave no draft" in page
    assert "My unsaved name" in page
    assert Character.objects.get().private_text["backstory"] == "Only one line."
    assert Item.objects.get().draft_count == 1


@pytest.mark.parametrize(
    ("count", "options"),
    [
        (0, {"prompt": "A keeper"}),
        (3, {}),
        (3, {"prompt": "A keeper", "samples": [DRAFT]}),
        (3, {"prompt": "A keeper", "collect": False}),
    ],
)
def test_samples_are_collected_only_when_wanted(model, work, settings, count, options):
    settings.PUBLISH_GATE_SAMPLES = count
    services.record_draft(services.register_item("1", kind=KIND, author="a"), DRAFT, **options)
    assert not work.messages


def test_failed_sampling_is_reported_as_not_measured(model, work, settings, admin_client, caplog):
    settings.PUBLISH_GATE_SAMPLES, model.reply = 3, refuse
    item = services.register_item("1", kind=KIND, author="a")
    services.record_draft(item, DRAFT, prompt="A lighthouse keeper")
    work()
    check = services.check_publish(item, EDITED)
    assert check.passed
    assert "not measured" in check.verdict.signals["stability"]
    assert "Collecting them failed: mock at" in admin_client.get(f"{ADMIN}/check/{check.pk}/").text
    assert "has no samples" in caplog.text
    assert "lighthouse" not in caplog.text
