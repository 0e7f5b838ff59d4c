"""Which language each of the author's words is read in."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from gate.text.words import Ids, Indices, Words, read
from gate.writing import packaged
from gate.writing.counts import Counts, Floats
from gate.writing.language import Language, packaged_language
from gate.writing.scripts import HAN, Script
from gate.writing.spelling import Spelling

# The commonest words of each language: enough to tell it from the others and to show its spelling.
_HEAD_WORDS = 600
# A word speaks for a language by the log of how much commoner than this it is there.
_FLOOR = 2e-5
# The votes for which a further language is loaded: in all, and for each word that could vote.
_MIN_VOTES = 15.0
_MIN_VOTES_A_WORD = 0.15
_MAX_LANGUAGES = 3
_VOTERS = 2000
# A word is read in the language that best explains this many words around it.
_NEIGHBOURS = 15


@dataclass(frozen=True)
class Family:
    """The languages of one script, side by side."""

    heads: Counts
    votes: Floats
    """For each row of `heads`, its vote for each language."""
    spelling: Spelling | None


@cache
def family(script: Script) -> Family:
    """The commonest words of each language of a script, and the spelling that they share."""
    lists = [packaged.word_list(code, _HEAD_WORDS) for code in script.languages]
    words = read([listed.shown for listed, _ in lists], markup=False)
    heads = Counts.of(words.ids)
    votes = np.column_stack([_votes(Counts.of(w.ids, shares)[heads.ids]) for w, shares in lists])
    spelling = (
        None
        if script is HAN
        else Spelling.learn(words, script.keys, np.flatnonzero(~words.numeric))
    )
    return Family(heads, votes, spelling)


def languages_of(script: Script, ids: Ids) -> list[Language]:
    """The few languages that explain these words, the one that explains most of them first."""
    first = packaged_language(script.languages[0], script)
    ids = ids[:: len(ids) // _VOTERS + 1]
    if len(script.languages) == 1 or (first.lexicon[ids] > 0).mean() > 0.93:
        return [first]
    kin = family(script)
    votes = kin.votes.take(kin.heads.rows(ids), axis=0)
    codes: list[str] = []
    while len(codes) < _MAX_LANGUAGES:
        totals = votes.sum(axis=0)
        best = int(totals.argmax())
        if totals[best] < max(_MIN_VOTES, _MIN_VOTES_A_WORD * len(ids)):
            break
        codes.append(script.languages[best])
        votes = np.maximum(votes - votes[:, best, None], 0)
    return [packaged_language(code, script) for code in codes] or [first]


def share_out(languages: list[Language], ids: Ids) -> Iterator[tuple[Language, Indices]]:
    """Each language with the places among `ids` that are read in it."""
    if len(languages) == 1:
        yield languages[0], np.arange(len(ids))
        return
    window = np.ones(min(_NEIGHBOURS, len(ids)))
    fits = [
        np.convolve(np.log1p(language.lexicon[ids] / 1e-8), window, "same")
        for language in languages
    ]
    best = np.argmax(fits, axis=0)
    for number, language in enumerate(languages):
        if len(own := np.flatnonzero(best == number)):
            yield language, own


def _votes(shares: Floats) -> Floats:
    return np.log1p(shares / _FLOOR)
