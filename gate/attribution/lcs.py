"""The directional longest common subsequence, over characters and over words."""

from bisect import bisect_left
from itertools import pairwise

import numpy as np
from rapidfuzz.distance import LCSseq

from gate.text.runs import Indices, first_seen
from gate.text.words import ngrams

# Exact alignment is quadratic in time and memory. Longer texts are first cut where they agree.
EXACT_WORDS = 2048
_WORDS_BETWEEN_CUTS = 256
_ANCHOR_WORDS = 5
_SAMPLED = np.uint64(2**64 // 24)


def directional_lcs(v1: str, text: str) -> float:
    """The share of `text`'s characters outside its longest common subsequence with `v1`.

    Deleting from `v1` gives 0, as does an empty text.
    """
    return (len(text) - LCSseq.similarity(v1, text)) / len(text) if text else 0.0


def align(text: Indices, draft: Indices) -> tuple[Indices, Indices]:
    """The positions, in each, of a longest common subsequence of two texts' word numbers.

    Words of `text` are numbered from 0 up. A word that only `draft` has is -1.
    """
    shared = np.zeros(len(text) + 1, np.bool_)
    shared[draft] = True
    in_text, in_draft = shared.take(text).nonzero()[0], (draft >= 0).nonzero()[0]
    text, draft = text.take(in_text), draft.take(in_draft)
    ours, theirs = _as_string(text), _as_string(draft)
    blocks = [
        (i + block.a, j + block.b, block.size)
        for (i, j), (i_end, j_end) in pairwise(_cuts(text, draft))
        for block in LCSseq.editops(ours[i:i_end], theirs[j:j_end]).as_matching_blocks()
    ]
    text_starts, draft_starts, sizes = np.array(blocks, np.intp).reshape(-1, 3).T
    steps = np.arange(sizes.sum()) - (sizes.cumsum() - sizes).repeat(sizes)
    return (
        in_text.take(text_starts.repeat(sizes) + steps),
        in_draft.take(draft_starts.repeat(sizes) + steps),
    )


def _as_string(numbers: Indices) -> str:
    """One character a word, which is the form that rapidfuzz reads without converting it."""
    return numbers.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")


def _cuts(text: Indices, draft: Indices) -> list[tuple[int, int]]:
    """Pairs of positions that divide two texts into pieces small enough to align exactly."""
    if len(text) * len(draft) <= EXACT_WORDS**2:
        return [(0, 0), (len(text), len(draft))]
    head = _common_start(text, draft)
    tail = _common_start(text[head:][::-1], draft[head:][::-1])
    text_end, draft_end = len(text) - tail, len(draft) - tail
    anchors = _anchors(text[head:text_end], draft[head:draft_end])
    points = [(head, head), *((head + i, head + j) for i, j in anchors), (text_end, draft_end)]
    cuts = [(0, 0)]
    for (i, j), (i_end, j_end) in pairwise(points):
        # Where nothing agrees for a long way there is nothing to align by, so cut evenly.
        pieces = int(((i_end - i) * (j_end - j)) ** 0.5 / EXACT_WORDS) + 1
        cuts += [
            (i + (i_end - i) * piece // pieces, j + (j_end - j) * piece // pieces)
            for piece in range(pieces)
        ]
    return [*cuts, (text_end, draft_end), (len(text), len(draft))]


def _common_start(text: Indices, draft: Indices) -> int:
    size = min(len(text), len(draft))
    return int(np.append(text[:size] != draft[:size], True).argmax())


def _anchors(text: Indices, draft: Indices) -> list[tuple[int, int]]:
    """Phrases that each text has just once, in an order that both agree on, spaced well apart."""
    theirs, ours = (ngrams(words.astype(np.uint64), _ANCHOR_WORDS) for words in (draft, text))
    # Both texts give up the same phrases, so a sample of them is enough.
    their_at, our_at = ((phrases < _SAMPLED).nonzero()[0] for phrases in (theirs, ours))
    first = first_seen(np.concatenate([theirs.take(their_at), ours.take(our_at)]))
    counts = np.bincount(first)
    first = first[len(their_at) :]
    in_text = np.bincount(first, minlength=len(counts))
    once = (first < len(their_at)) & (counts[first] == 2) & (in_text[first] == 1)
    unique, places = our_at[once], their_at.take(first[once]).tolist()

    # Patience sorting: the longest run of anchors whose places in the draft rise.
    tops: list[int] = []
    piles = []
    for place in places:
        piles.append(pile := bisect_left(tops, place))
        tops[pile : pile + 1] = [place]
    anchors, wanted, last = [], len(tops) - 1, len(text)
    for position, place, pile in zip(unique.tolist()[::-1], places[::-1], piles[::-1], strict=True):
        if pile == wanted:
            wanted -= 1
            if last - position >= _WORDS_BETWEEN_CUTS:
                anchors.append((position, place))
                last = position
    return anchors[::-1]
