"""Runs and repeats in arrays of words, found without a Python loop."""

import numpy as np

from gate.text.words import Ids, Indices, Mask

_SCATTER = np.uint64(0xD6E8FEB86659FD93)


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
    first = np.empty(len(keys), np.intp)
    left = np.arange(len(keys))
    while len(left):
        bits = len(left).bit_length() + 1
        keys = keys * _SCATTER
        slots = (keys >> np.uint64(64 - bits)).view(np.int64)
        table = np.full(1 << bits, len(left), np.int32)
        np.minimum.at(table, slots, np.arange(len(left), dtype=np.int32))
        owners = table.take(slots)
        first[left] = left.take(owners)
        lost = (keys.take(owners) != keys).nonzero()[0]
        left, keys = left.take(lost), keys.take(lost)
    return first
