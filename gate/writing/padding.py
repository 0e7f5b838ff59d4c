"""Which of the words that an author added are padding."""

import numpy as np

from gate.text.words import Mask, Words
from gate.writing.evidence import SIGNALS, weigh
from gate.writing.runs import padded


def find_padding(words: Words, added: Mask, pack: str | None) -> tuple[Mask, dict[str, str]]:
    """The `added` words that are not real writing, and which signals ran or were off."""
    padding = np.zeros(len(words), np.bool_)
    off = dict.fromkeys(SIGNALS, "nothing was added")
    if added.any():
        evidence, off = weigh(words, added)
        padding[added] = padded(evidence)
    return padding, {
        f"writing.{name}": f"off: {off[name]}" if name in off else "ran" for name in SIGNALS
    }
