"""How the words of a text stand on the page: their scripts, and the pauses between them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from gate.text.words import Indices, Mask, Words
from gate.writing.scripts import script_numbers
from gate.writing.windows import among

NO_SCRIPT = -1
_PAUSES = ",;:|()[]{}=/\t—–،，、；：（）"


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
        codes = np.frombuffer(words.shown.encode("utf-32-le", "surrogatepass"), "<u4")
        follows = np.append(~words.opens_sentence, False)
        # A mark may stand right behind its word, or after a space or a closing quote.
        for offset in (0, 1):
            places = np.minimum(words.ends[:-1] + offset, words.starts[1:])
            follows[1:-1] &= ~among(codes.take(places), _PAUSES)
        clauses = np.diff(np.flatnonzero(~follows))
        opens_line = np.zeros(len(follows), np.bool_)
        opens_line[words.starts.searchsorted(np.flatnonzero(codes == ord("\n")))] = True
        # A word that starts with a digit, such as a Korean date, is in the script of its end.
        scripts = script_numbers(np.maximum(codes.take(words.starts), codes.take(words.ends - 1)))
        return cls(
            words,
            np.where(words.numeric, NO_SCRIPT, scripts),
            follows,
            clauses.repeat(clauses),
            opens_line[:-1],
        )
