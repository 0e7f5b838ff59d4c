"""Do the words stand in a human order, in sentences that are whole?"""

import numpy as np

from gate.text.runs import Indices, Mask
from gate.writing.counts import Floats
from gate.writing.model import Batch
from gate.writing.windows import Windows, among

_STOPS = ".!?…:;—。！？؟।"
# A stop may stand behind a closing quote, a bracket or a space.
_STOP_WITHIN = 4
_INVALID = "\ufffd" + "".join(map(chr, (*range(2, 9), *range(14, 32), *range(127, 160))))
_LOWER_CASE = "".join(filter(str.islower, map(chr, range(0x530))))
# Ending with no stop counts for this much even after a word that often ends a sentence.
_NO_STOP = 3.0


def measure(batch: Batch) -> dict[str, Floats]:
    windows, words = batch.windows, batch.windows.words
    owners = np.append(windows.window_of, windows.sentence_windows)
    stopped = _stopped(windows)
    last = np.flatnonzero(np.diff(windows.sentence_windows, append=-1))
    checks = (
        _count(windows, _INVALID) == 0,
        windows.mean(
            ~among(windows.codes.take(words.starts.take(windows.firsts)), _LOWER_CASE),
            windows.sentence_windows,
        ),
        windows.mean(stopped, windows.sentence_windows),
        _count(windows, "([{") == _count(windows, ")]}"),
        _count(windows, '"“”„«»') % 2 == 0,
        stopped.take(last) | batch.is_known.take(windows.lasts.take(last)),
    )
    return {
        "class_order": windows.mean(batch.class_gains, owners),
        "word_order": windows.mean(batch.word_gains, owners),
        "pair_order": windows.mean(batch.affinities),
        "well_formed": np.mean(checks, axis=0),
        "broken_off": np.where(
            stopped, 0, np.maximum(_NO_STOP - batch.word_gains[len(words) :], 0)
        ).take(last),
    }


def _count(windows: Windows, characters: str) -> Indices:
    return windows.count(np.flatnonzero(among(windows.codes, characters)))


def _stopped(windows: Windows) -> Mask:
    """Which sentences have end punctuation."""
    after = windows.words.ends.take(windows.lasts)[:, None] + np.arange(_STOP_WITHIN)
    codes = windows.codes.take(after, mode="clip")
    same_line = ~np.logical_or.accumulate(codes == ord("\n"), axis=1)
    return np.asarray((among(codes, _STOPS) & same_line).any(axis=1))
