"""Word salad: real words that do not follow each other as they do in the language."""

import numpy as np

from gate.text.runs import Indices, first_seen
from gate.writing import packaged
from gate.writing.counts import Floats, Pairs
from gate.writing.grammar import Grammar, traits_of
from gate.writing.layout import Layout
from gate.writing.signals.portion import Portion

# How far each kind of count is taken at its word. With more, real passages begin to be lost.
_TRAIT_TRUST, _PAIR_TRUST, _PACK_TRUST = 0.63, 0.73, 1.05
_MOST = 2.5
# Between these shares of words that look native, traits go from saying nothing to being trusted:
# with fewer, the language may be a neighbour, or the spelling the author's own.
_NATIVE_SHARES = (0.7, 0.9)
# The traits partly repeat what the English pairs say.
_BESIDE_PAIRS = 0.6
# Real text is never quite like what was counted, least of all where that had no fiction in it.
_ALLOWANCE, _ALLOWANCES = 0.16, dict.fromkeys(["ar", "hi", "th"], 0.4)
# Even of rare English words, shuffled text has half as many unlisted pairs again as real text.
_UNLISTED_PAIR = -0.3
# The draft is a small corpus of the language, if it has this many words.
_DRAFT_WORDS = 50


def order(portion: Portion) -> Floats | None:
    """Each word answers for its join to the word before, and to a pause or other words after it.

    None if nothing is known of the language's word order.
    """
    language, layout, at = portion.language, portion.layout, portion.at
    goes_on = layout.follows.take(at + 1)
    goes_on[:-1] &= at[1:] == at[:-1] + 1
    goes_on[-1] = False
    last = (~goes_on).nonzero()[0]
    seconds = np.append(at, at.take(last) + 1)
    joined = layout.follows.take(seconds)
    pair = layout.words.ids.take(seconds - 1), layout.words.ids.take(seconds, mode="clip")

    sources = []
    if language.grammar:
        trust = np.interp(1 - portion.foreign / len(at), _NATIVE_SHARES, (0, _TRAIT_TRUST))
        affinity = trust * _by_traits(language.grammar, layout, seconds, len(at))
        if language.code == packaged.ENGLISH:
            affinity *= np.where(joined, _BESIDE_PAIRS, 1)
            counted = packaged.english_pairs().affinity(*pair, _UNLISTED_PAIR)
            affinity += joined * _PAIR_TRUST * counted
        elif len(portion.drafted) >= _DRAFT_WORDS:
            affinity += joined * _PAIR_TRUST * _draft_pairs(portion).affinity(*pair)
        sources.append(affinity + trust * _ALLOWANCES.get(language.code, _ALLOWANCE))
    if language.own_pairs:
        sources.append(joined * _PACK_TRUST * language.own_pairs.affinity(*pair))
    if not sources:
        return None
    joins: Floats = (np.add.reduce(sources) / -len(sources)).clip(-_MOST, _MOST)
    joins[last] += joins[len(at) :]
    return joins[: len(at)]


def _draft_pairs(portion: Portion) -> Pairs:
    drafted, ids = portion.drafted, portion.layout.words.ids
    seconds = drafted[1:][(np.diff(drafted) == 1) & portion.layout.follows.take(drafted[1:])]
    return Pairs.of(ids.take(seconds - 1), ids.take(seconds))


def _by_traits(grammar: Grammar, layout: Layout, seconds: Indices, entries: int) -> Floats:
    """Across a pause, the first `entries` joins are from the pause, and the others are to it."""
    places = np.concatenate(
        [np.maximum(seconds - 1, 0), np.minimum(seconds, len(layout.words) - 1)]
    )
    first = first_seen(layout.words.ids.take(places))
    distinct = first == np.arange(len(first))
    traits = traits_of(layout, places[distinct], layout.scripts[seconds[0]])
    before, after = (distinct.cumsum() - 1).take(first).reshape(2, -1)
    paused, pause = ~layout.follows.take(seconds), traits.shape[1] - 1
    before[:entries][paused[:entries]] = pause
    after[entries:][paused[entries:]] = pause
    return grammar.affinities(traits, before, after)
