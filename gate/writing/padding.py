"""Which of the words that an author added are padding."""

import numpy as np

from gate.text.words import Mask, Words
from gate.writing.identify import pack_language
from gate.writing.layout import Layout
from gate.writing.runs import padded
from gate.writing.signals import SIGNALS, STAGES, weigh


def find_padding(words: Words, added: Mask, pack: str | None) -> tuple[Mask, dict[str, str]]:
    """The `added` words that are not real writing, and which signals ran or were off.

    The added words are judged as one sequence, so that short stretches pool their evidence. The
    other words are the model's, and show the language.
    """
    padding = np.zeros(len(words), np.bool_)
    off = dict.fromkeys(SIGNALS, "nothing was added")
    if added.any():
        evidence, off = weigh(Layout.of(words), added, pack_language(pack) if pack else None)
        at = np.flatnonzero(added)
        for stage in STAGES:
            if (left := ~padding.take(at)).any():
                seams = words.opens_sentence.take(at[left]) | (np.diff(at[left], prepend=0) > 1)
                padding[at[left]] = padded(evidence[stage][:, left], seams)
    return padding, {
        f"writing.{name}": f"off: {off[name]}" if name in off else "ran" for name in SIGNALS
    }
