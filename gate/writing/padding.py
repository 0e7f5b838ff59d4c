"""Which of the words that an author added are padding."""

from dataclasses import dataclass

import numpy as np

from gate.text.runs import Ids, Indices, Mask
from gate.text.words import Words
from gate.writing.identify import has_grammar, pack_language
from gate.writing.layout import Layout
from gate.writing.runs import padded
from gate.writing.signals import (
    FILLER,
    NO_WORDS,
    ORDER,
    REPETITION,
    SIGNALS,
    SPELLING,
    VOCABULARY,
    weigh,
)

# The signals of each stage, and what it costs to change between real writing and padding: inside
# a sentence, between sentences, and between lines or stretches. The second stage has little
# evidence in any one word, and would take in the real words beside mash or a loop, so it judges
# only what the first has left.
_STAGES = (
    ([SPELLING, FILLER, REPETITION], np.array([10.0, 8.0, 7.0])),
    ([VOCABULARY, ORDER], np.array([14.0, 12.0, 7.5])),
)
# To prove that they are writing, words must be in better order than this, in nats a word.
_PROOF = 0.15


@dataclass(frozen=True, slots=True)
class Judgement:
    padding: Mask
    unproven: Mask
    """The other added words that had to prove that they are writing, and did not."""
    signals: dict[str, str]
    """Which signals ran, and why any was off."""


def judge_added(
    words: Words, added: Mask, pack: str | None, *, draft: Ids = NO_WORDS, tampered: bool = False
) -> Judgement:
    """Find the `added` words that are not real writing.

    They are judged as one sequence, so that short stretches pool their evidence. The other words
    are the model's, and show the language.

    Words are taken for writing unless they show that they are not. That is turned round if the
    `draft` was `tampered` with: the same program could make padding look like an unknown language.
    """
    padding, unproven = np.zeros((2, len(words)), np.bool_)
    off = dict.fromkeys(SIGNALS, "nothing was added")
    if added.any():
        layout, at = Layout.of(words), np.flatnonzero(added)
        evidence, off = weigh(layout, added, pack_language(pack) if pack else None, draft)
        for signals, costs in _STAGES:
            if (found := padded(evidence[signals], costs.take(_seams(layout, at)))).any():
                padding[at[found]] = True
                at, evidence = at[~found], evidence[:, ~found]
        if tampered and has_grammar(layout, draft):
            costs = _STAGES[-1][1].take(_seams(layout, at))
            unproven[at] = ~padded(-evidence[[ORDER]] - _PROOF, costs)
    ran = {f"writing.{name}": f"off: {off[name]}" if name in off else "ran" for name in SIGNALS}
    return Judgement(padding, unproven, ran)


def _seams(layout: Layout, at: Indices) -> Indices:
    """Between each two of these words: 0 inside a sentence, 1 between two, 2 further apart."""
    apart = layout.opens_line.take(at[1:]) | (at[1:] - at[:-1] > 1)
    return np.where(apart, 2, layout.words.opens_sentence.take(at[1:]))
