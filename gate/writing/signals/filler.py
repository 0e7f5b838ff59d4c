"""Lorem ipsum, counting, the alphabet and ciphers."""

import numpy as np

from gate.writing.counts import Floats
from gate.writing.signals.portion import Portion

_MOST = 1.5
# Shares under this are all as good as none.
_NEGLIGIBLE = 3e-6
_LONE_LETTER_SHARE = 0.02
# A language with no data has a few words of filler by chance. Its other words outweigh those.
_IN_NO_LIST = -0.5


def filler(portion: Portion) -> Floats:
    listed = portion.language.filler_by_row.take(portion.rows)
    as_filler = np.maximum(listed, _LONE_LETTER_SHARE * (portion.lengths == 1))
    evidence: Floats = np.log((as_filler + _NEGLIGIBLE) / (portion.shares + _NEGLIGIBLE))
    if not portion.is_sure:
        evidence[(as_filler == 0) & (portion.shares == 0)] = _IN_NO_LIST
    return evidence.clip(-_MOST, _MOST)
