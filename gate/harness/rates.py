"""From results to error rates, with intervals."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from gate.harness.baselines import BASELINES
from gate.harness.cases import Result

_Z = 1.959964  # A two-sided 95% interval.


@dataclass(frozen=True, slots=True)
class Rate:
    """How often the gate, and each baseline, was wrong in one group of cases."""

    name: str
    honest: bool
    cases: int
    errors: int
    rate: float
    low: float
    high: float
    baselines: dict[str, float]

    @property
    def evidence(self) -> str:
        """The count and the interval, in words."""
        return f"{self.errors:,} of {self.cases:,}; 95% interval {self.low:.2%} to {self.high:.2%}"

    def __str__(self) -> str:
        return f"{self.rate:.2%} ({self.evidence})"


@dataclass(frozen=True, slots=True)
class Summary:
    """Both errors: overall, by family and by language."""

    cheats_passed: Rate
    honest_stopped: Rate
    families: list[Rate]
    languages: list[Rate]


def summarise(results: Sequence[Result]) -> Summary:
    """The error rates of a run."""
    return Summary(
        _rate("all cheats", False, [result for result in results if not result.honest]),
        _rate("all honest edits", True, [result for result in results if result.honest]),
        _grouped(results, lambda result: result.family),
        _grouped(sorted(results, key=lambda result: result.language), lambda r: r.language),
    )


def _grouped(results: Iterable[Result], name: Callable[[Result], str]) -> list[Rate]:
    groups = defaultdict(list)
    for result in results:
        groups[name(result), result.honest].append(result)
    rates = [_rate(*key, group) for key, group in groups.items()]
    return sorted(rates, key=lambda rate: rate.honest)


def _rate(name: str, honest: bool, results: Sequence[Result]) -> Rate:
    wrong = [result.wrong for result in results]
    count = max(len(results), 1)
    baselines = {
        baseline: sum(result.baselines[column] != honest for result in results) / count
        for column, baseline in enumerate(BASELINES)
    }
    low, high = interval(wrong, [result.draft for result in results])
    return Rate(name, honest, len(results), sum(wrong), sum(wrong) / count, low, high, baselines)


def interval(wrong: Sequence[bool], drafts: Sequence[int]) -> tuple[float, float]:
    """Wilson's 95% interval, widened by as much as errors bunch on the same drafts."""
    if not wrong:
        return 0.0, 1.0
    rate, size = sum(wrong) / len(wrong), float(len(wrong))
    if 0 < rate < 1:
        excess = np.bincount(np.unique(drafts, return_inverse=True)[1], np.array(wrong) - rate)
        size /= max(1.0, float(excess @ excess) / (size * rate * (1 - rate)))
    centre = rate + _Z**2 / (2 * size)
    spread = _Z * math.sqrt(rate * (1 - rate) / size + _Z**2 / (4 * size**2))
    scale = 1 + _Z**2 / size
    return max((centre - spread) / scale, 0.0), min((centre + spread) / scale, 1.0)
