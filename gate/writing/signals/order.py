"""Word salad: real words that do not follow each other as they do in the language."""

import numpy as np

from gate.text.words import Indices, mix
from gate.writing import packaged
from gate.writing.counts import Floats, Pairs, found_in
from gate.writing.grammar import PAUSE, Grammar
from gate.writing.layout import Layout
from gate.writing.signals.portion import Portion

# How far the counts are taken at their word. With more, real passages begin to be lost.
_TRUST = 1.05
_MOST = 2.5
# Even of rare English words, shuffled text has half as many unlisted pairs again as real text.
_UNLISTED_PAIR = -0.3
# A compound is ten times likelier in real Thai than in shuffled Thai.
_COMPOUND_OR_NOT = (2.0, -0.07)
# The draft is a small corpus of the language, if it has this many words.
_DRAFT_WORDS = 50
_DRAFT_TRUST = 0.7


def order(portion: Portion) -> Floats | None:
    """Each word answers for its join to the word before, and to a pause or other words after it.

    None if nothing is known of the language's word order.
    """
    language, layout, at = portion.language, portion.layout, portion.at
    last = np.flatnonzero(~layout.follows.take(at + 1) | (np.diff(at, append=-1) != 1))
    seconds = np.append(at, at.take(last) + 1)
    joined = layout.follows.take(seconds)
    pair = layout.words.ids.take(seconds - 1), layout.words.ids.take(seconds, mode="clip")

    sources = []
    if language.grammar:
        affinity = _by_class(language.grammar, layout, seconds, len(at))
        if language.code == packaged.ENGLISH:
            counted = packaged.english_pairs().affinity(*pair, _UNLISTED_PAIR)
            affinity = np.where(joined, counted, affinity)
        elif len(portion.drafted) >= _DRAFT_WORDS:
            affinity += joined * _DRAFT_TRUST * _draft_pairs(portion).affinity(*pair)
        if language.compounds is not None:
            inside = found_in(language.compounds, mix(*pair))
            affinity += joined * np.where(inside, *_COMPOUND_OR_NOT)
        sources.append(affinity)
    if language.own_pairs:
        sources.append(joined * language.own_pairs.affinity(*pair))
    if not sources:
        return None
    joins: Floats = (-_TRUST / len(sources) * np.sum(sources, axis=0)).clip(-_MOST, _MOST)
    joins[last] += joins[len(at) :]
    return joins[: len(at)]


def _draft_pairs(portion: Portion) -> Pairs:
    drafted, ids = portion.drafted, portion.layout.words.ids
    seconds = drafted[1:][(np.diff(drafted) == 1) & portion.layout.follows.take(drafted[1:])]
    return Pairs.of(ids.take(seconds - 1), ids.take(seconds))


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
