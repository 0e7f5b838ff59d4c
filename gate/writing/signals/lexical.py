"""Padding that shows in the words themselves: mash, filler, and words picked from a dictionary."""

import numpy as np

from gate.text.words import Indices, Mask, Words
from gate.writing.counts import Floats, found_in
from gate.writing.identify import family
from gate.writing.language import COMMON_WORDS, Language
from gate.writing.layout import Layout
from gate.writing.scripts import HAN
from gate.writing.spelling import Spelling
from gate.writing.windows import repeats

_MOST = 2.5
# A listed word is at worst an abbreviation, or one character of a foreign name.
_MOST_IF_LISTED = 1.2
# The log chance that mash is a given word: so much for each byte, and once more for ending there.
_MASH_LETTER, _MASH_END, _MASH_HAN_BYTE = -3.2, -1.5, -4.0
_LEAST_SHARE = 1e-8
# That a word is in no list is itself a little evidence.
_UNLISTED = 0.7
# The draft has the word too: it is a name, or of a language that there is no list for.
_IN_DRAFT_SPELLING, IN_DRAFT = -2.0, -0.8
# So few unlisted words are not worth loading the spelling of other languages for.
_FEW_WORDS = 3
# With fewer distinct words, the draft does not show how its language is spelt.
_SPELLING_WORDS = 40

# A common word's evidence, by how many are commoner. Every language leans on a few dozen words,
# and a dictionary has each of them only once.
_RANKS, _BY_RANK = (30, 100, 250, COMMON_WORDS), (-3.0, -1.8, -0.3)
# Formal writing has this much more of the other words than the frequency lists say.
_FORMAL = 0.17
_MOST_RARE = 0.7
# Lists, notes and table cells need no common words, so the first words after a pause count less.
_AFTER_PAUSE = np.array([0.2, 0.5, 0.8, 1.0])
# An unlisted word counts as a rare one as far as it is spelt more like this language than like
# those of its script at large.
_LIKENESS, _MOST_UNLIKE = 0.5, -1.2
_SHORT_BYTES = 3
_NOVEL, _FAMILIAR = 0.18, -1.0

# Shares under this are all as good as none.
_NEGLIGIBLE = 3e-6
_MOST_FILLER = 1.5
_LONE_LETTER_SHARE = 0.02


def spelling_and_vocabulary(
    language: Language, layout: Layout, at: Indices, rows: Indices, drafted: Indices, sure: bool
) -> tuple[Floats, Floats]:
    """`rows` are the words' in the lexicon. Unless `sure` of the language, spelling is lenient."""
    words, shares = layout.words, language.lexicon.values.take(rows)
    lengths = words.bounds.take(at + 1) - words.bounds.take(at)
    as_mash = (
        _MASH_HAN_BYTE * lengths if language.script is HAN else _MASH_LETTER * lengths + _MASH_END
    )
    spelling = np.clip(as_mash - np.log(shares + _LEAST_SHARE), -_MOST, _MOST_IF_LISTED)
    rare = min(max(-np.log(language.rare_share + _FORMAL), 0), _MOST_RARE)
    vocabulary = np.interp(language.ranks.take(rows), _RANKS, (*_BY_RANK, rare))
    if len(unlisted := np.flatnonzero(shares == 0)):
        if language.spelling:
            own, loose, mash = language.spelling.log_chances_of(words, at.take(unlisted))
            foreign = own
            if (
                len(unlisted) > _FEW_WORDS
                and len(language.script.languages) > 1
                and (shared := family(language.script).spelling)
            ):
                foreign, loose, _ = shared.log_chances_of(words, at.take(unlisted))
            real = np.maximum(own, foreign)
            against = mash - real + _UNLISTED if sure else mash - np.maximum(real, loose)
            spelling[unlisted] = np.clip(against, -_MOST, _MOST)
            vocabulary[unlisted] = np.clip(_LIKENESS * (own - foreign), _MOST_UNLIKE, rare)
        in_draft = unlisted[
            found_in(np.sort(words.ids.take(drafted)), words.ids.take(at.take(unlisted)))
        ]
        spelling[in_draft], vocabulary[in_draft] = _IN_DRAFT_SPELLING, IN_DRAFT
    eased = vocabulary * _AFTER_PAUSE.take(layout.since_pause.take(at), mode="clip")
    return spelling, np.minimum(vocabulary, eased)


def filler(language: Language, words: Words, at: Indices, rows: Indices) -> Floats:
    """Lorem ipsum, counting, the alphabet and ciphers. A word in no list says nothing."""
    lone = words.bounds.take(at + 1) - words.bounds.take(at) == 1
    as_filler = np.maximum(language.filler_by_row.take(rows), _LONE_LETTER_SHARE * lone)
    odds = (as_filler + _NEGLIGIBLE) / (language.lexicon.values.take(rows) + _NEGLIGIBLE)
    return np.asarray(np.clip(np.log(odds), -_MOST_FILLER, _MOST_FILLER))


def novelty(words: Words, at: Indices, met_before: Mask) -> Floats:
    """The vocabulary signal with no list: any language has short words, and repeats some."""
    short = words.bounds.take(at + 1) - words.bounds.take(at) <= _SHORT_BYTES
    return np.where(short | met_before, _FAMILIAR, _NOVEL)


def spelt_unlike_draft(words: Words, at: Indices, drafted: Indices) -> Floats | None:
    """The spelling signal in a script that only the draft shows. None if it shows too little."""
    distinct = drafted[~repeats(words.ids.take(drafted))]
    if len(distinct) < _SPELLING_WORDS:
        return None
    own, loose, mash = Spelling.learn(words, (), distinct).log_chances_of(words, at)
    return np.clip(mash - np.maximum(own, loose), -_MOST, _MOST_IF_LISTED)
