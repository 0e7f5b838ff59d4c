"""The statistics of the writing score: a module for each axis, and a value for each window."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from gate.writing.axes import coherence, integrity, relevance, syntax
from gate.writing.counts import Floats
from gate.writing.model import Batch, Model
from gate.writing.windows import Windows


class Axis(StrEnum):
    LEXICAL = "lexical"
    SYNTAX = "syntax"
    COHERENCE = "coherence"
    INTEGRITY = "integrity"
    RELEVANCE = "relevance"


LOW, HIGH, BOTH = (-1,), (1,), (-1, 1)


@dataclass(frozen=True, slots=True)
class Statistic:
    name: str
    axis: Axis
    bad_sides: tuple[int, ...]
    least_spread: float = 0.02
    """One unit of z in a tail is at least this wide, even where all human texts have one value."""
    weight: float = 1.0
    """1 for the published statistics. An added one weighs enough to be heard over their noise."""
    most_z: float = math.inf
    is_odds: bool = False
    """Log odds of being human need no z-score: the evidence is 1 less that chance's root."""


STATISTICS = (
    Statistic("known_words", Axis.LEXICAL, LOW),
    Statistic("class_order", Axis.SYNTAX, LOW),
    Statistic("word_order", Axis.SYNTAX, LOW),
    Statistic("pair_order", Axis.SYNTAX, LOW, least_spread=0.1),
    Statistic("well_formed", Axis.SYNTAX, LOW, least_spread=0.08),
    Statistic("broken_off", Axis.SYNTAX, HIGH, least_spread=0.5),
    Statistic("word_cosine", Axis.COHERENCE, LOW, least_spread=0.005),
    Statistic("sentence_cosine", Axis.COHERENCE, LOW),
    Statistic("adjacent_cosine", Axis.COHERENCE, LOW),
    Statistic("shared_words", Axis.COHERENCE, LOW),
    Statistic("halves_divergence", Axis.COHERENCE, HIGH),
    Statistic("continuity", Axis.COHERENCE, LOW, weight=20.0, is_odds=True),
    # Past `most_z` the words are out of order, which is the syntax axis's to say.
    Statistic("collocation", Axis.COHERENCE, LOW, weight=2.0, most_z=3.0),
    Statistic("smoothness", Axis.COHERENCE, LOW, weight=1.5, most_z=3.0),
    Statistic("repeated_letters", Axis.INTEGRITY, HIGH),
    Statistic("repeated_sentences", Axis.INTEGRITY, HIGH),
    *(Statistic(f"distinct_{size}grams", Axis.INTEGRITY, BOTH) for size in integrity.GRAM_SIZES),
    Statistic("copied", Axis.INTEGRITY, BOTH, least_spread=0.05),
    Statistic("prompt_cosine", Axis.RELEVANCE, LOW),
    Statistic("prompt_coverage", Axis.RELEVANCE, LOW),
    Statistic("new_words", Axis.RELEVANCE, BOTH),
    Statistic("prompt_echo", Axis.RELEVANCE, HIGH),
    Statistic("answering", Axis.RELEVANCE, LOW, weight=30.0, is_odds=True),
    Statistic("adding", Axis.RELEVANCE, LOW, weight=30.0, is_odds=True),
)


def measure(model: Model, windows: Windows, prompts: Sequence[str] = ()) -> Floats:
    """A row for each window, in the order of `STATISTICS`. NaN is what cannot be measured there."""
    batch = Batch(model, windows)
    values = {
        "known_words": windows.mean(batch.is_known),
        **syntax.measure(batch),
        **coherence.measure(batch),
        **integrity.measure(batch),
    }
    if any(prompts):
        values |= relevance.measure(batch, Batch(model, Windows.cut(prompts)))
    unmeasured = np.full(len(windows), np.nan)
    return np.column_stack([values.get(statistic.name, unmeasured) for statistic in STATISTICS])
