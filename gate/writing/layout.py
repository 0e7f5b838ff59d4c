"""How the words of a text stand on the page: their scripts, and the pauses between them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from gate.text.runs import Indices, Mask, count_in, runs_of
from gate.text.words import Words, code_points
from gate.writing.scripts import LATIN, SCRIPTS, script_numbers
from gate.writing.windows import among

NO_SCRIPT = -1
_PAUSES = ",;:|()[]{}=/\t—–،，、；：（）"
# A real list has an item of two words long before this, unless it is a list of names.
_LIST_WORDS = 24
_HAS_LOOK_ALIKES = np.array([script.name in ("Greek", "Cyrillic") for script in SCRIPTS])
_ASCII = 127
_FEW = 0.2


@dataclass(frozen=True)
class Layout:
    words: Words
    scripts: Indices
    """Each word's place in `SCRIPTS`, or `NO_SCRIPT` for a number."""
    follows: Mask
    """Which words follow the one before with no pause. One more entry, false, is for the end."""
    clause_words: Indices
    """For each word, how many stand between the pauses around it."""
    opens_line: Mask

    @classmethod
    def of(cls, words: Words) -> Self:
        codes = code_points(words.shown)
        follows = np.append(~words.opens_sentence, False)
        # A mark may stand right behind its word, or after a space or a closing quote.
        for offset in (0, 1):
            places = np.minimum(words.ends[:-1] + offset, words.starts[1:])
            follows[1:-1] &= ~among(codes.take(places), _PAUSES)
        follows |= _only_separated(follows, codes.take(words.starts))
        clauses = np.diff(np.flatnonzero(~follows))
        opens_line = np.zeros(len(follows), np.bool_)
        opens_line[words.starts.searchsorted(np.flatnonzero(codes == ord("\n")))] = True
        # A word that starts with a digit, such as a Korean date, is in the script of its end.
        scripts = script_numbers(np.maximum(codes.take(words.starts), codes.take(words.ends - 1)))
        scripts[_latin_in_disguise(words, codes, scripts)] = SCRIPTS.index(LATIN)
        return cls(
            words,
            np.where(words.numeric, NO_SCRIPT, scripts),
            follows,
            clauses.repeat(clauses),
            opens_line[:-1],
        )


def _only_separated(follows: Mask, initials: Indices) -> Mask:
    """The pauses in a long row of lone words, which are no more than spaces."""
    found = np.zeros(len(follows), np.bool_)
    if len(follows) - np.count_nonzero(follows) <= _LIST_WORDS:
        return found
    starts, ends = runs_of(~follows)
    long = ends - starts > _LIST_WORDS
    for start, end in zip(starts[long].tolist(), (ends[long] - 1).tolist(), strict=True):
        lower = np.strings.islower(initials[start:end].astype("<u4").view("<U1"))
        found[start + 1 : end] = 2 * np.count_nonzero(lower) > end - start
    return found


def _latin_in_disguise(words: Words, codes: Indices, scripts: Indices) -> Indices:
    """The Greek or Cyrillic words, if many have Latin letters and few have any without a twin."""
    at = _HAS_LOOK_ALIKES.take(scripts).nonzero()[0]
    if not len(at):
        return at
    own = np.frombuffer(words.letters, np.uint8) > _ASCII
    native = count_in(own, words.bounds.take(at), words.bounds.take(at + 1)) > 0
    mixed = count_in(codes <= _ASCII, words.starts.take(at), words.ends.take(at)) > 0
    return at[~native] if native.mean() < _FEW < mixed.mean() else at[:0]
