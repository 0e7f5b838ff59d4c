"""Word salad: real words that do not follow each other as they do in the language."""

import numpy as np

from gate.text.words import Indices, mix
from gate.writing import packaged
from gate.writing.counts import Floats, Pairs, found_in
from gate.writing.grammar import PAUSE, Grammar
from gate.writing.language import Language
from gate.writing.layout import Layout

# How far the counts are taken at their word. With more, real passages begin to be lost.
_TRUST = 1.05
_DRAFT_TRUST = 0.7
_MOST = 2.5
# Even of rare English words, shuffled text has half as many unlisted pairs again as real text.
_UNLISTED_PAIR = -0.3
_COMPOUND_OR_NOT = (2.0, -0.07)
# With fewer words, the draft says nothing of their order.
_DRAFT_WORDS = 50


def order(language: Language, layout: Layout, at: Indices, drafted: Indices) -> Floats | None:
    """Each word answers for its join to the word before, and to a pause or other words after it."""
    if language.grammar is None and language.own_pairs is None:
        return None
    ids, follows = layout.words.ids, layout.follows
    last = np.flatnonzero(~follows.take(at + 1) | (np.diff(at, append=-1) != 1))
    seconds = np.append(at, at.take(last) + 1)
    joined = follows.take(seconds)
    pair = ids.take(seconds - 1), ids.take(seconds, mode="clip")

    sources = []
    if language.grammar:
        sources.append(_by_class(language.grammar, layout, seconds, len(at)))
    if language.code == packaged.ENGLISH:
        sources[0] = np.where(
            joined, packaged.english_pairs().affinity(*pair, _UNLISTED_PAIR), sources[0]
        )
    elif len(drafted) >= _DRAFT_WORDS and sources:
        within = drafted[1:][(np.diff(drafted) == 1) & follows.take(drafted[1:])]
        draft = Pairs.of(ids.take(within - 1), ids.take(within))
        sources[0] += _DRAFT_TRUST * joined * draft.affinity(*pair)
    if language.compounds is not None:
        sources[0] += joined * np.where(found_in(language.compounds, mix(*pair)), *_COMPOUND_OR_NOT)
    if language.own_pairs:
        sources.append(joined * language.own_pairs.affinity(*pair))
    joins: Floats = np.clip(-_TRUST / len(sources) * np.sum(sources, axis=0), -_MOST, _MOST)
    joins[last] += joins[len(at) :]
    return joins[: len(at)]


def _by_class(grammar: Grammar, layout: Layout, seconds: Indices, entries: int) -> Floats:
    """Across a pause, the first `entries` joins are from the pause, and the others are to it."""
    words, paused = layout.words, ~layout.follows.take(seconds)
    needed, classes = np.zeros(len(words) + 1, np.bool_), np.zeros(len(words) + 1, np.intp)
    needed[seconds] = needed[seconds - 1] = True
    places = np.flatnonzero(needed[:-1])
    classes[places] = grammar.classes.of(words, places)
    before, after = classes.take(seconds - 1), classes.take(seconds)
    before[:entries][paused[:entries]] = PAUSE
    after[entries:][paused[entries:]] = PAUSE
    return np.asarray(grammar.affinities[before, after])
