"""Prompt stability: do a prompt's runs agree (intra), and do its paraphrases (inter)?"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from gate.errors import InputError
from gate.stability.alpha import DEFAULT_REPLICATES, Estimate, cumulative, estimate
from gate.stability.answers import Answer, tabulate
from gate.stability.levels import Level

STABLE_FROM = 0.8
# With fewer items, the interval is too rough to lean on.
FEW_ITEMS = 30
# Past this many runs, the cumulative series is taken at evenly spaced points.
MAX_POINTS = 50
_EXAMPLES = 3


@dataclass(frozen=True, slots=True)
class Report:
    """The stability of a prompt over one set of answers."""

    kind: str
    """Either intra or inter."""
    level: Level
    overall: Estimate
    """Over every answer, the malformed ones too."""
    well_formed: Estimate | None
    """Without the malformed answers. None if too few are left."""
    series: dict[float, Estimate]
    """Intra: by the number of runs so far. Inter: by the temperature of the paraphrases."""
    runs: int
    answers: int
    missing: int
    malformed: int
    malformed_examples: tuple[str, ...]
    disputed_items: int

    @property
    def stable(self) -> bool:
        """Whether alpha reaches 0.8, with and without the malformed answers."""
        scores = (self.overall, self.well_formed)
        return all(score is not None and score.alpha >= STABLE_FROM for score in scores)

    @property
    def advice(self) -> list[str]:
        """What the figures mean and what to do next, in plain words."""
        return [*_finding(self), *_caveats(self)]

    def __str__(self) -> str:
        lines = [
            f"{self.kind.capitalize()}-prompt stability, {self.level}: {self.overall}",
            f"  {self.overall.items:,} items, {self.runs:,} runs, "
            f"{self.missing:,} answers missing, {self.malformed:,} malformed",
        ]
        if self.malformed:
            lines.append(f"  malformed, such as {', '.join(map(repr, self.malformed_examples))}")
            lines.append(f"  without them: {self.well_formed or 'too few answers'}")
        by = "after {:g} runs" if self.kind == "intra" else "at temperature {:g}"
        lines += [f"  {by.format(at)}: {score}" for at, score in self.series.items()]
        return "\n".join([*lines, *self.advice])

    def to_dict(self) -> dict[str, Any]:
        """The report as data that `json.dumps` accepts."""
        name, key = (
            ("cumulative", "runs") if self.kind == "intra" else ("by_temperature", "temperature")
        )
        data = asdict(self)
        del data["overall"], data["series"]
        return {
            **asdict(self.overall),
            "stable": self.stable,
            **data,
            "level": self.level.value,
            "malformed_examples": list(self.malformed_examples),
            name: [{key: at, **asdict(score)} for at, score in self.series.items()],
            "advice": self.advice,
        }


def score_answers(
    answers: Sequence[Answer],
    *,
    level: Level = Level.NOMINAL,
    labels: Sequence[str] = (),
    replicates: int = DEFAULT_REPLICATES,
    seed: int = 0,
) -> list[Report]:
    """The intra report, the inter report or both, according to the answers that there are."""
    same = [answer for answer in answers if answer.temperature is None]
    reworded = [answer for answer in answers if answer.temperature is not None]
    if not answers:
        raise InputError("There are no answers to score.")
    return [
        _report(part, Level(level), labels, replicates, seed) for part in (same, reworded) if part
    ]


def _report(
    answers: Sequence[Answer], level: Level, labels: Sequence[str], replicates: int, seed: int
) -> Report:
    table = tabulate(answers, level, labels)
    runs, intra = table.every.shape[1], answers[0].temperature is None
    overall = estimate(table.every, level, replicates, seed)
    if overall is None:
        raise InputError("No item has answers from two runs, so there is nothing to compare.")
    points: Sequence[float]
    if intra:
        counts = np.unique(np.linspace(2, runs, MAX_POINTS).round().astype(int)).tolist()
        points, scores = counts, cumulative(table.every, counts, level, replicates, seed)
    else:
        points = sorted({at for at in table.temperatures if at is not None})
        columns = (np.array(table.temperatures) == at for at in points)
        scores = [estimate(table.every[:, kept], level, replicates, seed) for kept in columns]
    lowest, highest = np.fmin.reduce(table.every, axis=1), np.fmax.reduce(table.every, axis=1)
    return Report(
        kind="intra" if intra else "inter",
        level=level,
        overall=overall,
        well_formed=estimate(table.well_formed, level, replicates, seed),
        series={at: score for at, score in zip(points, scores, strict=True) if score},
        runs=runs,
        answers=table.every.size - table.missing,
        missing=table.missing,
        malformed=table.malformed.total(),
        malformed_examples=tuple(text[:40] for text, _ in table.malformed.most_common(_EXAMPLES)),
        disputed_items=int((lowest < highest).sum()),
    )


def _finding(report: Report) -> list[str]:
    overall, clean = report.overall, report.well_formed
    if clean is None:
        return ["Tighten the format: too few answers are one of the allowed labels to compare."]
    if overall.unanimous:
        return [
            "Every answer was the same label, so alpha is reported as 1. That does not show that "
            "the prompt tells items apart: add items that should get another label."
        ]
    if report.stable:
        return [f"Stable: alpha is {STABLE_FROM} or more. Runs that agree can still be wrong."]
    if clean.alpha >= STABLE_FROM:
        return [
            f"Fragile, because of the format: without the malformed answers alpha is "
            f"{clean.alpha:.3f}. Tighten the format: list the labels and ask for nothing else."
        ]
    cause = "runs of the same prompt" if report.kind == "intra" else "paraphrases of the prompt"
    return [
        f"Fragile: {cause} disagree, on {report.disputed_items:,} of {overall.items:,} items.",
        "Clarify the task: define each label, and say how to decide a doubtful case.",
        "Look at the data: the items that get different answers may be unclear to anyone.",
        "If it stays fragile, lower the temperature or change the model.",
    ]


def _caveats(report: Report) -> list[str]:
    overall, caveats = report.overall, []
    if overall.ci_lower < STABLE_FROM <= overall.ci_upper:
        caveats.append(f"The interval includes {STABLE_FROM}. More items would settle it.")
    if overall.items < FEW_ITEMS:
        caveats.append(f"With fewer than {FEW_ITEMS} items, the interval is only a rough guide.")
    weak = [f"{at:g}" for at, score in report.series.items() if score.alpha < STABLE_FROM]
    if weak and report.kind == "inter":
        caveats.append(
            f"Alpha is under {STABLE_FROM} at temperature {', '.join(weak)}. Read those "
            "paraphrases: they may no longer ask the same thing."
        )
    if report.malformed and report.level is not Level.NOMINAL:
        caveats.append("A malformed answer with no place on the scale is in neither figure.")
    return caveats
