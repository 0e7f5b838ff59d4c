"""The tuning page's panel for the model reviewer."""

from typing import Any

from django.utils.safestring import mark_safe

from contributions import language_model
from contributions.models import PolicyVersion
from contributions.services import fitness
from gate.stability.plot import plot
from gate.stability.reviewer import most_calls

SCORES = {"intra": "Asked again (intra alpha)", "inter": "Asked in other words (inter alpha)"}


def panel(version: PolicyVersion, prompt: str) -> dict[str, Any]:
    """What is known of `prompt`, which may not be saved yet, and of the reviewer in force."""
    kind, in_force = version.kind, version.reviewer_prompt
    run = fitness.measurement(kind, prompt) if prompt else None
    scores = (
        {title: run.report[name] for name, title in SCORES.items()} if run and run.report else {}
    )
    return {
        "has_model": language_model.is_configured(),
        "is_void": bool(in_force) and not fitness.fit_report(kind, in_force),
        "last": fitness.last_run(kind),
        "run": run,
        # The chart escapes its own text.
        "scores": [(title, score, mark_safe(plot(score))) for title, score in scores.items()],
        "items": fitness.ITEMS,
        "calls": most_calls(fitness.ITEMS),
    }
