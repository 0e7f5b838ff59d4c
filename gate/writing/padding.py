"""Which of the words that an author added are padding."""

from dataclasses import dataclass

import numpy as np

from gate.text.runs import Ids, Indices, Mask
from gate.text.words import Words, read
from gate.writing.counts import Floats
from gate.writing.identify import has_grammar, is_plainly_known, pack_language
from gate.writing.language import Language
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
# Nine in ten drafts in a known language have less evidence than this against them, in nats a word.
_AS_REAL = -0.25
# So that a draft which is itself a jumble does not excuse everything.
_MOST_BIAS = 0.6
# The most that is read of a control, and the least that says anything.
_CONTROL_CHARACTERS, _CONTROL_WORDS = 2000, 50


@dataclass(frozen=True, slots=True)
class Judgement:
    padding: Mask
    unproven: Mask
    """The other added words that had to prove that they are writing, and did not."""
    signals: dict[str, str]
    """Which signals ran, and why any was off."""


def judge_added(
    words: Words,
    added: Mask,
    pack: str | None,
    *,
    draft: Ids = NO_WORDS,
    control: str = "",
    tampered: bool = False,
) -> Judgement:
    """Find the `added` words that are not real writing.

    They are judged as one sequence, so that short stretches pool their evidence. The other words
    are the model's, and show the language.

    Words are taken for writing unless they show that they are not. That is turned round if the
    `draft` was `tampered` with: the same program could make padding look like an unknown language.

    `control` is text as the model wrote it. What the signals hold against that, they do not hold
    against the author, who may write in the same dialect or in a language with no data.
    """
    padding, unproven = np.zeros((2, len(words)), np.bool_)
    off = dict.fromkeys(SIGNALS, "nothing was added")
    if added.any():
        layout, at = Layout.of(words), np.flatnonzero(added)
        language = pack_language(pack) if pack else None
        evidence, off = weigh(layout, added, language, draft)
        found = _in_stages(layout, at, evidence)
        if found.any() and (bias := _bias(control, language)).any():
            found = _in_stages(layout, at, evidence - bias[:, None])
        padding[at] = found
        if tampered and has_grammar(layout, draft):
            at, order = at[~found], evidence[ORDER, ~found]
            unproven[at] = ~padded(-order[None] - _PROOF, _STAGES[-1][1].take(_seams(layout, at)))
    ran = {f"writing.{name}": f"off: {off[name]}" if name in off else "ran" for name in SIGNALS}
    return Judgement(padding, unproven, ran)


def _in_stages(layout: Layout, at: Indices, evidence: Floats) -> Mask:
    """Which of the words `at` these places are padding."""
    padding = np.zeros(len(at), np.bool_)
    for signals, costs in _STAGES:
        left = np.flatnonzero(~padding)
        padding[left] = padded(
            evidence[signals].take(left, 1), costs.take(_seams(layout, at[left]))
        )
    return padding


def _bias(control: str, pack: Language | None) -> Floats:
    """By how much each signal is too hard on this real text, for want of data on its language."""
    words, bias = read(control[:_CONTROL_CHARACTERS]), np.zeros(len(SIGNALS))
    if np.count_nonzero(~words.numeric) < _CONTROL_WORDS:
        return bias
    # In a known language, a draft that looks like padding is a list or a table. It excuses nothing.
    if not is_plainly_known(layout := Layout.of(words)):
        evidence, _ = weigh(layout, ~words.numeric, pack)
        # A loop is a loop in any language, whatever lists or refrains the draft has.
        bias[:REPETITION] = (evidence[:REPETITION].mean(axis=1) - _AS_REAL).clip(0, _MOST_BIAS)
    return bias


def _seams(layout: Layout, at: Indices) -> Indices:
    """Between each two of these words: 0 inside a sentence, 1 between two, 2 further apart."""
    apart = layout.opens_line.take(at[1:]) | (at[1:] - at[:-1] > 1)
    return np.where(apart, 2, layout.words.opens_sentence.take(at[1:]))
