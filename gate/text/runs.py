"""Runs and repeats in arrays of words, found without a Python loop."""

from itertools import count
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Ids: TypeAlias = NDArray[np.uint64]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]

_SCATTER = np.uint64(0xD6E8FEB86659FD93)
# So few keys get a roomy table, which saves them a round.
_FEW_KEYS = 8000
# For so few, a dict is quicker than arrays.
_HANDFUL = 100


def runs_of(mask: Mask) -> tuple[Indices, Indices]:
    """Where each run of true values starts, and where it ends."""
    padded = np.zeros(len(mask) + 2, np.bool_)
    padded[1:-1] = mask
    edges = (padded[1:] != padded[:-1]).nonzero()[0]
    return edges[::2], edges[1::2]


def cover(starts: Indices, ends: Indices, size: int) -> Mask:
    """A mask of `size` values that is true inside any of these ranges."""
    depth = np.bincount(starts, minlength=size + 1) - np.bincount(ends, minlength=size + 1)
    return depth[:size].cumsum() > 0


def count_in(mask: Mask, starts: Indices, ends: Indices) -> Indices:
    """How many values are true in each range."""
    totals = np.zeros(len(mask) + 1, np.intp)
    mask.cumsum(out=totals[1:])
    return totals[ends] - totals[starts]


def first_seen(keys: Ids) -> Indices:
    """For each key, the position at which it first occurs.

    A hash table, several times quicker than sorting. Keys that lose their slot go round again.
    """
    if (size := len(keys)) <= _HANDFUL:
        return np.fromiter(map(dict[int, int]().setdefault, keys.tolist(), count()), np.intp, size)
    bits = size.bit_length() + (1 if size > _FEW_KEYS else 3)
    slots, table = slots_of(keys, bits), np.empty(1 << bits, np.int32)
    # Written from the back, so that a slot is left to its earliest key.
    table.put(slots[::-1], np.arange(size - 1, -1, -1, dtype=np.int32))
    first = table.take(slots).astype(np.intp)
    lost = (keys.take(first) != keys).nonzero()[0]
    first[lost] = lost.take(first_seen(keys.take(lost) * _SCATTER))
    return first


def slots_of(keys: Ids, bits: int) -> Indices:
    """Each key's place in a hash table of `2**bits` slots."""
    return (keys * _SCATTER >> np.uint64(64 - bits)).view(np.intp)
