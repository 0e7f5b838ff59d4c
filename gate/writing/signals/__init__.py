"""Each added word's evidence of padding, in nats: above zero for padding, below for writing.

Each signal is about the log of how much likelier a word is in one kind of padding than in real
writing. It is clipped, so that no single word decides.
"""

import numpy as np

from gate.text.words import Indices, Mask
from gate.writing.counts import Floats
from gate.writing.identify import languages_of, share_out
from gate.writing.language import Language
from gate.writing.layout import NO_SCRIPT, Layout
from gate.writing.scripts import SCRIPTS
from gate.writing.signals import lexical
from gate.writing.signals.order import order
from gate.writing.signals.repetition import repetition
from gate.writing.windows import repeats

SIGNALS = ("spelling", "filler", "vocabulary", "order", "repetition")
SPELLING, FILLER, VOCABULARY, ORDER, REPETITION = range(len(SIGNALS))

# Fewer words than this outside the main script are names, and not worth loading a language for.
_STRAY_WORDS = 8
# So much of the draft shows its language, its own words and how they follow each other.
_DRAFT_WORDS = 1500
_LANGUAGE_WORDS = 100
# Under this share of listed words, a text may be in a language that there is no data for.
_LISTED_SHARE = 0.7
# Unless the words that are not listed are spelt as the language spells, on average.
_SPELT_ALIKE = -0.2
# A word that cannot be judged is presumed real, so that padding nearby does not take it in.
_UNJUDGED = -0.5
# Rare words in a sound order are technical writing, and in no order they are from a dictionary.
_ORDER_IN_VOCABULARY = 0.5


def weigh(
    layout: Layout, added: Mask, pack: Language | None = None
) -> tuple[Floats, dict[str, str]]:
    """A row for each signal with a column for each added word, and why any signal was off."""
    words, at = layout.words, np.flatnonzero(added)
    evidence, off = np.zeros((len(SIGNALS), len(at))), dict[str, str]()
    scripts = layout.scripts.take(at)
    lettered = np.flatnonzero(scripts != NO_SCRIPT)
    evidence[REPETITION, lettered] = repetition(words, at.take(lettered))
    for number in _scripts_to_judge(np.bincount(scripts.take(lettered), minlength=1)):
        columns = np.flatnonzero(scripts == number)
        ids = words.ids.take(at.take(columns))
        drafted = np.flatnonzero((layout.scripts == number) & ~added)[:_DRAFT_WORDS]
        languages = languages_of(
            SCRIPTS[number], ids, words.ids.take(drafted[:_LANGUAGE_WORDS]), pack
        )
        if not languages:
            spelling = lexical.spelt_unlike_draft(words, at.take(columns), drafted)
            evidence[:REPETITION, columns] = _UNJUDGED
            if spelling is not None:
                evidence[SPELLING, columns] = spelling
            unrun = SIGNALS[SPELLING if spelling is None else FILLER : REPETITION]
            off |= dict.fromkeys(unrun, "there is no data for this script")
            continue
        for language, own in share_out(languages, ids):
            own = columns.take(own)
            evidence[:REPETITION, own], missing = _in_language(
                language, layout, at.take(own), drafted
            )
            if 2 * len(own) >= len(columns):
                off |= missing
    return evidence, off


def _scripts_to_judge(counts: Indices) -> Indices:
    strays = counts.sum() - counts.max()
    return np.flatnonzero((counts > 0) & ((strays >= _STRAY_WORDS) | (counts == counts.max())))


def _in_language(
    language: Language, layout: Layout, at: Indices, drafted: Indices
) -> tuple[Floats, dict[str, str]]:
    words, lexicon = layout.words, language.lexicon
    ids, evidence = words.ids.take(at), np.zeros((REPETITION, len(at)))
    rows = lexicon.rows(ids)
    listed = lexicon.values.take(rows) > 0
    sure = _mostly(listed) or _mostly(lexicon[words.ids.take(drafted[:_LANGUAGE_WORDS])] > 0)
    evidence[SPELLING], vocabulary = lexical.spelling_and_vocabulary(
        language, layout, at, rows, drafted, sure
    )
    evidence[FILLER] = lexical.filler(language, words, at, rows)
    again, off = repeats(ids), dict[str, str]()
    # Mash beside real words does not make their language any less sure.
    sure = sure or _mostly(listed[evidence[SPELLING] < 0])
    if not _mostly(listed) and not (sure and vocabulary[~listed].mean() > _SPELT_ALIKE):
        vocabulary = lexical.novelty(words, at, again | (vocabulary == lexical.IN_DRAFT))
        off[SIGNALS[ORDER]] = "there is no data for this language"
    if sure and (ordering := order(language, layout, at, drafted)) is not None:
        evidence[ORDER] = ordering
    else:
        off.setdefault(SIGNALS[ORDER], f"there is no data on word order for {language.code}")
    evidence[VOCABULARY] = vocabulary + _ORDER_IN_VOCABULARY * evidence[ORDER]
    # A rare word that comes back is the subject, and an odd use of it is one oddity, not several.
    evidence[VOCABULARY:][(evidence[VOCABULARY:] > 0) & again & (vocabulary > 0)] /= 2
    return evidence, off


def _mostly(listed: Mask) -> bool:
    return int(listed.sum()) > _LISTED_SHARE * len(listed)
