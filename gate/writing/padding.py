"""Which of the words that an author added are padding."""

import numpy as np

from gate.text.words import Mask, Words
from gate.writing.identify import pack_language
from gate.writing.layout import Layout
from gate.writing.runs import padded
from gate.writing.signals import FILLER, ORDER, REPETITION, SIGNALS, SPELLING, VOCABULARY, weigh

# The signals of each stage, and what it costs to change between real writing and padding: inside
# a sentence, between sentences, and between lines or stretches. The second stage has little
# evidence in any one word, and would take in the real words beside mash or a loop, so it judges
# only what the first has left.
_STAGES = (
    ([SPELLING, FILLER, REPETITION], np.array([10.0, 8.0, 7.0])),
    ([VOCABULARY, ORDER], np.array([14.0, 12.0, 7.5])),
)


def find_padding(words: Words, added: Mask, pack: str | None) -> tuple[Mask, dict[str, str]]:
    """The `added` words that are not real writing, and which signals ran or were off.

    The added words are judged as one sequence, so that short stretches pool their evidence. The
    other words are the model's, and show the language.
    """
    padding = np.zeros(len(words), np.bool_)
    off = dict.fromkeys(SIGNALS, "nothing was added")
    if added.any():
        layout, at = Layout.of(words), np.flatnonzero(added)
        evidence, off = weigh(layout, added, pack_language(pack) if pack else None)
        for signals, costs in _STAGES:
            apart = layout.opens_line.take(at[1:]) | (at[1:] - at[:-1] > 1)
            seams = np.where(apart, 2, words.opens_sentence.take(at[1:]))
            if (found := padded(evidence[signals], costs.take(seams))).any():
                padding[at[found]] = True
                at, evidence = at[~found], evidence[:, ~found]
    return padding, {
        f"writing.{name}": f"off: {off[name]}" if name in off else "ran" for name in SIGNALS
    }
