"""How many of the author's words count as writing."""

import numpy as np

from gate.attribution.comparison import AUTHOR, Comparison
from gate.attribution.origins import Attribution
from gate.text.runs import count_in, cover, runs_of
from gate.text.words import Mask, Words

PASSAGE_WORDS = 3


def passages(attribution: Attribution) -> Mask:
    """The author's words that stand in a run long enough to say something."""
    starts, ends = runs_of(attribution.origins == AUTHOR)
    long = ends - starts >= PASSAGE_WORDS
    return cover(starts[long], ends[long], len(attribution.origins))


def credit(words: Words, comparison: Comparison, attribution: Attribution, writing: Mask) -> int:
    return int((writing & ~words.numeric).sum())
