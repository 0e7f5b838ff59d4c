"""How many of the author's words count as writing.

Swapping or inserting words by rule takes no reading, and now and then leaves a few new words side
by side. So short runs of new words earn only what is beyond chance, and nothing when most of the
edits look made by rule. A person's edits are irregular: two words for three, a clause for a word.
"""

import numpy as np

from gate.attribution.matches import NOWHERE
from gate.attribution.origins import Attribution
from gate.attribution.reading import AUTHOR, PADDING
from gate.text.runs import Mask, count_in, cover, first_seen, runs_of
from gate.text.words import Words

# Runs of new words: a passage can be judged as writing, and a clause does not arise by chance.
PASSAGE_WORDS = 3
CLAUSE_WORDS = 8
# What each word of a shorter run is worth, where it replaced some other number of words.
_LONE_WORTH, _PAIR_WORTH = 0.5, 0.75
# In 19 of 20 real edits the share of word-for-word changes is lower than this.
_BY_RULE_SHARE = 0.62
# Chance is estimated from one text, so half as much again is taken off.
_MARGIN = 1.5
# A date or a common phrase is part of a sentence. A row of numbers is not, nor is a scrap of the
# draft with padding around it.
_WORDS_PER_INCIDENTAL = 3

# The rates at which words could have been changed at random, and the lone changes that each
# leaves per word. Those peak at a third, so a count a little short of a rate's is taken for it.
_RATES = np.linspace(0, 1 / 3, 20)
_LONE_CHANGES = 0.8 * _RATES * (1 - _RATES) ** 2


def passages(words: Words, attribution: Attribution) -> Mask:
    """The author's words that stand in a run long enough to judge, or that are all of the text."""
    starts, ends = runs_of(attribution.origins == AUTHOR)
    long = (ends - starts >= PASSAGE_WORDS) | (ends - starts == len(words))
    return cover(starts[long], ends[long], len(words))


def credit(words: Words, attribution: Attribution, padding: Mask) -> int:
    """The number of words credited to the author."""
    if not attribution.most_credit:
        return 0
    return min(_earned(words, attribution, padding), attribution.most_credit)


def _earned(words: Words, attribution: Attribution, padding: Mask) -> int:
    starts, ends = runs_of(attribution.origins == AUTHOR)
    sizes = ends - starts
    counted = ~padding & ~words.glued
    incidental = words.numeric | attribution.phrases
    earned = count_in(counted & ~incidental, starts, ends)
    earned += np.minimum(
        count_in(counted & incidental, starts, ends), earned // _WORDS_PER_INCIDENTAL
    )
    short = (sizes < CLAUSE_WORDS) & (sizes < len(words))
    if not short.any() and not attribution.garbled:
        return int(earned.sum())

    places = np.concatenate([[NOWHERE], attribution.places, [NOWHERE]])
    replaced = places.take(ends + 1) - places.take(starts) - 1
    repeated = count_in(_used_once(words, attribution), starts, ends) == 0
    by_rule = (replaced == sizes) | np.where(sizes == 1, replaced == 0, repeated)
    # A phrase put in front of a sentence fits whatever the sentence says.
    opens = np.append(words.opens_sentence, True)
    by_rule |= (replaced == 0) & opens.take(starts) & ~opens.take(ends)
    # Two imagined irregular edits keep a handful of changes from looking like a rule.
    regularity = np.count_nonzero(by_rule & short) / (np.count_nonzero(short) + 2)
    if attribution.garbled or regularity > _BY_RULE_SHARE:
        rate = sizes[sizes < 2 * CLAUSE_WORDS].sum() / len(words)
        chance = len(words) * _share_in_runs(rate, CLAUSE_WORDS)
        return _beyond(earned[~short & (replaced != sizes)].sum(), chance)

    among = max(len(words) - sizes[~short].sum(), 1)
    lone = np.count_nonzero(sizes == 1) / among
    rate = min(sizes[short].sum() / among, np.interp(lone, _LONE_CHANGES, _RATES))
    in_passages = _share_in_runs(rate, PASSAGE_WORDS)
    chance = among * (in_passages + _PAIR_WORTH * (_share_in_runs(rate, 2) - in_passages))
    scattered = earned[short & ~repeated & (sizes >= PASSAGE_WORDS)].sum()
    scattered += _PAIR_WORTH * earned[short & ~by_rule & (sizes == 2)].sum()
    scattered += _LONE_WORTH * earned[~by_rule & (sizes == 1)].sum()
    return int(earned[~short].sum()) + _beyond(scattered, chance)


def _used_once(words: Words, attribution: Attribution) -> Mask:
    """The added words that were added nowhere else, as a filler or a new name would be."""
    once: Mask = (attribution.origins == AUTHOR) | (attribution.origins == PADDING)
    first = first_seen(words.ids[once])
    once[once] = np.bincount(first).take(first) == 1
    return once


def _share_in_runs(rate: float, size: int) -> float:
    """The share of words in runs of `size` or more, if each is changed with this probability."""
    return rate**size * (size - (size - 1) * rate)


def _beyond(words: float, chance: float) -> int:
    return max(round(words - _MARGIN * chance), 0)
