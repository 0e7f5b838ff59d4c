"""Running the harness on a kind's own drafts, and proposing thresholds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from django.contrib.auth.base_user import AbstractBaseUser

from contributions.models import Draft
from contributions.models.moderation import Decision, HarnessRun, Review, ReviewReason
from contributions.services import runs
from contributions.services.history import margins
from contributions.services.policies import current_policy
from contributions.services.validation import in_order
from gate import harness
from gate.errors import InputError
from gate.policy import Policy

TASK = "publish_gate.calibrate"

# Some thousands of cases in all, which a moderator can wait for.
CASES_PER_FAMILY = 30
NEWEST_DRAFTS = 200
NEWEST_DECISIONS = 2000
# Calibration runs the harness twice: to choose the thresholds, and to test them.
_RUNS = 2


@dataclass(frozen=True, slots=True)
class Errors:
    """How many cheats of a family pass, or how many of its honest edits are stopped."""

    family: str
    honest: bool
    wrong: int
    cases: int

    @property
    def percent(self) -> float:
        return 100 * self.wrong / self.cases if self.cases else 0.0


def start(kind: str, by: AbstractBaseUser | None = None) -> HarnessRun:
    """Calibrate in the background, unless that is already under way."""
    return runs.start(HarnessRun, kind, by, TASK, calibrate)


def calibrate(run_id: int) -> None:
    """It only proposes: no policy is changed."""
    runs.perform(HarnessRun, run_id, _measure)


def errors_at(cases: Sequence[Sequence[Any]], policy: Policy) -> list[Errors]:
    """Each family's errors among a run's cases at a policy's thresholds, worst first."""
    families, honest, credited, total = zip(*cases, strict=True)
    lengths = np.array(total)
    passes = (margins(np.array(credited), lengths, policy) >= 0) & (lengths > 0)
    groups = list(zip(families, honest, strict=True))
    wrong = Counter(g for g, passed in zip(groups, passes.tolist(), strict=True) if passed != g[1])
    errors = [Errors(*group, wrong[group], size) for group, size in Counter(groups).items()]
    return sorted(errors, key=lambda family: (-family.percent, family.family))


def _measure(row: HarnessRun, report: runs.Progress) -> dict[str, Any]:
    kind = row.kind
    corpus, decisions = harness.build_corpus(_drafts(kind)), _decisions(kind)
    # A simulated author confirms nothing, so questions would count as errors of the threshold.
    base = replace(current_policy(kind).policy, watch_phrases=(), strict=False)
    results: list[harness.Result] = []

    def progress(run: Iterator[harness.Result], total: int) -> Iterator[harness.Result]:
        reported = 0
        for result in run:
            results.append(result)
            if (percent := 100 * len(results) // (_RUNS * total)) > reported:
                report(reported := percent)
            yield result

    try:
        found = harness.calibrate(
            corpus, base=base, decisions=decisions, per_family=CASES_PER_FAMILY, progress=progress
        )
    except InputError as too_few_drafts:
        plan = harness.Plan(corpus, per_family=CASES_PER_FAMILY)
        results = list(progress(harness.run(plan, base), len(plan)))
        proposal, warnings = None, [str(too_few_drafts)]
    else:
        warnings = found.warnings
        proposal = {
            "min_share": found.policy.min_share,
            "min_words": found.policy.min_words,
            "cheats_passed": f"{found.held_out.cheats_passed.rate:.1%}",
            "honest_stopped": f"{found.held_out.honest_stopped.rate:.1%}",
        }
    cases: list[harness.Result | harness.Decision] = [*results, *decisions]
    return {
        "draft_count": len(corpus.drafts),
        "decision_count": len(decisions),
        "cases": [(c.family, c.honest, c.credited_words, c.total_words) for c in cases],
        "proposal": proposal,
        "warnings": [*warnings, *corpus.notes],
    }


def _drafts(kind: str) -> list[harness.Draft]:
    newest = Draft.objects.filter(item__kind=kind).select_related("item").order_by("-pk")
    return [
        harness.Draft("\n\n".join(in_order(draft.item, draft.text).values()), draft.prompt)
        for draft in newest[:NEWEST_DRAFTS]
    ]


def _decisions(kind: str) -> list[harness.Decision]:
    """The model reviewer's flags are about content, so they say nothing of the threshold."""
    decided = Review.objects.filter(
        attempt__kind=kind, attempt__total_words__gt=0, decided_at__isnull=False
    ).exclude(reason=ReviewReason.REVIEWER)
    newest = decided.order_by("-decided_at")[:NEWEST_DECISIONS]
    return [
        harness.Decision(credited or 0, total or 0, honest=decision == Decision.APPROVED)
        for credited, total, decision in newest.values_list(
            "attempt__credited_words", "attempt__total_words", "decision"
        )
    ]
