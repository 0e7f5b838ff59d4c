"""The writing score: 1 for what counts cannot tell from human writing, towards 0 for padding."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from gate.text.words import read
from gate.writing import runs
from gate.writing.axes import STATISTICS, Axis, measure
from gate.writing.counts import Floats
from gate.writing.documents import Document
from gate.writing.layout import Layout
from gate.writing.pack import Pack
from gate.writing.reference import by_axis
from gate.writing.signals import SIGNALS, weigh
from gate.writing.windows import Windows

# Lexical and syntax evidence saturates, so that a text with no words or no order is bad by a set
# amount and the other axes still rank such texts. The rest is graded.
_SATURATED_PENALTY = 30.0
_SATURATION = 4.0
_SATURATES = np.array([axis in (Axis.LEXICAL, Axis.SYNTAX) for axis in Axis])
_HAS_THRESHOLD = _SATURATES | [axis is Axis.INTEGRITY for axis in Axis]
_GRADES = np.array([{Axis.INTEGRITY: 3.0, Axis.RELEVANCE: 8.0}.get(axis, 1.0) for axis in Axis])
_PENALTY_SCALE = 5.0
_FAILING_PENALTY = _PENALTY_SCALE * math.log(1.5)
# Enough for NumPy's overhead to vanish, and little enough to stay in the processor's cache.
_BATCH_CHARACTERS = 100_000

_DEFAULT_WINDOW_WORDS = 150
_SOFTNESS = 0.5
# The other signals are lexical. Where there are no words there is no syntax either.
_SIGNAL_AXES = {
    "spelling": [Axis.LEXICAL, Axis.SYNTAX],
    "order": [Axis.SYNTAX],
    "repetition": [Axis.INTEGRITY],
}
_NEEDS_PACK = "it needs a pack"


@dataclass(frozen=True, slots=True)
class Finding:
    """How a text did on one axis."""

    evidence: float
    threshold: float
    """The evidence that costs nothing."""
    excess: float
    """By how much the evidence is past the threshold, in the mean window."""
    penalty: float
    cause: str | None
    """The statistic, or the default data's signal, with the most evidence."""


@dataclass(frozen=True, slots=True)
class Score:
    """`value` is `exp(-penalty / 5)`, and `penalty` is the sum over `axes`."""

    penalty: float
    axes: Mapping[Axis, Finding]
    off: Mapping[str, str]
    """The axes or signals that did not run, and why."""

    @property
    def value(self) -> float:
        return math.exp(-self.penalty / _PENALTY_SCALE)

    @property
    def failed(self) -> Axis | None:
        """The axis that cost most, if it took a third or more off the score."""
        failing = [a for a, f in self.axes.items() if f.excess and f.penalty >= _FAILING_PENALTY]
        return max(failing, key=lambda axis: self.axes[axis].penalty, default=None)


_NO_WORDS = Score(math.inf, {}, dict.fromkeys(Axis, "the text has no words"))


def score(documents: Iterable[Document], pack: Pack | None = None) -> Iterator[Score]:
    """Score each document against a pack, or else with the default data that the gate uses."""
    for batch in batches(documents):
        yield from _with_pack(batch, pack) if pack else map(_with_default_data, batch)


def batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    size = 0
    for document in documents:
        batch.append(document)
        size += len(document.text) + len(document.prompt) + 1
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _penalties(excess: Floats) -> Floats:
    """From each axis's evidence above its threshold."""
    return np.where(
        _SATURATES, -_SATURATED_PENALTY * np.expm1(-excess / _SATURATION), _GRADES * excess
    )


def _with_pack(batch: Sequence[Document], pack: Pack) -> Iterator[Score]:
    windows, reference = Windows.cut([document.text for document in batch]), pack.reference
    if not len(windows):
        yield from [_NO_WORDS] * len(batch)
        return
    buckets = reference.buckets([batch[text].genre for text in windows.text_of], windows.sizes)
    values = measure(pack.model, windows, [document.prompt for document in batch])
    held = reference.evidence(values, buckets)
    axes, thresholds = by_axis(held), reference.thresholds[buckets] * _HAS_THRESHOLD
    sizes = np.bincount(windows.text_of, windows.sizes, len(batch))

    def by_text(by_window: Floats) -> Floats:
        means = np.zeros((len(batch), by_window.shape[1]))
        np.add.at(
            means,
            windows.text_of,
            by_window * (windows.sizes / sizes.take(windows.text_of))[:, None],
        )
        return means

    excess = np.maximum(axes - thresholds, 0)
    figures = np.stack([by_text(f) for f in (axes, thresholds, excess, _penalties(excess))], axis=2)
    on_axis = by_axis(np.eye(len(STATISTICS)))
    causes = (by_text(held)[:, :, None] * on_axis).argmax(axis=1)
    has_prompts = reference.has_prompts
    for document, size, rows, worst in zip(
        batch, sizes, figures.tolist(), causes.tolist(), strict=True
    ):
        findings = {
            axis: Finding(
                row[0], row[1], row[2], row[3], STATISTICS[cause].name if row[0] else None
            )
            for axis, row, cause in zip(Axis, rows, worst, strict=True)
        }
        off: dict[str, str] = {}
        if not (document.prompt and has_prompts):
            del findings[Axis.RELEVANCE]
            off[Axis.RELEVANCE] = (
                "the pack's reference has too few prompts"
                if document.prompt
                else "there is no prompt"
            )
        yield Score(sum(f.penalty for f in findings.values()), findings, off) if size else _NO_WORDS


def _with_default_data(document: Document) -> Score:
    """An axis's evidence is the strongest run that one of its signals finds, in the mean window."""
    words = read(document.text)
    if not len(words):
        return _NO_WORDS
    by_word, off = weigh(Layout.of(words), np.ones(len(words), np.bool_))
    count = -(-len(words) // _DEFAULT_WINDOW_WORDS)
    windows = np.array_split(by_word, count, axis=1) if count > 1 else [by_word]
    strongest = np.add.reduce([runs.strongest(window) for window in windows]) / count
    worst: dict[Axis, tuple[float, str]] = {}
    for signal, strength in zip(SIGNALS, strongest.tolist(), strict=True):
        for axis in _SIGNAL_AXES.get(signal, [Axis.LEXICAL]):
            worst[axis] = max(worst.get(axis, (0.0, signal)), (strength, signal))
    # A soft threshold, so that texts on the human side of it are still ranked.
    past = np.array([worst.get(axis, [-np.inf])[0] for axis in Axis]) - runs.LEAST_EVIDENCE
    excess = _SOFTNESS * np.logaddexp(0, past / _SOFTNESS)
    penalties = dict(zip(Axis, _penalties(excess).tolist(), strict=True))
    findings = {
        axis: Finding(
            strength,
            runs.LEAST_EVIDENCE,
            max(strength - runs.LEAST_EVIDENCE, 0),
            penalties[axis],
            signal if strength else None,
        )
        for axis, (strength, signal) in worst.items()
    }
    return Score(
        sum(penalties.values()),
        findings,
        {**off, Axis.COHERENCE: _NEEDS_PACK, Axis.RELEVANCE: _NEEDS_PACK},
    )
