"""System checks for the app's settings."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from django.conf import settings
from django.core import checks
from django.db import DEFAULT_DB_ALIAS

from contributions import language_model
from contributions.conf import Settings, conf
from gate.errors import InputError
from gate.stability.drafts import MAX_SAMPLES, MIN_SAMPLES
from gate.text.fields import MAX_CHARACTERS

PREFIX = "PUBLISH_GATE_"
# A token cannot be revoked, so none outlives a day.
MAX_TOKEN_SECONDS = 86_400
# Proxies commonly give up on a request after this long.
MAX_SECONDS = 60
# No author waits longer for a model.
MAX_MODEL_SECONDS = 600
# An emoji takes twelve bytes, whether it is escaped for JSON or for a form.
MAX_BODY_BYTES = 12 * MAX_CHARACTERS


def check_settings(**kwargs: Any) -> list[checks.CheckMessage]:
    return [*_wrong_values(), *_wrong_model(), *_unknown_names(), *_unsuitable_host()]


def _wrong_values() -> Iterator[checks.Error]:
    if conf.QUEUE is not None and not (isinstance(conf.QUEUE, str) and conf.QUEUE):
        yield _wrong("E001", "QUEUE", 'a Celery queue\'s name, such as "celery", or None')
    if not (_is_number(conf.WAIT_SECONDS) and 0 <= conf.WAIT_SECONDS <= MAX_SECONDS):
        yield _wrong("E002", "WAIT_SECONDS", f"a number from 0 to {MAX_SECONDS}")
    if not (_is_number(conf.LEASE_SECONDS) and 0 < conf.LEASE_SECONDS <= MAX_SECONDS):
        yield _wrong("E003", "LEASE_SECONDS", f"a number above 0, up to {MAX_SECONDS}")
    if not _is_count(conf.MAX_ATTEMPTS):
        yield _wrong("E004", "MAX_ATTEMPTS", "a whole number, 1 or more")
    if not (_is_count(conf.TOKEN_SECONDS) and conf.TOKEN_SECONDS <= MAX_TOKEN_SECONDS):
        yield _wrong("E005", "TOKEN_SECONDS", f"a whole number from 1 to {MAX_TOKEN_SECONDS}")
    for name in ("CHECKS_PER_MINUTE", "METER_PER_MINUTE"):
        if (limit := getattr(conf, name)) is not None and not _is_count(limit):
            yield _wrong("E006", name, "a whole number, 1 or more, or None for no limit")
    slow = conf.SLOW_QUEUE
    if slow is not None and not (isinstance(slow, str) and slow and slow != conf.QUEUE):
        yield _wrong("E008", "SLOW_QUEUE", "the name of a queue that checks do not use, or None")


def _wrong_model() -> Iterator[checks.Error]:
    errors = []
    for name in ("MODEL_URL", "MODEL_NAME", "MODEL_KEY", "MODEL_FUNCTION"):
        if not isinstance(getattr(conf, name), str):
            errors.append(_wrong("E009", name, "a string"))
    for name in ("MODEL_SECONDS", "REVIEWER_SECONDS"):
        if not (_is_number(seconds := getattr(conf, name)) and 0 < seconds <= MAX_MODEL_SECONDS):
            errors.append(_wrong("E010", name, f"a number above 0, up to {MAX_MODEL_SECONDS}"))
    if type(conf.SAMPLES) is not int or not (
        conf.SAMPLES == 0 or MIN_SAMPLES <= conf.SAMPLES <= MAX_SAMPLES
    ):
        errors.append(_wrong("E011", "SAMPLES", f"0, or from {MIN_SAMPLES} to {MAX_SAMPLES}"))
    yield from errors
    if not errors and (language_model.is_configured() or conf.MODEL_NAME or conf.SAMPLES):
        try:
            language_model.load()
        except InputError as error:
            yield checks.Error("The model cannot be used.", hint=str(error), id="publish_gate.E012")


def _unknown_names() -> Iterator[checks.Warning]:
    known = [PREFIX + name for name in vars(Settings) if name.isupper()]
    for name in dir(settings):
        if name.startswith(PREFIX) and name not in known:
            yield checks.Warning(
                f"{name} is not a setting, so it has no effect.",
                hint=f"Did you mean {get_close_matches(name, known, n=1, cutoff=0)[0]}?",
                id="publish_gate.W001",
            )


def _unsuitable_host() -> Iterator[checks.Warning]:
    if (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or MAX_BODY_BYTES) < MAX_BODY_BYTES:
        yield checks.Warning(
            f"Django may refuse a text that is within the limit of {MAX_CHARACTERS:,} characters.",
            hint=f"Raise DATA_UPLOAD_MAX_MEMORY_SIZE to {MAX_BODY_BYTES:_}.",
            id="publish_gate.W002",
        )
    database = settings.DATABASES.get(DEFAULT_DB_ALIAS, {})
    mode = str(database.get("OPTIONS", {}).get("transaction_mode")).upper()
    if "sqlite" in database.get("ENGINE", "") and mode not in ("IMMEDIATE", "EXCLUSIVE"):
        yield checks.Warning(
            'On SQLite, authors who publish at the same moment may get "database is locked".',
            hint='Add "transaction_mode": "IMMEDIATE" and "timeout": 20 to its OPTIONS.',
            id="publish_gate.W003",
        )


def _is_number(value: object) -> bool:
    return type(value) in (int, float)


def _is_count(value: object) -> bool:
    return type(value) is int and value >= 1


def _wrong(number: str, name: str, wanted: str) -> checks.Error:
    return checks.Error(
        f"{PREFIX}{name} is not valid.", hint=f"Set it to {wanted}.", id=f"publish_gate.{number}"
    )
