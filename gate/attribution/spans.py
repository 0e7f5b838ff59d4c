"""From an origin for each word to ranges of the text as it was given."""

from collections import deque
from collections.abc import Sequence
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from gate.attribution.reading import ORIGINS
from gate.text.words import Words
from gate.verdict import Span

_ORIGINS = np.array(ORIGINS, object)


def spans_of(words: Words, origins: NDArray[np.uint8], names: Sequence[str]) -> tuple[Span, ...]:
    """One span for each run of words of one origin in one field, with the marks that touch it."""
    cut = np.zeros(len(words) + 1, np.bool_)
    cut[1:-1] = origins[1:] != origins[:-1]
    part_bounds = words.part_bounds
    cut[part_bounds] = True
    edges = cut.nonzero()[0]
    firsts, lasts = edges[:-1], edges[1:] - 1
    starts, ends, gaps = words.starts.take(firsts), words.ends.take(lasts), words.gaps

    # A mark between two spans that touches both goes to the first.
    ends = gaps.take(gaps.searchsorted(ends))
    np.minimum(ends[:-1], starts[1:], out=ends[:-1])
    starts = gaps.take(gaps.searchsorted(starts) - 1) + 1
    np.maximum(starts[1:], ends[:-1], out=starts[1:])

    parts = part_bounds.searchsorted(firsts, "right") - 1
    offsets = words.part_starts.take(parts)
    return _spans(
        start=(starts - offsets).tolist(),
        end=(ends - offsets).tolist(),
        origin=_ORIGINS.take(origins.take(firsts)).tolist(),
        field=np.array(names, object).take(parts).tolist(),
    )


def _spans(**columns: list[object]) -> tuple[Span, ...]:
    """Filled column by column, since a frozen dataclass takes three times as long to call."""
    spans = tuple(map(object.__new__, repeat(Span, len(columns["start"]))))
    for name, values in columns.items():
        deque(map(getattr(Span, name).__set__, spans, values), maxlen=0)
    return spans
