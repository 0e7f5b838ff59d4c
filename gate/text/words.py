"""Words with offsets: the one tokeniser that every signal reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from gate.text import folding
from gate.text.markup import visible
from gate.text.runs import Ids, Indices, Mask
from gate.text.unspaced import HanPairs, word_starts

_MIX = np.uint64(0x9E3779B97F4A7C15)
FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
# By ASCII code: 2 for a mark that ties two words, 0 for white space, and 1 for anything else.
_TIES = np.array(
    [(chr(code) in "%+-./=\\_") + (not chr(code).isspace()) for code in range(128)], np.uint8
)


@dataclass(frozen=True, slots=True)
class Words:
    """The words of one or more parts, such as an item's fields, as parallel arrays."""

    shown: str
    """The parts joined by line ends, with markup blanked out. Offsets are as in the parts."""
    part_starts: Indices
    """Where each part starts in `shown`."""
    starts: Indices
    ends: Indices
    ids: Ids
    """Equal for words that fold alike."""
    numeric: Mask
    """Words with no letter."""
    opens_sentence: Mask
    """Words that follow a full stop, or the like, or a line end."""
    letters: bytes
    """All the folded words, with nothing between them."""
    bounds: Indices
    """Word `i` is `letters[bounds[i] : bounds[i + 1]]`."""
    han_pairs: HanPairs | None
    """If any of it is in a script without spaces."""

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def part_bounds(self) -> Indices:
        """Part `p` has the words from `part_bounds[p]` up to `part_bounds[p + 1]`."""
        return np.append(self.starts.searchsorted(self.part_starts), len(self))

    @property
    def glued(self) -> Mask:
        """Words tied to the one before by a mark and no space, as in an address or "well-known"."""
        codes = code_points(self.shown)
        after, before = (
            _TIES.take(codes.take(places), mode="clip")
            for places in (self.ends[:-1], self.starts[1:] - 1)
        )
        return np.append(False, after * before > 1)

    @property
    def gaps(self) -> Indices:
        """Where `shown` has white space or markup, with a position before it and one after."""
        codes = code_points(f" {self.shown} ")
        blank: Mask = (codes <= ord(" ")) | (folding.KINDS.take(codes) == folding.SPACE)
        return np.flatnonzero(blank) - 1


def read(
    parts: str | Sequence[str],
    *,
    markup: bool = True,
    drafts: Sequence[str] | None = None,
    like: Words | None = None,
) -> Words:
    """Find and fold the words that a reader sees. Without `markup`, all of the text is seen.

    An author's text is read with its `drafts`, for the reason that `visible` gives. A
    source is read `like` the text, so that both have the same words for the same characters.
    """
    parts = [parts] if isinstance(parts, str) else parts
    shown = "\n".join([visible(part, drafts) for part in parts] if markup else parts)
    part_starts = np.array([0, *accumulate(len(part) + 1 for part in parts)], np.intp)[:-1]
    # A space at each end means that every word has an edge on both sides.
    codes = code_points(f" {shown} ")
    kinds = folding.kinds_of(codes)
    kept = None
    if (ignored := kinds == folding.IGNORED).any():
        kept = np.flatnonzero(~ignored)
        codes, kinds = codes.take(kept), kinds.take(kept)

    _read_marks_as_letters(shown, codes, kinds)
    starts, ends, pairs = _find_words(codes, kinds, like.han_pairs if like else None)
    letters, bounds = _fold_words(codes, kinds, starts, ends)
    numeric = kinds.take(starts) == folding.DIGIT
    if numeric.any():
        edges = np.column_stack([starts[numeric], ends[numeric]]).ravel()
        numeric[numeric] = np.maximum.reduceat(kinds, edges)[::2] == folding.DIGIT
    opens_sentence = np.zeros(len(starts) + 1, np.bool_)
    opens_sentence[0] = True
    opens_sentence[starts.searchsorted(np.flatnonzero(kinds == folding.STOP))] = True
    if kept is not None:
        starts, ends = kept.take(starts), kept.take(ends - 1) + 1
    ids = _identify(letters, bounds)
    return Words(
        shown,
        part_starts,
        starts - 1,
        ends - 1,
        ids,
        numeric,
        opens_sentence[:-1],
        letters,
        bounds,
        pairs,
    )


def octets(letters: bytes) -> Ids:
    """The eight letters from each position on, as one number. Past the end there are zeros."""
    return np.ndarray(len(letters), "<u8", letters + bytes(8), strides=(1,))


def mix(first: Ids, second: Ids) -> Ids:
    """One id for two in this order. Its high bits depend on all the bits of both."""
    mixed = first * _MIX
    mixed ^= mixed >> np.uint64(32)
    mixed += second
    mixed *= _MIX
    return mixed


def ngrams(ids: Ids, size: int) -> Ids:
    """One id for each run of `size` words."""
    count = max(len(ids) - size + 1, 0)
    grams = ids[:count]
    for offset in range(1, size):
        grams = mix(grams, ids[offset : offset + count])
    return grams


def code_points(text: str) -> Indices:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.intp)


def _read_marks_as_letters(shown: str, codes: Indices, kinds: NDArray[np.uint8]) -> None:
    """Straight before a letter, "!" and "+" are leetspeak, and become the digits of that look."""
    for mark, digit in ("!1", "+7"):
        if mark not in shown:
            continue
        marks = (codes == ord(mark)).nonzero()[0]
        following = kinds.take(marks + 1)
        marks = marks[(following == folding.LETTER) | (following == folding.DIGIT)]
        if len(marks):
            codes[marks] = ord(digit)
            kinds[marks] = folding.kinds_of(codes.take(marks))


def _find_words(
    codes: Indices, kinds: NDArray[np.uint8], like: HanPairs | None
) -> tuple[Indices, Indices, HanPairs | None]:
    in_word = kinds >= folding.DIGIT
    if kinds.max() < folding.UNSPACED:
        edges = np.flatnonzero(in_word[1:] != in_word[:-1]) + 1
        return edges[::2], edges[1::2], None
    unspaced = kinds == folding.UNSPACED
    cut = np.zeros(len(codes) + 1, np.bool_)
    cut[1:-1] = (in_word[1:] != in_word[:-1]) | (unspaced[1:] != unspaced[:-1])
    places, pairs = word_starts(codes, unspaced, like)
    cut[places] = True
    return np.flatnonzero(cut[:-1] & in_word), np.flatnonzero(cut[1:] & in_word) + 1, pairs


def _fold_words(
    codes: Indices, kinds: NDArray[np.uint8], starts: Indices, ends: Indices
) -> tuple[bytes, Indices]:
    codes = codes.compress(kinds >= folding.DIGIT)
    bounds = np.zeros(len(starts) + 1, np.intp)
    (ends - starts).cumsum(out=bounds[1:])
    lengths = folding.LENGTHS.take(codes)
    if lengths.max(initial=1) == 1:
        return folding.BYTES[0].take(codes).tobytes(), bounds
    offsets = np.zeros(len(codes) + 1, np.intp)
    np.cumsum(lengths, out=offsets[1:])
    # The last bytes are written first: where a letter has none, the next one overwrites it.
    letters = np.empty(offsets[-1] + folding.MAX_BYTES, np.uint8)
    for place in reversed(range(lengths.max())):
        letters[place:][offsets[:-1]] = folding.BYTES[place].take(codes)
    return letters[: offsets[-1]].tobytes(), offsets.take(bounds)


def _identify(letters: bytes, bounds: Indices) -> Ids:
    """A word's first and last eight letters and its length tell it from any other."""
    eights, lengths = octets(letters), np.diff(bounds)
    keep = FIRST_BYTES.take(np.minimum(lengths, 8))
    head = eights[bounds[:-1]] & keep
    tail = eights[np.maximum(bounds[:-1], bounds[1:] - 8)] & keep
    return mix(head, tail + lengths.astype(np.uint64))
