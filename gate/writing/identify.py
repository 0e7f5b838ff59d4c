"""Which language each of the author's words is read in."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from gate.text.runs import Ids, Indices
from gate.text.words import read
from gate.writing import archive, packaged
from gate.writing.counts import Counts, Floats
from gate.writing.language import Language, Usage, packaged_language
from gate.writing.layout import NO_SCRIPT, Layout
from gate.writing.scripts import HAN, LATIN, SCRIPTS, Script
from gate.writing.spelling import Spelling

PACK_CODE = "the pack's language"
# So many of the draft's words show its language.
LANGUAGE_WORDS = 100
# The commonest words of each language: enough to tell it from the others and to show its spelling.
_HEAD_WORDS = 600
# A word votes for a language by the log of how much commoner than this it is there.
_VOTE_FLOOR = 2e-5
# The votes for which a language is loaded: in all, and for each word that could vote.
_MIN_VOTES = 15.0
_MIN_VOTES_A_WORD = 0.25
_MAX_LANGUAGES = 3
_MAX_VOTERS = 1000
# If the script's first language has this share of the words, the others are not even read.
_PLAINLY_KNOWN = 0.93
# A word is read in the language that best explains this many words around it.
_NEIGHBOURS = 15
_UNKNOWN_SHARE = 1e-7
# A pack is in a packaged language if that has this share of the pack's running text.
_SAME_LANGUAGE = 0.7
_PACKS_KEPT = 8
# Under this share of listed words, a text may be in a language that there is no data for.
_LISTED_SHARE = 0.7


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
    shares = np.column_stack([Counts.of(listed.ids, shares)[heads.ids] for listed, shares in lists])
    spelt = np.flatnonzero(~words.numeric)
    spelling = None if script is HAN else Spelling.learn(words, script.keys, spelt)
    return Family(heads, np.log1p(shares / _VOTE_FLOOR), spelling)


def load_every_language() -> None:
    """For a server, before it forks. It takes about a second and 110 MB."""
    for script in SCRIPTS:
        if len(script.languages) > 1:
            family(script)
        for code in script.languages:
            _ = packaged_language(code, script).grammar


def languages_of(script: Script, added: Ids, drafted: Ids, pack: Language | None) -> list[Language]:
    """The languages that the added words may be in: their own, the draft's, and the pack's."""
    found = []
    if script.languages:
        found = _voted(script, added)
        if (home := _likeliest(script, drafted[:LANGUAGE_WORDS])) and home not in found:
            found.append(home)
        found = found or [packaged_language(script.languages[0], script)]
    if pack is None or pack.script is not script:
        return found
    return [pack, *(language for language in found if language.code != pack.code)]


def has_grammar(layout: Layout, drafted: Ids) -> bool:
    """Whether a draft is in a language whose word order is known. `layout` shows the script."""
    ids = drafted[:LANGUAGE_WORDS]
    language = _likeliest(_main_script(layout), ids)
    return bool(language and language.grammar and mostly_listed(language.lexicon[ids]))


def is_plainly_known(layout: Layout) -> bool:
    """Whether one language has nearly all of a text's words, numbers aside."""
    ids = layout.words.ids[~layout.words.numeric]
    language = _likeliest(_main_script(layout), ids)
    return bool(language and _has_nearly_all(language, ids))


def is_written_in(language: Language, ids: Ids) -> bool:
    """Having most of the words is not enough, since every list has much English."""
    if not mostly_listed(language.lexicon[ids]):
        return False
    return language.code in (PACK_CODE, (_likeliest(language.script, ids) or language).code)


def mostly_listed(shares: Floats) -> bool:
    return int(np.count_nonzero(shares)) > _LISTED_SHARE * len(shares)


def share_out(languages: list[Language], ids: Ids) -> Iterator[tuple[Language, Indices]]:
    """Each language with the places among `ids` that are read in it."""
    if len(languages) == 1:
        yield languages[0], np.arange(len(ids))
        return
    window = np.ones(min(_NEIGHBOURS, len(ids)))
    fits = [np.log1p(language.shares_with_filler(ids) / _UNKNOWN_SHARE) for language in languages]
    best = np.argmax([np.convolve(fit, window, "same") for fit in fits], axis=0)
    for number, language in enumerate(languages):
        if len(own := np.flatnonzero(best == number)):
            yield language, own


def pack_language(path: str) -> Language:
    """The language of a pack, read again whenever the file has changed."""
    file = Path(path)
    return _pack_language(file, file.stat().st_mtime_ns if file.exists() else None)


@lru_cache(_PACKS_KEPT)
def _pack_language(file: Path, modified: int | None) -> Language:
    """A pack adds to what the packages know of its language, so a small one does no harm."""
    usage = archive.load(file, Usage, "usage")
    script = next(script for script in SCRIPTS if script.name == usage.script)
    ids, shares = usage.lexicon.ids[:-1], usage.lexicon.values[:-1] / usage.lexicon.total
    running = np.random.default_rng(0).choice(ids, _MAX_VOTERS, p=shares)
    base = _likeliest(script, running)
    if base and (base.lexicon[running] > 0).mean() >= _SAME_LANGUAGE:
        added_ids, added_shares = base.lexicon.ids[:-1], base.lexicon.values[:-1]
        shares = shares / 2
        lexicon = Counts.of(np.append(ids, added_ids), np.append(shares, added_shares / 2))
        return replace(base, lexicon=lexicon, own_pairs=usage.pairs)
    filler = packaged_language(packaged.ENGLISH, LATIN).filler
    lexicon = Counts.of(np.append(ids, filler.ids[:-1]), np.append(shares, np.zeros(len(filler))))
    return Language(PACK_CODE, script, lexicon, filler, usage.spelling, own_pairs=usage.pairs)


def _main_script(layout: Layout) -> Script:
    lettered = layout.scripts[layout.scripts != NO_SCRIPT]
    return SCRIPTS[np.bincount(lettered, minlength=1).argmax()]


def _likeliest(script: Script, ids: Ids) -> Language | None:
    return next(iter(_voted(script, ids)), None) if script.languages else None


def _has_nearly_all(language: Language, ids: Ids) -> bool:
    return int(np.count_nonzero(language.lexicon[ids])) / len(ids) >= _PLAINLY_KNOWN


def _voted(script: Script, ids: Ids) -> list[Language]:
    """The few languages that explain these words, the one that explains most of them first."""
    if not len(ids):
        return []
    ids = ids[:: len(ids) // _MAX_VOTERS + 1]
    first = packaged_language(script.languages[0], script)
    if len(script.languages) == 1 or _has_nearly_all(first, ids):
        return [first]
    kin = family(script)
    votes = kin.votes.take(kin.heads.rows(ids), axis=0)
    found: list[Language] = []
    while len(found) < _MAX_LANGUAGES:
        totals = votes.sum(axis=0)
        best = int(totals.argmax())
        if totals[best] < max(_MIN_VOTES, _MIN_VOTES_A_WORD * len(ids)):
            break
        found.append(packaged_language(script.languages[best], script))
        votes = np.maximum(votes - votes[:, best, None], 0)
    return found
