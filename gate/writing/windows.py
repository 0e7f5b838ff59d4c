"""Many texts at once, cut into sentences and windows, as arrays with an entry for each word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from gate.text.runs import Ids, Indices, Mask
from gate.text.words import Words, code_points, mix, read
from gate.writing.counts import Floats

# Statistics drift with length, so a longer text is judged in windows of 300 to 600 bytes.
WINDOW_BYTES = 600
# A text that is this little too long stays whole, as its halves would be too short to judge.
_OVERSHOOT = 0.2
# With fewer sentences than this, there is little to say of how they belong together.
PASSAGE_SENTENCES = 3

# A line end in running text, as opposed to one after a heading or before an item of a list.
_WRAP = re.compile(r"\r?\n(?<=[^\n]{45}\n)(?![ \t]*(?:[\r\n]|[-*•#|]|\d+[.)]\s))")
_HASH_BITS = np.uint64(40)
_TITLES = "Mr Mrs Ms Dr St Prof Jr vs"


@dataclass(frozen=True)
class Windows:
    """Sentences and windows are numbered through all the texts, and none is empty."""

    words: Words
    codes: Indices
    """The code points of `words.shown`, and a line end after them."""
    opens: Mask
    """For each word, whether it starts a sentence."""
    sentence_of: Indices
    window_of: Indices
    text_of: Indices
    """For each window, its text."""
    sizes: Indices
    """For each window, its bytes."""

    @classmethod
    def cut(cls, texts: Sequence[str], most_bytes: int = WINDOW_BYTES) -> Self:
        """Share out each text's sentences evenly over as few windows as will hold them."""
        words = read([_WRAP.sub(" ", text) if "\n" in text else text for text in texts])
        codes = code_points(words.shown + "\n")
        opens = _opens(words, codes)
        firsts = np.flatnonzero(opens)
        offsets = np.append(0, np.cumsum(1 + (codes > 0x7F) + (codes > 0x7FF) + (codes > 0xFFFF)))
        starts = offsets.take(words.starts.take(firsts))
        text = words.part_starts.searchsorted(words.starts.take(firsts), "right") - 1
        edges = offsets.take(np.append(words.part_starts, len(codes)))
        ends = np.minimum(np.append(starts[1:], edges[-1]), edges.take(text + 1) - 1)
        size = (np.diff(edges) - 1).take(text)
        shares = np.maximum(np.ceil(size / most_bytes - _OVERSHOOT), 1).astype(np.intp)
        place = ((starts + ends) // 2 - edges.take(text)) * shares // size
        new = (np.diff(text, prepend=-1) != 0) | (np.diff(place, prepend=-1) != 0)
        window, sentence_of = new.cumsum() - 1, opens.cumsum() - 1
        sizes = np.bincount(window, ends - starts).astype(np.intp)
        return cls(words, codes, opens, sentence_of, window.take(sentence_of), text[new], sizes)

    def __len__(self) -> int:
        return len(self.text_of)

    @cached_property
    def firsts(self) -> Indices:
        """For each sentence, its first word."""
        return np.flatnonzero(self.opens)

    @cached_property
    def lasts(self) -> Indices:
        """For each sentence, its last word."""
        return np.flatnonzero(np.roll(self.opens, -1))

    @cached_property
    def sentence_windows(self) -> Indices:
        """For each sentence, its window."""
        return self.window_of.take(self.firsts)

    @cached_property
    def sentence_starts(self) -> Indices:
        """For each sentence, where it starts in `codes`, with any quote or bracket before it."""
        starts = self.words.starts.take(self.firsts)
        for _ in range(2):
            starts = starts - among(self.codes.take(starts - 1), "\"'“‘([_*«¿¡")
        return starts

    def sentence_at(self, offsets: Indices) -> Indices:
        """The sentence at each offset in `codes`, or -1 before the first sentence of its text."""
        sentences = self.sentence_starts.searchsorted(offsets, "right") - 1
        texts = np.append(self.text_of.take(self.sentence_windows), -1).take(sentences)
        return np.where(
            texts == self.words.part_starts.searchsorted(offsets, "right") - 1, sentences, -1
        )

    def count(self, offsets: Indices) -> Indices:
        """For each window, how many of these offsets in `codes` are in it."""
        sentences = self.sentence_at(offsets)
        return np.bincount(
            self.sentence_windows.take(sentences[sentences >= 0]), minlength=len(self)
        )

    def sentences(self) -> list[list[str]]:
        """For each text, its sentences."""
        shown, starts = self.words.shown, self.sentence_starts
        found: list[list[str]] = [[] for _ in self.words.part_starts]
        texts = self.text_of.take(self.sentence_windows)
        text_ends = np.append(self.words.part_starts[1:], len(shown)).take(texts)
        ends = np.minimum(np.append(starts[1:], len(shown)), text_ends)
        for text, start, end in zip(texts, starts, ends, strict=True):
            found[text].append(" ".join(shown[start:end].split()))
        return found

    def mean(self, values: ArrayLike, windows: Indices | None = None) -> Floats:
        """For each window, the mean of its words' values, or of those that `windows` gives it."""
        return mean_by(self.window_of if windows is None else windows, values, len(self))


def mean_by(groups: Indices, values: ArrayLike, count: int) -> Floats:
    """The mean of each of `count` groups' values."""
    return ratio(np.bincount(groups, values, count), np.bincount(groups, minlength=count))


def ratio(parts: ArrayLike, wholes: ArrayLike) -> Floats:
    """NaN, which stands for "cannot be measured", where there is no whole."""
    return np.divide(parts, np.where(np.not_equal(wholes, 0), wholes, np.nan))


def within(groups: Indices, ids: Ids) -> Ids:
    """Ids that are equal only inside a group."""
    return mix(ids, groups.astype(np.uint64))


def repeats(ids: Ids) -> Mask:
    """All but one of each set of equal ids."""
    order = ids.argsort()
    again = np.zeros(len(ids), np.bool_)
    again[order[1:]] = np.diff(ids.take(order)) == 0
    return again


def repeated_share(groups: Indices, ids: Ids, count: int) -> Floats:
    """For each of `count` groups, the share of its ids that repeat another."""
    # With the group in the high bits, one plain sort brings equal ids together.
    keys = groups.astype(np.uint64) << _HASH_BITS | mix(ids, ids) >> (np.uint64(64) - _HASH_BITS)
    keys.sort()
    again = (keys[1:][keys[1:] == keys[:-1]] >> _HASH_BITS).astype(np.intp)
    return ratio(np.bincount(again, minlength=count), np.bincount(groups, minlength=count))


def among(codes: Indices, characters: str) -> Mask:
    """Which code points are one of these characters."""
    return _marked(characters).take(codes, mode="clip")


@cache
def _marked(characters: str) -> Mask:
    """One entry longer than it needs, which stands for all higher code points."""
    return np.bincount(codes := code_points(characters), minlength=codes.max() + 2) > 0


def _opens(words: Words, codes: Indices) -> Mask:
    """A full stop after a title or an initial, or with no space after it, ends no sentence."""
    ends, lengths = words.ends[:-1], np.diff(words.bounds)[:-1]
    initial = (lengths == 1) & among(codes.take(ends - 1), "ABCDEFGHJKLMNOPQRSTUVWXYZ")
    gaps = words.starts[1:] - ends
    short_form = (initial | np.isin(words.ids[:-1], read(_TITLES).ids)) & (gaps == 2)
    opens = words.opens_sentence.copy()
    opens[1:] &= ~((codes.take(ends) == ord(".")) & (short_form | (gaps == 1)))
    bounds = words.part_bounds
    opens[bounds[bounds < len(words)]] = True
    return opens
