"""Each added word's evidence of padding, in nats: above zero for padding, below for writing."""

import numpy as np

from gate.text.words import Ids, Indices, Mask, Words, ngrams
from gate.writing.counts import Floats
from gate.writing.identify import family, languages_of, share_out
from gate.writing.language import Language
from gate.writing.scripts import SCRIPTS, script_numbers

SIGNALS = ("spelling", "filler", "vocabulary", "order", "repetition")
SPELLING, FILLER, VOCABULARY, ORDER, REPETITION = range(5)
_PAUSES = np.zeros(0x10000, np.bool_)
_PAUSES[[ord(c) for c in ",;:|()[]{}=/\t—–،，、；：（）"]] = True


def weigh(words: Words, added: Mask) -> tuple[Floats, dict[str, str]]:
    """A row for each signal with a column for each added word, and why any signal was off."""
    at = np.flatnonzero(added)
    codes = np.frombuffer(f"{words.shown}  ".encode("utf-32-le", "surrogatepass"), "<u4")
    follows = ~words.opens_sentence
    for offset in (0, 1):
        follows[1:] &= ~_PAUSES.take(codes.take(words.ends[:-1] + offset), mode="clip")
    scripts = script_numbers(codes.take(words.starts))
    scripts[words.numeric] = -1
    evidence = np.zeros((len(SIGNALS), len(at)))
    off: dict[str, str] = {}
    evidence[REPETITION] = _repetition(np.where(words.numeric, np.uint64(0), words.ids).take(at))
    own_scripts = scripts.take(at)
    for number in np.flatnonzero(np.bincount(own_scripts + 1)[1:] >= 5):
        script = SCRIPTS[number]
        if not script.languages:
            off |= dict.fromkeys(SIGNALS[:4], "no data for this script")
            continue
        columns = np.flatnonzero(own_scripts == number)
        ids = words.ids.take(at.take(columns))
        context = words.ids[(scripts == number) & ~added][:300]
        languages = languages_of(script, ids)
        if len(context) > 20:
            home = languages_of(script, context)[0]
            languages += [] if any(home is x for x in languages) else [home]
        for language, own in share_out(languages, ids):
            own = columns.take(own)
            evidence[:4, own] = _in_language(language, words, at.take(own), follows)
            if not language.has_pairs:
                off["order"] = f"no word pairs for {language.name}"
    return evidence, off


def _in_language(language: Language, words: Words, at: Indices, follows: Mask) -> Floats:
    evidence = np.zeros((4, len(at)))
    ids = words.ids.take(at)
    rows = language.lexicon.rows(ids)
    shares, depths = language.lexicon.values.take(rows), language.depths.take(rows)
    lengths = words.bounds.take(at + 1) - words.bounds.take(at)
    unknown = np.flatnonzero(shares == 0)
    evidence[SPELLING] = np.clip(-3.2 * lengths - 1.5 - np.log(shares + 1e-9), -2.5, 2)
    evidence[VOCABULARY] = np.interp(depths, [0.25, 0.4, 0.55, 0.7], [-3, -1.5, 0, 0.55])
    evidence[FILLER] = np.where(
        language.is_filler.take(rows), np.where(depths < 0.45, 0, 1.5), -1.5
    )
    evidence[FILLER, unknown] = 0
    if len(unknown) and language.spelling:
        own, mash = language.spelling.log_chance(words, at.take(unknown))
        shared = own
        if len(language.script.languages) > 1:
            shared = family(language.script).spelling.log_chance(words, at.take(unknown))[0]
        evidence[SPELLING, unknown] = np.clip(mash - np.maximum(own, shared) + 1, -2.5, 2.5)
        evidence[VOCABULARY, unknown] = np.clip(0.3 * (own - shared) + 0.3, -1, 0.55)
    evidence[VOCABULARY] *= np.where(follows.take(at) | (evidence[VOCABULARY] < 0), 1, 0.2)
    if pairs := language.pairs:
        evidence[ORDER] = np.clip(
            -0.8 * pairs.affinity(words.ids.take(at - 1), ids), -2.5, 2.5
        ) * follows.take(at)
    return evidence


def _repetition(ids: Ids) -> Floats:
    _, rows, counts = np.unique(ngrams(ids, 3), return_inverse=True, return_counts=True)
    looped = (
        np.convolve(counts.take(rows) >= 3, np.ones(3))[: len(ids)] > 0
        if len(rows)
        else np.zeros(len(ids), bool)
    )
    return np.where(looped, 1.0, -1.2)
