"""Trying each part of an installation, and saying how to mend what does not work."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from celery import current_app
from django.core import checks
from django.db import Error, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.urls import NoReverseMatch, reverse

import gate
from contributions import language_model
from contributions.conf import conf
from contributions.models import Check
from contributions.services import fitness, queue, scoring
from contributions.services.policies import current_policy, kinds
from contributions.warm_up import score_example
from gate.stability.model import ModelError, ask

# How long workers have to say that they are there. A busy machine needs most of it.
REPLY_SECONDS = 2.0


@dataclass(frozen=True, slots=True)
class Finding:
    part: str
    works: bool
    detail: str


class _FaultError(Exception):
    """A part does not work. The message says what to do."""


def diagnose() -> Iterator[Finding]:
    """Nothing is changed. A part is left out when one that it needs does not work."""
    yield _try("settings", _settings)
    yield _try("addresses", _addresses)
    yield (database := _try("database", _database))
    if database.works:
        yield _try("scorer", _scorer)
        yield _try("backlog", _backlog)
        yield _try("reviewer", _reviewer)
    if language_model.is_configured():
        yield _try("model", _model)
    yield (broker := _try("broker", _broker))
    if broker.works and conf.QUEUE:
        yield _try("workers", _workers)


def is_migrated() -> bool:
    return _migrations() <= MigrationRecorder(connection).applied_migrations().keys()


@cache
def _migrations() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).graph.leaf_nodes(Check._meta.app_label))


def _try(part: str, probe: Callable[[], str]) -> Finding:
    try:
        return Finding(part, True, probe())
    except _FaultError as fault:
        return Finding(part, False, str(fault))


def _settings() -> str:
    found = [m for m in checks.run_checks() if m.is_serious(checks.WARNING) and not m.is_silenced()]
    if found:
        raise _FaultError(" ".join(f"{m.id}: {m.msg} {m.hint or ''}" for m in found))
    return "The system checks pass."


def _addresses() -> str:
    try:
        return f"The API is at {reverse('publish_gate:api-root')}."
    except NoReverseMatch:
        raise _FaultError('Add include("contributions.urls") to the URL patterns.') from None


def _database() -> str:
    try:
        if not is_migrated():
            raise _FaultError("It is not migrated. Run the migrate command.")
    except Error as error:
        cause = str(error).partition("\n")[0]
        raise _FaultError(f"It does not answer ({cause}). Start it, or mend its address.") from None
    return f"{connection.display_name} answers, and is migrated."


def _scorer() -> str:
    score_example()
    for kind in kinds():
        try:
            score_example(current_policy(kind).policy)
        except gate.InputError as error:
            raise _FaultError(f"Mend the policy of {kind!r}: {error}") from None
    return "It scores a text under each kind's policy."


def _backlog() -> str:
    if count := scoring.overdue().count():
        raise _FaultError(f"Overdue checks: {count:,}. The gate_maintain command scores them.")
    return "No check is overdue."


def _reviewer() -> str:
    prompts = {kind: prompt for kind in kinds() if (prompt := current_policy(kind).reviewer_prompt)}
    for kind, prompt in prompts.items():
        if not fitness.fit_report(kind, prompt):
            raise _FaultError(
                f"The prompt of {kind!r} is not measured as fit on this model, so every text that "
                "passes goes to review. Measure it again, or switch it off."
            )
    return f"It is fit for: {', '.join(prompts)}." if prompts else "No kind has one."


def _model() -> str:
    try:
        ask(language_model.load(), "Reply with one word.")
    except (gate.InputError, ModelError) as error:
        raise _FaultError(str(error)) from None
    return f"{language_model.identity()} answers."


def _broker() -> str:
    if conf.QUEUE is None:
        return "There is no queue, so the web process scores each check."
    with queue.impatient_connection().clone() as broker:
        try:
            broker.ensure_connection(max_retries=0)
        except Exception as error:  # Each transport has errors of its own.
            raise _FaultError(
                f"{broker.as_uri()} does not answer ({type(error).__name__}). "
                "Start it, or mend its address. Until then the web process scores each check."
            ) from None
        return f"{broker.as_uri()} answers."


def _workers() -> str:
    queues = current_app.control.inspect(timeout=REPLY_SECONDS).active_queues() or {}

    def reading(wanted: str | None) -> list[str]:
        return [name for name in queues if any(q["name"] == wanted for q in queues[name])]

    if not (listening := reading(conf.QUEUE)):
        raise _FaultError(
            f"None reads the queue {conf.QUEUE!r}, so each check waits {conf.LEASE_SECONDS:g} s. "
            f"Start one with --queues={conf.QUEUE}."
        )
    tasks = current_app.control.inspect(listening, timeout=REPLY_SECONDS).registered() or {}
    if lacking := [name for name in listening if queue.SCORE_TASK not in tasks.get(name, ())]:
        raise _FaultError(f"{lacking[0]} lacks the gate's tasks. Call autodiscover_tasks().")
    if conf.SLOW_QUEUE and not reading(conf.SLOW_QUEUE):
        raise _FaultError(
            f"None reads the queue {conf.SLOW_QUEUE!r}, so background work is never done. "
            f"Start another with --queues={conf.SLOW_QUEUE}."
        )
    return f"Reading the queue {conf.QUEUE!r}: {', '.join(listening)}."
