"""Does the text answer its prompt, without only handing it back?"""

import numpy as np
from numpy.typing import ArrayLike

from gate.text.runs import Ids, Indices
from gate.text.words import ngrams
from gate.writing.axes.integrity import whole_runs
from gate.writing.counts import Floats
from gate.writing.model import Batch, log_odds
from gate.writing.vectors import Matrix, dots, sum_by, unit
from gate.writing.windows import mean_by, ratio, repeated_share, repeats, within

_NAMES = ("prompt_cosine", "prompt_coverage", "new_words", "prompt_echo")
_ECHO_WORDS = 4


def measure(text: Batch, prompt: Batch) -> dict[str, Floats]:
    """Each text is measured whole, and its windows all take its values."""
    found, odds = cues(text, prompt).take(text.windows.text_of, axis=0), text.model.odds
    return {
        **dict(zip(_NAMES, found.T, strict=False)),
        "answering": log_odds(odds.answering, found),
        "adding": log_odds(odds.adding, found),
    }


def cues(text: Batch, prompt: Batch) -> Floats:
    """A row for each text, NaN if it has no prompt: the statistics of `_NAMES`, and some more."""
    count = len(text.windows.words.part_starts)
    (said, said_idf, said_in), (asked, asked_idf, asked_in) = _terms(text), _terms(prompt)
    (runs, runs_in), (asked_runs, asked_runs_in) = _runs(text), _runs(prompt)
    pairs, pairs_in = _runs(text, 2)
    shared, asked_mass = np.isin(said, asked), np.bincount(asked_in, asked_idf, count)
    shared_mass = np.bincount(said_in, said_idf * shared, count)
    sizes = [np.bincount(batch.text_of, minlength=count) for batch in (text, prompt)]
    columns: list[ArrayLike] = [
        dots(_subject(text, count), _subject(prompt, count)),
        ratio(shared_mass, asked_mass),
        mean_by(said_in, ~shared, count),
        mean_by(runs_in, np.isin(runs, asked_runs), count),
        handed_back := mean_by(asked_runs_in, np.isin(asked_runs, runs), count),
        handed_back == 1,
        np.sqrt(ratio(shared_mass, np.sqrt(asked_mass * np.bincount(said_in, said_idf, count)))),
        np.sqrt(mean_by(pairs_in, np.isin(pairs, _runs(prompt, 2)[0]), count)),
        np.bincount(said_in, ~shared, count) > 0,
        mean_by(text.text_of, text.is_content, count),
        np.sqrt(abs(np.log1p(sizes[0]) - np.log1p(sizes[1]))),
        repeated_share(text.text_of, text.stems, count),
        *np.log1p(sizes),
    ]
    return np.where(sizes[1][:, None] > 0, np.nan_to_num(np.column_stack(columns)), np.nan)


def _terms(batch: Batch) -> tuple[Ids, Floats, Indices]:
    """Each text's distinct content stems, with their IDF and their text."""
    terms = within(batch.text_of, batch.stems)
    kept = batch.is_content.copy()
    kept[kept] = ~repeats(terms[kept])
    return terms[kept], batch.idf[kept], batch.text_of[kept]


def _runs(batch: Batch, size: int = _ECHO_WORDS) -> tuple[Ids, Indices]:
    starts = whole_runs(batch.text_of, size)
    texts = batch.text_of.take(starts)
    return within(texts, ngrams(batch.windows.words.ids, size).take(starts)), texts


def _subject(batch: Batch, count: int) -> Matrix:
    texts = batch.text_of.take(batch.windows.firsts)
    return unit(sum_by(texts, batch.sentence_subjects, count))
