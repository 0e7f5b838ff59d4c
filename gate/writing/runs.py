"""From each word's evidence to the runs of words that are padding.

For each signal, the words are labelled real or padding so that the evidence on the padding, less
a cost for each change of label, is greatest. That is the best path of a two-state hidden Markov
model: one odd word changes nothing, and a long run of padding does not spill over its neighbours.
"""

import numpy as np
from numpy.typing import NDArray

from gate.text.runs import Mask
from gate.writing.counts import Floats

# What a text that is all padding must show, in nats: half of it for each of its ends.
# With less, real passages begin to be taken for salad.
LEAST_EVIDENCE = 7.0
# Words further apart than this do not bear on each other.
_REACH = 512


def padded(evidence: Floats, costs: Floats) -> Mask:
    """The words that some row of `evidence` puts in a run of padding. `costs` lie between words."""
    suspect = evidence[strongest(evidence) > LEAST_EVIDENCE].astype(np.float32)
    if not len(suspect):
        return np.zeros(evidence.shape[1], np.bool_)
    both_ways = np.stack([suspect, suspect[:, ::-1]])
    before, after = _carried(both_ways, np.stack([costs, costs[::-1]])[:, None])
    return np.asarray((before + suspect + after[:, ::-1]).max(axis=0) > 0)


def strongest(evidence: Floats) -> Floats:
    """For each row, the most evidence that any run of words has."""
    sums = evidence.cumsum(axis=1)
    lows = np.minimum.accumulate(np.minimum(sums, 0), axis=1)
    return np.asarray((sums - lows).max(axis=1, initial=0))


def _carried(evidence: NDArray[np.float32], costs: Floats) -> NDArray[np.float32]:
    """What the words before each word say of it: `x = clip(x + evidence, -cost, cost)`.

    Two such steps in a row are again a shift and a clip, so the steps are joined by doubling.
    """
    shift = np.roll(evidence, 1, axis=-1)
    limits = np.full((2, *shift.shape), -LEAST_EVIDENCE / 2, np.float32)
    limits[0, ..., 1:], limits[1, ..., 1:] = -costs, costs
    step = 1
    while step < min(shift.shape[-1], _REACH):
        moved = limits[..., :-step] + shift[..., step:]
        np.maximum(moved, limits[0, ..., step:], out=moved)
        limits[..., step:] = np.minimum(moved, limits[1, ..., step:], out=moved)
        shift[..., step:] = shift[..., :-step] + shift[..., step:]
        step *= 2
    return np.clip(shift, limits[0], limits[1])
