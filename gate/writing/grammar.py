"""Word order where no package counts word pairs: how classes of words follow each other."""

import json
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from gate.text.words import Ids, Indices, Mask, Words, read
from gate.writing.counts import Counts, Floats

CLASSES = Path(__file__).with_name("word_classes.toml")
AFFINITIES = Path(__file__).with_name("class_affinities.json")
# The classes that every language has. A pause is punctuation, or either end of the text.
COMMON_CLASSES = ("other", "digits", "pause")
OTHER, DIGITS, PAUSE = range(len(COMMON_CLASSES))

# The letters that an affix may have: the first three of a word, and its last six.
_PLACES = np.array([0, 1, 2, -6, -5, -4, -3, -2, -1])[:, None]
_ROW_STARTS = 256 * np.arange(len(_PLACES))[:, None]
# Each affix is one bit of a machine word.
_MAX_AFFIXES = 64
_STEM_BYTES = 2
_HAN_BYTES = 2


@dataclass(frozen=True)
class Classes:
    """A language's classes of words. Whole words are looked up before beginnings and endings."""

    names: tuple[str, ...]
    words: Counts
    by_letter: Ids
    """For each of `_PLACES` and each byte, the affixes that a word with it there may have."""
    by_length: Ids
    of_affix: Indices

    @classmethod
    def listed(cls, lists: dict[str, str]) -> Self:
        entries = [
            (entry, number)
            for number, text in enumerate(lists.values(), len(COMMON_CLASSES))
            for entry in text.split()
        ]
        affixes = [(entry, number) for entry, number in entries if "-" in entry or entry == "?"]
        letters = np.ones((len(_PLACES), 256, _MAX_AFFIXES), np.bool_)
        lengths = np.zeros((len(_PLACES) + _STEM_BYTES + 1, _MAX_AFFIXES), np.bool_)
        parts = read(
            [part for entry, _ in affixes for part in entry.partition("-")[::2]], markup=False
        )
        edges = parts.bounds.take(parts.part_bounds)
        for bit, (start, middle, end) in enumerate(
            zip(edges[::2], edges[1::2], edges[2::2], strict=False)
        ):
            places = [*range(middle - start), *range(middle - end, 0)]
            letters[places, :, bit] = False
            letters[places, list(parts.letters[start:end]), bit] = True
            lengths[slice(end - start + _STEM_BYTES, None) if places else _HAN_BYTES, bit] = True
        whole = [pair for pair in entries if pair not in affixes]
        words = read([entry for entry, _ in whole], markup=False)
        single = np.diff(words.part_bounds) == 1
        ids, first = np.unique(words.ids.take(words.part_bounds[:-1][single]), return_index=True)
        return cls(
            (*COMMON_CLASSES, *lists),
            Counts.listing(ids, np.array([number for _, number in whole])[single].take(first)),
            _packed(letters),
            _packed(lengths),
            np.array([number for _, number in affixes] + [OTHER]),
        )

    def of(self, words: Words, at: Indices) -> Indices:
        """The class of the words `at` these places."""
        starts, ends = words.bounds.take(at), words.bounds.take(at + 1)
        letters = np.frombuffer(words.letters, np.uint8).take(
            np.where(_PLACES < 0, ends, starts) + _PLACES, mode="clip"
        )
        fitting = np.bitwise_and.reduce(self.by_letter.take(letters + _ROW_STARTS))
        fitting &= self.by_length.take(ends - starts, mode="clip")
        first_fit = np.bitwise_count(~fitting & (fitting - np.uint64(1)))
        listed = self.words[words.ids.take(at)].astype(np.intp)
        classes = np.where(listed > 0, listed, self.of_affix.take(first_fit, mode="clip"))
        return np.where(words.numeric.take(at), DIGITS, classes)


def _packed(bits: Mask) -> Ids:
    return np.packbits(bits, axis=-1, bitorder="little").view(np.uint64)[..., 0]


@dataclass(frozen=True)
class Grammar:
    classes: Classes
    affinities: Floats
    """The log of how much more often each class follows each than it would in shuffled text."""


@cache
def class_lists() -> dict[str, dict[str, str]]:
    return tomllib.loads(CLASSES.read_text("utf-8"))


def grammar_of(code: str) -> Grammar | None:
    if code not in class_lists():
        return None
    classes, tenths = Classes.listed(class_lists()[code]), json.loads(AFFINITIES.read_bytes())[code]
    return Grammar(classes, np.array([tenths[name] for name in classes.names]) / 10)
