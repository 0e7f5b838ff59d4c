"""A text laid after everything that it could have been taken from, as one row of words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gate.text.runs import first_seen
from gate.text.words import Ids, Indices, Mask, Words, octets, read
from gate.verdict import Origin

ORIGINS = tuple(Origin)
AUTHOR, DRAFT, PROMPT, REUSED, PADDING = range(len(ORIGINS))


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


def compare(
    words: Words,
    drafts: Sequence[Mapping[str, str]],
    others: Sequence[tuple[int, Sequence[str]]],
) -> Comparison:
    """Lay out a text with its drafts, and with other sources given as an origin and its parts."""
    given = [*((DRAFT, list(draft.values())) for draft in drafts), *others]
    rows, unseen = [], []
    for origin, parts in given:
        source = read(parts)
        rows.append(_row(origin, source))
        # An editor can turn a source's markup, addresses and hidden text into visible words.
        if source.shown != "\n".join(parts):
            unseen.append(_row(origin, read(parts, markup=False)))
    origins, ids, letters, bounds, opens_sentence = zip(
        *rows, *unseen, _row(PADDING, words), strict=True
    )
    source_starts = np.cumsum([0, *map(len, ids[:-1])])
    offsets = np.cumsum([0, *map(len, letters)])
    all_letters = b"".join(letters)
    all_bounds = np.concatenate(
        [*(own[:-1] + offset for own, offset in zip(bounds, offsets, strict=False)), offsets[-1:]]
    )
    first = first_seen(np.concatenate(ids))
    return Comparison(
        start=int(source_starts[-1]),
        opens_sentence=np.concatenate(opens_sentence),
        letters=all_letters,
        bounds=all_bounds,
        openings=octets(all_letters)[all_bounds[:-1]],
        first=first,
        counts=np.bincount(first[: source_starts[-1]], minlength=len(first)),
        source_starts=source_starts,
        source_origins=np.array(origins, np.uint8),
        drafts=len(drafts),
    )


def _row(origin: int, words: Words) -> tuple[int, Ids, bytes, Indices, Mask]:
    """Only what is compared, so that the rest of many long drafts is not held in memory."""
    return origin, words.ids, words.letters, words.bounds, words.opens_sentence
