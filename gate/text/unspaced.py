"""Where words start in scripts that are written without spaces, by ICU's dictionaries."""

from dataclasses import dataclass
from operator import itemgetter
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from gate.text.runs import Ids, Indices, Mask, slots_of

Units: TypeAlias = NDArray[np.uint16]

_SPACE = ord(" ")
_FIRST_HAN = 0x3400


@dataclass(frozen=True, slots=True)
class HanPairs:
    """A text's neighbouring Han characters: those in two words, and those in one."""

    broken: Ids
    joined: Ids


def word_starts(codes: Indices, unspaced: Mask, like: HanPairs | None) -> tuple[Indices, HanPairs]:
    """Where words start among the `unspaced` characters, and the pairs that this shows.

    A pair that `like` always breaks, or always joins, is treated the same here. That is quicker
    than ICU, which would also break some shared wording differently beside each edit.
    """
    # ICU is given those scripts alone, with one space for each stretch of anything else. It counts
    # UTF-16 units, so a common ideograph stands in for each one that would take two.
    given = np.flatnonzero(unspaced | np.roll(unspaced, 1))
    wide = np.where(unspaced.take(given), codes.take(given), _SPACE)
    units = np.where(wide > 0xFFFF, ord("一"), wide).astype("<u2")
    seconds = np.flatnonzero(np.minimum(units[:-1], units[1:]) >= _FIRST_HAN) + 1
    pairs = units.take(seconds - 1).astype(np.uint64) << 16 | units.take(seconds)
    if like is None or not len(pairs):
        starts = _by_dictionary(units)
    else:
        broken, joined = (_among(pairs, theirs) for theirs in (like.broken, like.joined))
        starts, known = np.zeros((2, len(units)), np.bool_)
        starts[seconds], known[seconds] = broken & ~joined, broken != joined
        starts = _completed(units, starts, known)
    breaks = starts.take(seconds)
    return given.compress(starts), HanPairs(pairs.compress(breaks), pairs.compress(~breaks))


def _among(pairs: Ids, others: Ids) -> Mask:
    """By a table so roomy that few pairs are wrongly found in it."""
    bits = len(others).bit_length() + 4
    table = np.zeros(1 << bits, np.bool_)
    table[slots_of(others, bits)] = True
    return table.take(slots_of(pairs, bits))


def _completed(units: Units, starts: Mask, known: Mask) -> Mask:
    """Ask ICU about each stretch between two known starts that has anything unknown in it."""
    spaces = units == _SPACE
    edges = spaces | np.roll(spaces, 1)
    starts |= edges
    stretches = starts.cumsum()
    is_open = np.zeros(stretches[-1] + 1, np.bool_)
    is_open[stretches.compress(~(known | edges))] = True
    asked = is_open.take(stretches)
    at = np.flatnonzero(asked | np.roll(asked, 1))
    starts[at] |= _by_dictionary(np.where(asked.take(at), units.take(at), _SPACE))
    return starts


def _by_dictionary(units: Units) -> Mask:
    from icu4py.breakers import WordBreaker

    breaker = WordBreaker(units.tobytes().decode("utf-16-le"), "und")
    starts = np.zeros(len(units), np.bool_)
    starts[np.fromiter(map(itemgetter(0), breaker.segments()), np.intp)] = True
    return starts
