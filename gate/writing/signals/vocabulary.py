"""Words picked from a dictionary, or made up: they lack the few that every language leans on."""

import numpy as np

from gate.text.runs import Indices, Mask
from gate.text.words import Words
from gate.writing.counts import Floats
from gate.writing.identify import mostly_listed
from gate.writing.language import COMMON_WORDS
from gate.writing.signals.portion import Portion
from gate.writing.spelling import letters_of

# A common word's evidence, by how many are commoner. Even a small dictionary has few of them.
_RANKS, _BY_RANK = (30, 100, 250, COMMON_WORDS), (-1.5, -0.9, -0.1)
# Formal writing has this much more of the other words than the frequency lists say.
_FORMAL = 0.17
_MOST_RARE = 0.58
# Lists, notes and table cells need no common words, so a rare word in a short clause counts
# for less. By the words in the clause:
_IN_CLAUSE = np.array([0, 0.2, 0.25, 0.3, 0.4, 0.65, 1.0])
# An unlisted word counts as a rare one as far as it is spelt more like this language than like
# those of its script at large.
_LIKENESS, _MOST_UNLIKE = 0.5, -1.2
_IN_DRAFT = -0.8
# A short rare word is as often an abbreviation, or in Thai and Chinese a piece of a name.
_SHORT_BYTES, _IF_SHORT = 3, 0.6
# If the unlisted words are many, and on average less alike than this, the language is another.
_ALIKE = -0.2
# With no list, all that is left is that a language has short words, and repeats some.
_NOVEL, _FAMILIAR = 0.18, -1.0
# Drawn by lot, the vowels are about equally common, and so are the other letters: closer to that
# than so many nats a letter, once there are enough to tell.
_EVEN, _EVEN_LETTERS = 0.025, 120
# Mash has even letters too, and would condemn the real words beside it.
_WELL_SPELT_SHARE = 0.7
IF_MADE_UP = 0.5
_VOWELS = np.isin(np.arange(256), list(b"aeiou"))


def by_list(portion: Portion) -> Floats:
    language = portion.language
    rare = min(max(-np.log(language.rare_share + _FORMAL), 0), _MOST_RARE)
    evidence: Floats = np.interp(language.ranks.take(portion.rows), _RANKS, (*_BY_RANK, rare))
    if portion.spellings:
        own, kin = portion.spellings
        likeness = _LIKENESS * (own.strict - kin.strict)
        evidence[portion.unlisted] = likeness.clip(_MOST_UNLIKE, rare)
    evidence[portion.only_in_draft] = _IN_DRAFT
    eased = evidence * _IN_CLAUSE.take(portion.layout.clause_words.take(portion.at), mode="clip")
    eased[portion.lengths <= _SHORT_BYTES] *= _IF_SHORT
    return np.where(evidence > 0, eased, evidence)


def list_fits(portion: Portion, evidence: Floats) -> bool:
    """Whether the words that the list lacks are few, or else rare words of the same language."""
    return mostly_listed(portion.shares) or bool(evidence.take(portion.unlisted).mean() > _ALIKE)


def without_list(portion: Portion) -> Floats:
    familiar = portion.again | (portion.lengths <= _SHORT_BYTES)
    familiar[portion.only_in_draft] = True
    return np.where(familiar, _FAMILIAR, _NOVEL)


def are_made_up(words: Words, at: Indices, shares: Floats, well_spelt: Mask) -> bool:
    """Whether these words are unlisted, can be pronounced, and have letters drawn by lot."""
    return (
        not mostly_listed(shares[well_spelt])
        and bool(well_spelt.mean() > _WELL_SPELT_SHARE)
        and _is_drawn_by_lot(words, at)
    )


def _is_drawn_by_lot(words: Words, at: Indices) -> bool:
    """Whether the words `at` these places lack the favourite letters that any language has."""
    counts = np.bincount(letters_of(words, at)[0], minlength=len(_VOWELS))
    counts[ord("i")] = 0  # Folding has added each "l" to it.
    groups = [group[group > 0] for group in (counts[_VOWELS], counts[~_VOWELS]) if group.any()]
    # Chance alone leaves half a nat for each letter after the first.
    uneven = sum(group @ np.log(group / group.mean()) - (len(group) - 1) / 2 for group in groups)
    return bool(counts.sum() >= _EVEN_LETTERS and uneven < _EVEN * counts.sum())
