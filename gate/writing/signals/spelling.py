"""Keyboard mash and random letters: words that are not spelt as words are."""

import numpy as np

from gate.text.runs import Indices
from gate.text.words import Words
from gate.writing.counts import Floats
from gate.writing.scripts import HAN
from gate.writing.signals.portion import Portion
from gate.writing.spelling import Spelling
from gate.writing.windows import repeats

_MOST = 2.5
# A listed word is at worst an abbreviation, and a Han character one of many in a foreign name.
_MOST_IF_LISTED, _MOST_IF_HAN = 1.2, 0.8
# The log chance that mash is a given word: so much for each byte, and once more for ending there.
_MASH_LETTER, _MASH_END, _MASH_HAN_BYTE = -3.2, -1.5, -3.4
_LEAST_SHARE = 1e-8
# In a language that has a list, to be missing from it is itself a little evidence.
_UNLISTED = 0.7
_IN_DRAFT = -2.0
# With fewer distinct words, the draft does not show how its language is spelt.
_DRAFT_WORDS = 40


def spelling(portion: Portion) -> Floats:
    if portion.language.script is HAN:
        as_mash, most = _MASH_HAN_BYTE * portion.lengths, _MOST_IF_HAN
    else:
        as_mash, most = _MASH_LETTER * portion.lengths + _MASH_END, _MOST_IF_LISTED
    evidence: Floats = np.minimum(as_mash - np.log(portion.shares + _LEAST_SHARE), most)
    if portion.spellings:
        own, kin = portion.spellings
        real = np.maximum(own.strict, kin.strict)
        real = real - _UNLISTED if portion.is_sure else np.maximum(real, kin.loose)
        evidence[portion.unlisted] = own.mash - real
    evidence[portion.only_in_draft] = _IN_DRAFT
    return evidence.clip(-_MOST, _MOST)


def spelling_by_draft(words: Words, at: Indices, drafted: Indices) -> Floats | None:
    """The signal in a script that only the draft shows. None if it shows too little."""
    distinct = drafted[~repeats(words.ids.take(drafted))]
    if len(distinct) < _DRAFT_WORDS:
        return None
    chances = Spelling.learn(words, (), distinct).log_chances_of(words, at)
    return np.clip(
        chances.mash - np.maximum(chances.strict, chances.loose), -_MOST, _MOST_IF_LISTED
    )
