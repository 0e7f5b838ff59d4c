"""Whether letters are spelt like words: letter trigrams, set against a hand on a keyboard."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from gate.text.runs import Indices
from gate.text.words import Words, read
from gate.writing.counts import Floats

# Symbol 0 stands between words, and the last one for all the letters too rare to have their own.
_MAX_SYMBOLS = 64
# A letter is in the alphabet if it is at least this share of the letters.
_IN_ALPHABET = 2e-4
# How many sightings the shorter context counts for, for each letter that the longer was seen with.
_BACKOFF = 3.0
# One letter in so many is a slip of the finger.
_SLIPS = 0.01
# In a neighbouring language, this share of the letters has nothing to do with the two before.
_LOOSE = 0.4
_MASH_WORD_LETTERS = 5


@dataclass(frozen=True, slots=True)
class Chances:
    """Each word's log chance: in a language, in one only like it, and as the likeliest mash."""

    strict: Floats
    loose: Floats
    mash: Floats


@dataclass(frozen=True)
class Spelling:
    """The chance of each letter, or of the word's end, after each two letters."""

    symbols: Indices
    """The symbol of each folded byte."""
    log_chances: Floats
    letters: Floats
    """The chance of each symbol, whatever stands before it, in a language like this one."""
    keys: tuple[str, ...]

    @classmethod
    def learn(cls, words: Words, keys: Sequence[str], at: Indices) -> Self:
        """From the words `at` these places."""
        seen = np.bincount(letters_of(words, at)[0], minlength=256)
        alphabet = np.argsort(-seen)[
            : min((seen > _IN_ALPHABET * seen.sum()).sum(), _MAX_SYMBOLS - 2)
        ]
        size = len(alphabet) + 2
        symbols = np.full(256, size - 1)
        symbols[alphabet] = np.arange(1, size - 1)
        triples = np.bincount(_trigrams(words, at, symbols, size)[0], minlength=size**3)
        counts = triples.reshape(size, size, size)
        chances = letters = (counts.sum(axis=(0, 1)) + 1) / (counts.sum() + size)
        for level in (counts.sum(axis=0), counts):
            weight = _BACKOFF * np.maximum((level > 0).sum(axis=-1, keepdims=True), 1)
            chances = (level + weight * chances) / (level.sum(axis=-1, keepdims=True) + weight)
        return cls(
            symbols,
            np.log((1 - _SLIPS) * chances + _SLIPS / size),
            (letters + 1 / size) / 2,
            tuple(keys),
        )

    def log_chances_of(self, words: Words, at: Indices) -> Chances:
        """Of the words `at` these places."""
        size = len(self.log_chances)
        trigrams, starts = _trigrams(words, at, self.symbols, size)
        spelt = self.log_chances.take(trigrams)
        loose = np.log((1 - _LOOSE) * np.exp(spelt) + _LOOSE * self.letters.take(trigrams % size))
        mash = self._mash.take(trigrams % size**2, axis=1)
        sums = np.add.reduceat(np.vstack([spelt, loose, mash]), starts, axis=1)
        return Chances(sums[0], sums[1], sums[2:].max(axis=0))

    @cached_property
    def _mash(self) -> Floats:
        """Log chances of letter pairs: for any key, for keys nearby, and for the home row."""
        size = len(self.log_chances)
        kinds = np.ones((3, size, size))
        places = [
            (self.symbols[letter], row, column)
            for row, keys in enumerate(self.keys)
            for column, key in enumerate(keys)
            for letter in read(key).letters[:1]
        ]
        if places:
            symbol, row, column = np.array(places).T
            near = (abs(row - row[:, None]) <= 1) & (abs(column - column[:, None]) <= 1)
            first, second = np.nonzero(near)
            kinds[1, symbol[first], symbol[second]] = size
            kinds[2][:, symbol[row == 1]] = size
        kinds *= (1 - 1 / _MASH_WORD_LETTERS) / kinds[:, :, 1:].sum(axis=2, keepdims=True)
        kinds[:, :, 0] = 1 / _MASH_WORD_LETTERS
        return np.log(kinds).reshape(3, -1)


def letters_of(words: Words, at: Indices) -> tuple[Indices, Indices]:
    """The letters of the words `at` these places, and where each word ends among them."""
    stops = words.bounds.take(at + 1)
    lengths = stops - words.bounds.take(at)
    ends = lengths.cumsum()
    places = np.arange(lengths.sum()) + (stops - ends).repeat(lengths)
    return np.frombuffer(words.letters, np.uint8).take(places).astype(np.intp), ends


def _trigrams(words: Words, at: Indices, symbols: Indices, size: int) -> tuple[Indices, Indices]:
    """One trigram for each letter and each word's end, and where each word's trigrams start."""
    letters, ends = letters_of(words, at)
    ends = ends + np.arange(len(at))
    in_word = np.ones(len(letters) + len(at) + 2, np.bool_)
    in_word[:2] = in_word[ends + 2] = False
    spelt = np.zeros(len(in_word), np.intp)
    spelt[in_word] = symbols.take(letters)
    first = spelt[:-2] * in_word[1:-1]
    return (first * size + spelt[1:-1]) * size + spelt[2:], np.append(0, ends[:-1] + 1)
