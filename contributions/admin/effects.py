"""What a policy would do: to real attempts, and to the harness's cases."""

import math
from collections.abc import Sequence
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from contributions.admin.bars import Bar, bar_chart
from contributions.admin.forms import percent
from contributions.admin.rows import Row, with_details
from contributions.models import Check, PolicyVersion
from contributions.models.moderation import HarnessRun
from contributions.services import calibration, history
from gate.pipeline import CLOSE_WORDS
from gate.policy import Policy

EXAMPLES = 3
# Each histogram has this many bars, and one more for everything beyond.
BARS = 20
BARS_PER_TICK = 5
PERCENT_PER_BAR, WORDS_PER_BAR = 1, 3


def on_history(version: PolicyVersion, policy: Policy) -> dict[str, object]:
    past = history.load_history(version.kind)
    preview = history.preview(past, version.policy, policy)
    shares = 100 * past.credited / past.total
    sides = [preview.nearest(side, EXAMPLES) for side in (preview.blocked, ~preview.blocked)]
    examples = with_details(Check.objects.filter(pk__in=[*sides[0], *sides[1]]))
    found = {check.pk: Row(check) for check in examples}
    below, above = (
        [
            (row, policy.required_words(row.check.total_words or 0))
            for id in side
            if (row := found.get(UUID(id)))
        ]
        for side in sides
    )
    return {
        "count": len(past.ids),
        "held": past.held,
        "ungated": past.ungated,
        "blocked": int(preview.blocked.sum()),
        "blocked_before": int((preview.before < 0).sum()),
        "newly_blocked": preview.tally(preview.newly_blocked),
        "newly_passed": preview.tally(preview.newly_passed),
        "close": int(preview.close.sum()) if policy.confidence_forms else 0,
        "close_words": CLOSE_WORDS,
        "sides": {"Just short": below, "Just enough": above},
        "by_share": _histogram(
            preview, shares, PERCENT_PER_BAR, float(percent(policy.min_share)), "%"
        ),
        "by_words": _histogram(preview, past.credited, WORDS_PER_BAR, policy.min_words, " words"),
    }


def on_harness(kind: str, policy: Policy) -> dict[str, object]:
    """The last finished run at these thresholds, and any run that is under way."""
    newest = list(HarnessRun.objects.filter(kind=kind).order_by("-pk")[:2])
    run = next((run for run in newest if run.finished_at), None)
    families = calibration.errors_at(run.cases, policy) if run and run.cases else []
    return {
        "unfinished": next((run for run in newest if not run.finished_at), None),
        "run": run,
        "proposed_percent": percent(run.proposal["min_share"]) if run and run.proposal else None,
        "groups": [
            _group("Cheats passed", False, families),
            _group("Honest edits stopped", True, families),
        ]
        if families
        else [],
    }


def _group(title: str, honest: bool, families: Sequence[calibration.Errors]) -> dict[str, object]:
    own = [family for family in families if family.honest == honest]
    wrong, cases = sum(f.wrong for f in own), sum(f.cases for f in own)
    return {
        "whole": calibration.Errors(title, honest, wrong, cases),
        "worst": own[:EXAMPLES],
        "rest": own[EXAMPLES:],
    }


def _histogram(
    preview: history.Preview, values: NDArray[np.number], step: int, threshold: float, unit: str
) -> str:
    # Wider bars keep a high threshold in view.
    step *= max(1, math.ceil(threshold / (step * (BARS - BARS_PER_TICK))))
    places = np.minimum(values // step, BARS).astype(int)
    tones = {
        "blocked": preview.blocked & ~preview.newly_blocked,
        "newly-blocked": preview.newly_blocked,
        "newly-passed": preview.newly_passed,
        "passed": ~preview.blocked & ~preview.newly_passed,
    }
    counts = {tone: np.bincount(places[mask], minlength=BARS + 1) for tone, mask in tones.items()}
    bars = []
    for number in range(BARS + 1):
        parts = {tone: int(column[number]) for tone, column in counts.items()}
        low = number * step
        span = f"{low} to under {low + step}{unit}" if number < BARS else f"{low}{unit} or more"
        tick = "" if number % BARS_PER_TICK else f"{low}{'+' * (number == BARS)}"
        bars.append(Bar(f"{span}: {sum(parts.values()):,} attempts", parts, tick))
    return bar_chart(
        f"Past attempts by the author’s own part, with the threshold at {threshold:g}{unit}",
        bars,
        # Untouched drafts and full rewrites pile up at the ends, and would flatten the rest.
        top=max(bar.height for bar in bars[1:-1]),
        line=(threshold / step, f"{threshold:g}{unit}"),
    )
