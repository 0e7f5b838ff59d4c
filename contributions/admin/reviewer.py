"""The tuning page's panel for the model reviewer."""

from typing import Any

from django.utils.safestring import mark_safe

from contributions import language_model
from contributions.admin.forms import PolicyForm
from contributions.services import fitness
from gate.stability.plot import plot
from gate.stability.reviewer import most_calls

SCORES = {"intra": "Asked again (intra alpha)", "inter": "Asked in other words (inter alpha)"}


def panel(form: PolicyForm) -> dict[str, Any]:
    """What is known of the prompt as it is typed, and of the reviewer in force."""
    kind, in_force, prompt = form.version.kind, form.version.reviewer_prompt, form.prompt
    run = fitness.measurement(kind, prompt) if prompt else None
    scores = (
        {title: run.report[name] for name, title in SCORES.items()} if run and run.report else {}
    )
    return {
        "has_model": language_model.is_configured(),
        "is_void": bool(in_force) and not fitness.fit_report(kind, in_force),
        "last": form.last_run,
        "run": run,
        # The chart escapes its own text.
        "scores": [(title, score, mark_safe(plot(score))) for title, score in scores.items()],
        "items": fitness.ITEMS,
        "calls": most_calls(fitness.ITEMS),
    }
