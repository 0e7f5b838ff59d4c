"""Padding that shows in the words themselves: mash, filler, and words picked from a dictionary."""

import numpy as np

from gate.text.words import Indices, Words
from gate.writing.counts import Floats
from gate.writing.identify import family
from gate.writing.language import Language
from gate.writing.layout import Layout
from gate.writing.scripts import HAN
from gate.writing.spelling import Spelling
from gate.writing.windows import repeats

_MOST = 2.5
# The log chance that mash is a given word: this for each byte, and once more for stopping there.
_MASH_LETTER, _MASH_HAN_BYTE, _MASH_END = -3.2, -4.0, -1.5
# That a word is in no list is itself a little evidence.
_UNLISTED = 0.7
# The draft has the word too: it is a name, or of a language that there is no list for.
_IN_DRAFT_SPELLING, _IN_DRAFT_VOCABULARY = -2.0, -0.8
# With fewer distinct words, the draft does not show how its language is spelt.
_SPELLING_WORDS = 40

# A word's evidence of being drawn from a dictionary, by how many words are commoner. Every
# language leans on a few dozen words, and a dictionary has each of them only once.
_RANKS, _BY_RANK = (30, 100, 250, 600), (-3.0, -1.8, -0.3, 0.5)
# Lists and table cells have no need of those words.
_AFTER_PAUSE = 0.2
# An unlisted word counts as rare or garbled as far as it is spelt more like this language than
# like those of its script at large.
_LIKENESS, _UNLIKE, _LIKE = 0.5, -1.2, 0.9

# Shares under this are all as good as none.
_NEGLIGIBLE = 3e-6
_NOT_FILLER = -1.5
_LONE_LETTER = 0.02


def spelling_and_vocabulary(
    language: Language, layout: Layout, at: Indices, rows: Indices, drafted: Indices
) -> tuple[Floats, Floats]:
    """`rows` are those of the words in the language's lexicon."""
    words, shares = layout.words, language.lexicon.values.take(rows)
    lengths = words.bounds.take(at + 1) - words.bounds.take(at)
    as_mash = (
        _MASH_HAN_BYTE * lengths if language.script is HAN else _MASH_LETTER * lengths + _MASH_END
    )
    spelling = as_mash - np.log(shares + 1e-8)
    vocabulary = np.interp(language.ranks.take(rows), _RANKS, _BY_RANK)
    unlisted = np.flatnonzero(shares == 0)
    if len(unlisted):
        if language.spelling:
            own, garbled, mash = language.spelling.log_chances_of(words, at.take(unlisted))
            foreign = own
            if (
                len(language.script.languages) > 1
                and len(unlisted) >= 5
                and (shared := family(language.script).spelling)
            ):
                foreign = shared.log_chances_of(words, at.take(unlisted))[0]
            spelling[unlisted] = mash - np.maximum(own, foreign) + _UNLISTED
            likeness = np.logaddexp(own, garbled) - np.log(2) - foreign
            vocabulary[unlisted] = np.clip(_LIKENESS * likeness + 0.2, _UNLIKE, _LIKE)
        in_draft = unlisted[np.isin(words.ids.take(at.take(unlisted)), words.ids.take(drafted))]
        spelling[in_draft], vocabulary[in_draft] = _IN_DRAFT_SPELLING, _IN_DRAFT_VOCABULARY
    vocabulary[~layout.follows.take(at) & (vocabulary > 0)] *= _AFTER_PAUSE
    return np.clip(spelling, -_MOST, _MOST), vocabulary


def filler(language: Language, words: Words, at: Indices, rows: Indices) -> Floats:
    """Lorem ipsum, counting, the alphabet and ciphers. A word in no list says nothing."""
    lone = words.bounds.take(at + 1) - words.bounds.take(at) == 1
    as_filler = np.maximum(language.filler_by_row.take(rows), _LONE_LETTER * lone)
    odds = (as_filler + _NEGLIGIBLE) / (language.lexicon.values.take(rows) + _NEGLIGIBLE)
    return np.clip(np.log(odds), _NOT_FILLER, 1.5)


def spelt_unlike_draft(words: Words, at: Indices, drafted: Indices) -> Floats | None:
    """The spelling signal in a script that only the draft shows. None if it shows too little."""
    distinct = drafted[~repeats(words.ids.take(drafted))]
    if len(distinct) < _SPELLING_WORDS:
        return None
    own, _, mash = Spelling.learn(words, (), distinct).log_chances_of(words, at)
    return np.clip(mash - own, -_MOST, _MOST) / 2
