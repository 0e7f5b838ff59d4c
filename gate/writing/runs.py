"""From each word's evidence to the runs of words that are padding.

For each signal, the words are labelled real or padding so that the evidence on the padding, less
a cost for each change of label, is greatest. That is the best path of a two-state hidden Markov
model: one odd word changes nothing, and a long run of padding does not spill over its neighbours.
"""

import numpy as np

from gate.text.words import Mask
from gate.writing.counts import Floats

# Evidence is in nats. A text that is all padding must show twice `_EDGE`, padding at one end of
# it `_EDGE + _CHANGE`, and padding in the middle of real writing (or the reverse) twice `_CHANGE`.
_EDGE = 3.5
_CHANGE = 8.0
LEAST_EVIDENCE = 2 * _EDGE
# Words further apart than this do not bear on each other.
_REACH = 512


def padded(evidence: Floats) -> Mask:
    """The words that some row of `evidence` puts in a run of padding."""
    suspect = evidence[strongest(evidence) > LEAST_EVIDENCE].astype(np.float32)
    if not len(suspect):
        return np.zeros(evidence.shape[1], np.bool_)
    before, after = np.split(_carried(np.concatenate([suspect, suspect[:, ::-1]])), 2)
    return np.any(before + suspect + after[:, ::-1] > 0, axis=0)


def strongest(evidence: Floats) -> Floats:
    """For each row, the most evidence that any run of words has."""
    sums = evidence.cumsum(axis=1)
    return np.max(sums - np.minimum.accumulate(np.minimum(sums, 0), axis=1), axis=1)


def _carried(evidence: Floats) -> Floats:
    """What the words before each word say of it: `x = clip(x + evidence, -_CHANGE, _CHANGE)`.

    Two such steps in a row are again a shift and a clip, so the steps are joined by doubling.
    """
    shift = np.roll(evidence, 1, axis=1)
    limits = np.empty((2, *shift.shape), shift.dtype)
    limits[0], limits[1], limits[:, :, 0] = -_CHANGE, _CHANGE, -_EDGE
    step = 1
    while step < min(shift.shape[1], _REACH):
        low, high = limits[:, :, step:]
        limits[:, :, step:] = np.minimum(
            np.maximum(limits[:, :, :-step] + shift[:, step:], low), high
        )
        shift[:, step:] = shift[:, :-step] + shift[:, step:]
        step *= 2
    return np.clip(shift, limits[0], limits[1])
