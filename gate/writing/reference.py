"""How each statistic is spread over human text, by genre and length, and how far a text is off."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from statistics import NormalDist
from typing import Self

import numpy as np

from gate.text.runs import Indices, Mask
from gate.writing.axes import STATISTICS, Axis
from gate.writing.counts import Floats

# A bucket with fewer windows than this borrows those of the other genres, or of the other lengths.
BUCKET_WINDOWS = 100
ANY_GENRE = ""
_LENGTH_BYTES = (100, 300)
_LENGTHS = range(len(_LENGTH_BYTES) + 1)
# Ranks say little past the 2nd and 98th percentiles, so from there on z runs in a straight line.
_RANKS = np.linspace(0.02, 0.98, 49)
_RANK_Z = np.array([NormalDist().inv_cdf(rank) for rank in _RANKS])
# A statistic is evidence only from this many units of z on, on its bad side.
_SLACK = 1.0
_THRESHOLD_RANK = 0.99

_ON_AXIS = np.array([[s.axis is axis for axis in Axis] for s in STATISTICS], np.float64)


@dataclass(frozen=True)
class Reference:
    genres: tuple[str, ...]
    """The first is `ANY_GENRE`."""
    quantiles: Floats
    """By bucket, statistic and rank. NaN where there were too few texts."""
    thresholds: Floats
    """By bucket and axis: the evidence that one human window in a hundred passes."""

    @classmethod
    def learn(cls, values: Floats, genres: Sequence[str], sizes: Indices) -> Self:
        """From the statistics of human windows, and each one's genre and bytes."""
        named, lengths = np.array(genres), np.digitize(sizes, _LENGTH_BYTES)
        names, counts = np.unique(named[named != ANY_GENRE], return_counts=True)
        kept = (ANY_GENRE, *map(str, names[counts >= BUCKET_WINDOWS]))
        quantiles = np.full((len(kept) * len(_LENGTHS), len(STATISTICS), len(_RANKS)), np.nan)
        thresholds = np.zeros((len(quantiles), len(Axis)))
        every = np.ones(len(values), np.bool_)
        for bucket, (genre, length) in enumerate(product(kept, _LENGTHS)):
            alike, as_long = (named == genre) | (genre == ANY_GENRE), lengths == length
            choices = (alike & as_long, as_long, alike, every)
            for number, column in enumerate(values.T):
                if (rows := _first_full(choices, ~np.isnan(column))).any():
                    quantiles[bucket, number] = np.quantile(column[rows], _RANKS)
            held = _evidence(values[_first_full(choices, every)], quantiles[bucket])
            thresholds[bucket] = np.quantile(by_axis(held), _THRESHOLD_RANK, axis=0)
        return cls(kept, quantiles, thresholds)

    @property
    def has_prompts(self) -> bool:
        prompted = [statistic.axis is Axis.RELEVANCE for statistic in STATISTICS]
        return not np.isnan(self.quantiles[0, prompted]).all()

    def buckets(self, genres: Sequence[str], sizes: Indices) -> Indices:
        """Each window's bucket. A genre that the reference lacks is held against them all."""
        numbers = {genre: number for number, genre in enumerate(self.genres)}
        rows = np.array([numbers.get(genre, 0) for genre in genres], np.intp)
        return rows * len(_LENGTHS) + np.digitize(sizes, _LENGTH_BYTES)

    def evidence(self, values: Floats, buckets: Indices) -> Floats:
        """What each statistic holds against each window."""
        held = np.zeros_like(values)
        for bucket in np.unique(buckets):
            held[buckets == bucket] = _evidence(values[buckets == bucket], self.quantiles[bucket])
        return held


def by_axis(evidence: Floats) -> Floats:
    return evidence @ _ON_AXIS


def _first_full(choices: Sequence[Mask], measured: Mask) -> Mask:
    full = (rows for choice in choices if (rows := choice & measured).sum() >= BUCKET_WINDOWS)
    return next(full, np.zeros_like(measured))


def _evidence(values: Floats, quantiles: Floats) -> Floats:
    """0 for whatever was not measured, in the text or in the reference."""
    held = np.zeros_like(values)
    for number, (statistic, knots) in enumerate(zip(STATISTICS, quantiles, strict=True)):
        if np.isnan(knots[0]):
            continue
        rows = ~np.isnan(values[:, number])
        if statistic.is_odds:
            against = -np.expm1(-np.logaddexp(0, -values[rows, number]) / 2)
        else:
            z = z_scores(values[rows, number], knots, statistic.least_spread)
            against = np.max([side * z for side in statistic.bad_sides], axis=0)
            against = np.clip(against, _SLACK, statistic.most_z) - _SLACK
        held[rows, number] = statistic.weight * against
    return held


def z_scores(values: Floats, knots: Floats, least_spread: float) -> Floats:
    """The inverse normal of each value's rank among the quantiles, with linear tails."""
    # A value that many texts share takes the middle of their ranks.
    middles = (knots.searchsorted(knots, "left") + knots.searchsorted(knots, "right") - 1) // 2
    spreads = abs(knots[[0, -1]] - knots[len(knots) // 2]) / _RANK_Z[-1]
    below, above = np.maximum(spreads, least_spread)
    tails = np.minimum(values - knots[0], 0) / below + np.maximum(values - knots[-1], 0) / above
    return np.asarray(np.interp(values, knots, _RANK_Z.take(middles)) + tails)
