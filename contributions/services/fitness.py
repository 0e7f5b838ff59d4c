"""Measuring whether a model reviewer's prompt is stable on a kind's own items."""

from itertools import count
from typing import Any
from uuid import UUID

from django.contrib.auth.base_user import AbstractBaseUser

from contributions import language_model
from contributions.models import Check
from contributions.models.moderation import ReviewerRun
from contributions.services import runs
from contributions.services.validation import in_order
from gate.errors import InputError
from gate.stability.model import Runner
from gate.stability.prompts import FEW_ITEMS
from gate.stability.reviewer import fingerprint, is_fit, measure_reviewer, most_calls
from gate.text.fields import require_storable
from gate.verdict import Outcome

TASK = "publish_gate.measure_reviewer"

# The fewest that give an interval to lean on. Each costs 14 calls to the model.
ITEMS = FEW_ITEMS
# How many passed checks are searched for items that mention a phrase.
NEWEST_CHECKS = 2000


def start(
    kind: str, prompt: str, *, mentioning: str = "", by: AbstractBaseUser | None = None
) -> ReviewerRun:
    """Measure in the background, unless a measurement is already under way."""
    require_storable(prompt + mentioning, "The prompt")
    return runs.start(ReviewerRun, kind, by, TASK, measure, prompt=prompt, mentioning=mentioning)


def measure(run_id: int) -> None:
    runs.perform(ReviewerRun, run_id, _measure)


def last_run(kind: str) -> ReviewerRun | None:
    return ReviewerRun.objects.filter(kind=kind).order_by("pk").last()


def measurement(kind: str, prompt: str) -> ReviewerRun | None:
    """The newest report on this prompt with the model that is configured now."""
    identity = fingerprint(prompt, language_model.identity())
    return ReviewerRun.objects.filter(kind=kind, report__fingerprint=identity).order_by("pk").last()


def fit_report(kind: str, prompt: str) -> dict[str, Any] | None:
    """That report, if it lets the reviewer run."""
    run = measurement(kind, prompt)
    return run.report if run and is_fit(run.report, prompt, language_model.identity()) else None


def require_fit(kind: str, prompt: str) -> None:
    if not fit_report(kind, prompt):
        raise InputError(
            "The reviewer can be switched on only once this very prompt is measured as fit."
        )


def _measure(run: ReviewerRun, progress: runs.Progress) -> dict[str, Any]:
    texts, answered = _texts(run.kind, run.mentioning), count(1)
    report = measure_reviewer(
        language_model.load(temperature=0),
        run.prompt,
        texts,
        model_name=language_model.identity(),
        model_at=language_model.load,
        runner=Runner(progress=lambda *_: progress(100 * next(answered) // most_calls(len(texts)))),
    )
    return {"report": report}


def _texts(kind: str, mentioning: str) -> list[dict[str, str]]:
    """The newest passed text of each item. Up to half mention the phrase, since a yes is rare."""
    passed = Check.objects.filter(kind=kind, scored_outcome=Outcome.PASS).order_by("-created_at")
    by_item: dict[UUID, dict[str, str]] = {}
    for check in passed.select_related("item").defer("verdict_data")[:NEWEST_CHECKS]:
        by_item.setdefault(check.item_id, in_order(check.item, check.text))
    phrase = mentioning.casefold()
    likely, others = list[dict[str, str]](), list[dict[str, str]]()
    for text in by_item.values():
        is_likely = phrase and phrase in " ".join(text.values()).casefold()
        (likely if is_likely else others).append(text)
    half = ITEMS // 2
    return [*likely[:half], *others, *likely[half:]][:ITEMS]
