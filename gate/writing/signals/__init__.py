"""Each added word's evidence of padding, in nats: above zero for padding, below for writing.

Each signal is about the log of how much likelier a word is in one kind of padding than in real
writing. It is clipped, so that no single word decides.
"""

import numpy as np

from gate.text.runs import Ids, Indices, Mask, runs_of
from gate.text.words import Words
from gate.writing.counts import Floats
from gate.writing.identify import languages_of, mostly_listed, share_out
from gate.writing.language import Language
from gate.writing.layout import NO_SCRIPT, Layout
from gate.writing.scripts import SCRIPTS
from gate.writing.signals import filler, order, repetition, spelling, vocabulary
from gate.writing.signals.portion import Portion

# All but the last need language data.
SIGNALS = ("spelling", "filler", "vocabulary", "order", "repetition")
SPELLING, FILLER, VOCABULARY, ORDER, REPETITION = range(len(SIGNALS))

# Words outside the main script are names, and not worth loading a language for, if they are fewer
# than this, or if they are a small share and never many in a row.
_STRAY_WORDS, _STRAY_SHARE, _STRAY_RUN = 8, 1 / 3, 25
# So much of the draft shows its own words, and how they follow each other.
_DRAFT_WORDS = 1500
# A word that cannot be judged is presumed real, so that padding nearby does not take it in.
_UNJUDGED = -0.5

NO_WORDS = np.zeros(0, np.uint64)
Weighed = tuple[Floats, dict[str, str]]


def weigh(
    layout: Layout, added: Mask, pack: Language | None = None, draft: Ids = NO_WORDS
) -> Weighed:
    """A row for each signal with a column for each added word, and why any signal was off.

    The words that were not added show the draft's language. Where none is left, `draft` does.
    """
    words, at = layout.words, np.flatnonzero(added)
    evidence, off = np.zeros((len(SIGNALS), len(at))), dict[str, str]()
    scripts = layout.scripts.take(at)
    lettered = np.flatnonzero(scripts != NO_SCRIPT)
    evidence[REPETITION, lettered] = repetition.repetition(words, at.take(lettered))
    for number in _scripts_to_judge(scripts.take(lettered), at.take(lettered)):
        columns = np.flatnonzero(scripts == number)
        ids = words.ids.take(at.take(columns))
        drafted = np.flatnonzero((layout.scripts == number) & ~added)[:_DRAFT_WORDS]
        home = words.ids.take(drafted) if len(drafted) >= _STRAY_WORDS else draft
        languages = languages_of(SCRIPTS[number], ids, home, pack)
        if not languages:
            evidence[:REPETITION, columns], missing = _without_data(words, at[columns], drafted)
            off |= missing
            continue
        shares = np.zeros(len(columns))
        for language, own in share_out(languages, ids):
            portion = Portion(language, layout, at.take(columns[own]), drafted)
            evidence[:REPETITION, columns[own]], missing = _in_language(portion)
            shares[own] = portion.shares
            if 2 * len(own) >= len(columns):
                off |= missing
        # Asked of all the words, since made-up ones are shared out among several languages.
        if vocabulary.are_made_up(words, at.take(columns), shares, evidence[SPELLING, columns] < 0):
            evidence[VOCABULARY, columns] = vocabulary.IF_MADE_UP
    return evidence, off


def _scripts_to_judge(scripts: Indices, at: Indices) -> list[int]:
    counts = np.bincount(scripts, minlength=1)
    main, strays = int(counts.argmax()), len(scripts) - counts.max()
    if strays < _STRAY_WORDS:
        return [main] if len(scripts) else []
    starts, ends = runs_of(np.diff(at[scripts != main]) == 1)
    if strays < _STRAY_SHARE * len(scripts) and (ends - starts + 1 < _STRAY_RUN).all():
        return [main]
    return list(np.flatnonzero(counts))


def _without_data(words: Words, at: Indices, drafted: Indices) -> Weighed:
    evidence = np.full((REPETITION, len(at)), _UNJUDGED)
    off = dict.fromkeys(SIGNALS[:REPETITION], "there is no data for this script")
    if (spelt := spelling.spelling_by_draft(words, at, drafted)) is not None:
        evidence[SPELLING] = spelt
        del off["spelling"]
    return evidence, off


def _in_language(portion: Portion) -> Weighed:
    evidence, off = np.zeros((REPETITION, len(portion.at))), dict[str, str]()
    evidence[SPELLING], evidence[FILLER] = spelling.spelling(portion), filler.filler(portion)
    # Mash beside real words does not make their language any less sure.
    sure = portion.is_sure or mostly_listed(portion.shares[evidence[SPELLING] < 0])
    rarity = vocabulary.by_list(portion)
    if not (sure and vocabulary.list_fits(portion, rarity)):
        rarity = vocabulary.without_list(portion)
        off["order"] = "there is no data for this language"
    if sure and (ordering := order.order(portion)) is not None:
        evidence[ORDER] = ordering
    else:
        off.setdefault("order", f"there is no data on word order for {portion.language.code}")
    # Rare words in a sound order are technical writing, and in no order they are from a dictionary.
    evidence[VOCABULARY] = rarity + evidence[ORDER]
    # A rare word that comes back is the subject, and an odd use of it is one oddity, not several.
    salad = evidence[VOCABULARY:]
    salad[(salad > 0) & (rarity > 0) & portion.again] /= 2
    if "order" in off and mostly_listed(portion.shares):
        evidence[ORDER] = _UNJUDGED
    return evidence, off
