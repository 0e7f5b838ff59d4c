"""From an origin for each word to ranges of the text as it was given."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gate.attribution.comparison import ORIGINS
from gate.text.markup import BLANK
from gate.text.words import Words
from gate.verdict import Span


def spans_of(words: Words, origins: NDArray[np.uint8], names: Sequence[str]) -> tuple[Span, ...]:
    """One span for each run of words of one origin in one field, with the marks that touch it."""
    cut = np.zeros(len(words) + 1, np.bool_)
    cut[1:-1] = origins[1:] != origins[:-1]
    part_bounds = words.part_bounds
    cut[part_bounds] = True
    edges = cut.nonzero()[0]
    firsts, lasts = edges[:-1], edges[1:] - 1
    parts = part_bounds.searchsorted(firsts, "right") - 1
    starts, ends = words.starts.take(firsts).tolist(), words.ends.take(lasts).tolist()
    shown, spans, previous = words.shown, [], 0
    for start, end, following, origin, part, offset in zip(
        starts,
        ends,
        [*starts[1:], len(shown)],
        origins.take(firsts).tolist(),
        parts.tolist(),
        words.part_starts.take(parts).tolist(),
        strict=True,
    ):
        while start > previous and _touches(shown[start - 1]):
            start -= 1
        while end < following and _touches(shown[end]):
            end += 1
        spans.append(Span(start - offset, end - offset, ORIGINS[origin], names[part]))
        previous = end
    return tuple(spans)


def _touches(char: str) -> bool:
    return not char.isspace() and char != BLANK
