"""A text laid after everything that it could have been taken from, as one row of words."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from gate.attribution.reading import PADDING, Reading, Source
from gate.text.runs import Ids, Indices, Mask, first_seen
from gate.text.words import octets


@dataclass(frozen=True, slots=True)
class Comparison:
    """The sources' words and then the text's. A *place* is a position in this row."""

    start: int
    """The place of the text's first word."""
    opens_sentence: Mask
    letters: bytes
    bounds: Indices
    openings: Ids
    """The eight letters from each word's start on."""
    first: Indices
    """The place at which each word first occurs."""
    counts: Indices
    """At each word's first place, how often the sources have it."""
    source_starts: Indices
    source_origins: NDArray[np.uint8]
    drafts: int
    """How many of the sources, from the first on, are drafts as a reader sees them."""

    @property
    def size(self) -> int:
        """The number of words in the text."""
        return len(self.first) - self.start

    def origin_at(self, places: Indices) -> NDArray[np.uint8]:
        """The origin of what was taken from each place. The text repeating itself is padding."""
        return self.source_origins.take(self.source_starts.searchsorted(places, "right") - 1)


def compare(reading: Reading, others: Sequence[Source]) -> Comparison:
    """Lay out a text with its drafts and its other sources."""
    seen = [*reading.drafts, *others]
    rows = [*seen, *(row.unseen for row in seen if row.unseen), Source.of(PADDING, reading.words)]
    source_starts = np.array([0, *accumulate(len(row.ids) for row in rows[:-1])])
    offsets = [0, *accumulate(len(row.letters) for row in rows)]
    letters = b"".join(row.letters for row in rows)
    bounds = np.concatenate(
        [*(row.bounds[:-1] + at for row, at in zip(rows, offsets, strict=False)), offsets[-1:]]
    )
    first = first_seen(np.concatenate([row.ids for row in rows]))
    return Comparison(
        start=int(source_starts[-1]),
        opens_sentence=np.concatenate([row.opens_sentence for row in rows]),
        letters=letters,
        bounds=bounds,
        openings=octets(letters)[bounds[:-1]],
        first=first,
        counts=np.bincount(first[: source_starts[-1]], minlength=len(first)),
        source_starts=source_starts,
        source_origins=np.array([row.origin for row in rows], np.uint8),
        drafts=len(reading.drafts),
    )
