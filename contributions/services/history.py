"""What another threshold would have made of past checks, from their stored word counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from django.db.models import Case, CharField, Q, Value, When
from django.db.models.functions import Cast
from numpy.typing import NDArray

from contributions.models import Check
from gate.pipeline import CLOSE_WORDS
from gate.policy import Policy
from gate.reasons import BLOCKING
from gate.verdict import Outcome

# Enough to know any rate to within a point, and few enough to follow a slider.
WINDOW = 20_000

Counts: TypeAlias = NDArray[np.int64]
Mask: TypeAlias = NDArray[np.bool_]

_GATED, _HELD, _UNGATED = range(3)
_BLOCKS_REGARDLESS = rf'"code": ?"({"|".join(BLOCKING)})"'


@dataclass(frozen=True, slots=True)
class History:
    """A kind's newest attempts that the threshold decides, and how many it has no say in."""

    ids: Sequence[str]
    authors: Sequence[str]
    credited: Counts
    total: Counts
    held: int
    """Empty, or with an open question: blocked at any threshold."""
    ungated: int
    """With nothing from a model: passed at any threshold."""


@dataclass(frozen=True, slots=True)
class Tally:
    attempts: int
    authors: int


@dataclass(frozen=True, slots=True)
class Preview:
    """Each attempt's credited words less those required, under the old policy and the new."""

    history: History
    before: Counts
    after: Counts

    @property
    def blocked(self) -> Mask:
        return self.after < 0

    @property
    def newly_blocked(self) -> Mask:
        return self.blocked & (self.before >= 0)

    @property
    def newly_passed(self) -> Mask:
        return ~self.blocked & (self.before < 0)

    @property
    def close(self) -> Mask:
        """Where the gate may abstain, which word counts alone cannot tell."""
        return np.abs(self.after) <= CLOSE_WORDS

    def tally(self, attempts: Mask) -> Tally:
        authors = {self.history.authors[at] for at in np.flatnonzero(attempts).tolist()}
        return Tally(int(attempts.sum()), len(authors))

    def nearest(self, attempts: Mask, count: int) -> list[str]:
        """The ids of those attempts that are nearest to the bar."""
        among = np.flatnonzero(attempts)
        order = np.argsort(np.abs(self.after[among]), kind="stable")
        return [self.history.ids[at] for at in among[order[:count]].tolist()]


def load_history(kind: str) -> History:
    # The columns are asked first, so that most verdicts are never opened.
    held = Q(scored_outcome=Outcome.BLOCK) & Q(verdict_data__reasons__regex=_BLOCKS_REGARDLESS)
    from_a_model = (
        Q(draft_count__gt=0)
        | Q(sample_count__gt=0)
        | Q(verdict_data__spans__regex=r'"origin": ?"reused"')
    )
    sort = Case(When(held, _HELD), When(from_a_model, _GATED), default=Value(_UNGATED))
    rows = list(
        Check.objects.filter(kind=kind, total_words__isnull=False)
        .order_by("-created_at")
        # As text, since making UUID objects would take longer than the query.
        .values_list(Cast("pk", CharField()), "author_key", "credited_words", "total_words", sort)[
            :WINDOW
        ]
    )
    gated = [row for row in rows if row[-1] == _GATED]
    held_count = sum(row[-1] == _HELD for row in rows)
    return History(
        ids=[row[0] for row in gated],
        authors=[row[1] for row in gated],
        credited=np.array([row[2] for row in gated], np.int64),
        total=np.array([row[3] for row in gated], np.int64),
        held=held_count,
        ungated=len(rows) - len(gated) - held_count,
    )


def margins(credited: Counts, total: Counts, policy: Policy) -> Counts:
    """Credited words less those that the policy requires. Below 0 is too few."""
    lengths, length_of = np.unique(total, return_inverse=True)
    required = np.array([policy.required_words(n) for n in lengths.tolist()], np.int64)
    return credited - required[length_of]


def preview(history: History, old: Policy, new: Policy) -> Preview:
    return Preview(history, *(margins(history.credited, history.total, p) for p in (old, new)))
