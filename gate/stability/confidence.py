"""Confidence stability: make one decision on equivalent forms of its input, and see if it holds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from numbers import Real
from random import Random
from statistics import fmean, median
from typing import TypeAlias, TypeVar

from gate.errors import InputError
from gate.policy import Policy
from gate.stability.passages import PARAGRAPH_BREAK, SENTENCE_BREAK
from gate.text.markup import visible

T = TypeVar("T")
Strategy: TypeAlias = Callable[[T, Random], T]
"""Makes one equivalent form of an input, with the chance that it is given."""
_Fields: TypeAlias = tuple[tuple[str, str], ...]

# With 4, about one seed in ten misses a scorer that leans hard on what comes first.
DEFAULT_FORMS = 8
# Confidences that stand 0.1 from their median, on average.
DEFAULT_THRESHOLD = 0.01
# Half of the confidences at 0 and half at 1.
MAX_VARIANCE = 0.25
# The gate's confidence in a text that has just enough credited words.
BAR = 0.5
NOT_COVERED = "off: the decision was not tried on reordered, resampled or paraphrased input"


@dataclass(frozen=True, slots=True)
class Steadiness:
    """How well a confidence held."""

    variance: float
    abstain: bool
    confidences: tuple[float, ...]
    """Before the discount: on the input as given, then on each form."""

    @property
    def discount(self) -> float:
        """The share of the confidence that its variance costs."""
        return self.variance / MAX_VARIANCE

    @property
    def confidence(self) -> float:
        """Discounted, and never above the median, in case the form as given was a lucky one."""
        return min(self.confidences[0], median(self.confidences)) * (1 - self.discount)

    @property
    def signal(self) -> str:
        """For the audit record: that it ran, or what was not covered."""
        return "ran" if len(self.confidences) > 1 else NOT_COVERED


def steadiness(
    subject: T,
    scorer: Callable[[T], float],
    forms: Strategy[T] | Sequence[T],
    *,
    count: int = DEFAULT_FORMS,
    threshold: float = DEFAULT_THRESHOLD,
    seed: int = 0,
) -> Steadiness:
    """Score `subject` and equivalent forms of it, discount by their variance, and maybe abstain.

    `forms` is a strategy that makes `count` fresh forms, or forms kept from `make_forms`.
    """
    if not 0 <= threshold <= 1:
        raise InputError(f"The threshold must be from 0 to 1, not {threshold!r}.")
    made = make_forms(subject, forms, count, seed) if callable(forms) else forms
    confidences = tuple(_checked(scorer(form)) for form in (subject, *made))
    variance = robust_variance(confidences)
    return Steadiness(variance, variance > threshold, confidences)


def _checked(confidence: object) -> float:
    if not isinstance(confidence, Real) or not 0 <= float(confidence) <= 1:
        raise InputError(f"A confidence must be from 0 to 1, but the scorer gave {confidence!r}.")
    return float(confidence)


def robust_variance(values: Sequence[float]) -> float:
    """The square of the mean distance from the median.

    One stray value weighs little. The usual median distance would be blind to a scorer that gives
    one answer three times and the opposite twice.
    """
    middle = median(values)
    return round(fmean(abs(value - middle) for value in values) ** 2, 12)


def make_forms(subject: T, strategy: Strategy[T], count: int, seed: int = 0) -> list[T]:
    """Equivalent forms of `subject`. The same seed gives the same forms."""
    if count < 0:
        raise InputError(f"The number of forms must be 0 or more, not {count}.")
    chance = Random(seed)
    return [strategy(subject, chance) for _ in range(count)]


def reorder(evidence: Sequence[T], chance: Random) -> Sequence[T]:
    """The same pieces of evidence in another order."""
    order = list(range(len(evidence)))
    while len(order) > 1 and order == sorted(order):
        chance.shuffle(order)
    return [evidence[place] for place in order]


def resample(evidence: Sequence[T], chance: Random) -> Sequence[T]:
    """As many pieces of evidence, drawn with replacement and left in order."""
    return [evidence[i] for i in sorted(chance.choices(range(len(evidence)), k=len(evidence)))]


def paraphrase(reword: Callable[[str], str]) -> Strategy[Sequence[str]]:
    """A strategy that rewords each piece, with a model or from a table."""
    return lambda evidence, _chance: [reword(piece) for piece in evidence]


def mix(*strategies: Strategy[T]) -> Strategy[T]:
    """A strategy that makes each form with one of these."""
    return lambda subject, chance: chance.choice(strategies)(subject, chance)


def reorder_text(text: str, chance: Random) -> str:
    """A text with its paragraphs in another order, or its sentences if it has only one."""
    for breaks, joint in ((PARAGRAPH_BREAK, "\n\n"), (SENTENCE_BREAK, "\n")):
        pieces = [piece for piece in breaks.split(text) if any(map(str.isalnum, piece))]
        if len(pieces) > 1:
            return joint.join(reorder(pieces, chance))
    return text


def steady_decision(
    fields: Mapping[str, str],
    confidence: float,
    rescore: Callable[[Mapping[str, str]], float],
    policy: Policy,
) -> Steadiness:
    """Whether the gate's own confidence in a text holds when its parts are reordered.

    A moderator has nothing to decide while every form falls on the same side of the bar.
    """
    original = tuple(fields.items())

    # A short text has few orders, and one that comes up twice is scored once.
    @cache
    def score(form: _Fields) -> float:
        return confidence if form == original else rescore(dict(form))

    count, threshold = policy.confidence_forms, policy.confidence_threshold
    held = steadiness(original, score, _reorder_fields, count=count, threshold=threshold)
    split = min(held.confidences) < BAR <= max(held.confidences)
    return replace(held, abstain=held.abstain and split)


def _reorder_fields(fields: _Fields, chance: Random) -> _Fields:
    # Markup is blanked out first, so that an element which spans paragraphs cannot be broken.
    return tuple(
        (name, reorder_text(visible(text), chance)) for name, text in reorder(fields, chance)
    )
