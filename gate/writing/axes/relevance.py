"""Does the text answer its prompt, without only handing it back?"""

import numpy as np

from gate.text.words import Ids, Indices, ngrams
from gate.writing.axes.integrity import whole_runs
from gate.writing.counts import Floats
from gate.writing.model import Reading
from gate.writing.vectors import Matrix, dots, sum_by, unit
from gate.writing.windows import mean_by, ratio, repeats, within

_ECHO_WORDS = 4


def measure(text: Reading, prompt: Reading) -> dict[str, Floats]:
    """Each text is measured whole, and its windows all take its values."""
    count = len(text.windows.words.part_starts)
    (said, _, said_in), (asked, weights, asked_in) = _terms(text), _terms(prompt)
    runs, runs_in = _runs(text)
    answered = np.bincount(asked_in, weights * np.isin(asked, said), count)
    values = {
        "prompt_cosine": dots(_subject(text, count), _subject(prompt, count)),
        "prompt_coverage": ratio(answered, np.bincount(asked_in, weights, count)),
        "new_words": mean_by(said_in, ~np.isin(said, asked), count),
        "prompt_echo": mean_by(runs_in, np.isin(runs, _runs(prompt)[0]), count),
    }
    prompted = np.bincount(prompt.text_of, minlength=count) > 0
    return {
        name: np.where(prompted, value, np.nan).take(text.windows.text_of)
        for name, value in values.items()
    }


def _terms(reading: Reading) -> tuple[Ids, Floats, Indices]:
    """Each text's distinct content stems, with their IDF and their text."""
    terms = within(reading.text_of, reading.stems)[reading.is_content]
    once = ~repeats(terms)
    return (
        terms[once],
        reading.idf[reading.is_content][once],
        reading.text_of[reading.is_content][once],
    )


def _runs(reading: Reading) -> tuple[Ids, Indices]:
    starts = whole_runs(reading.text_of, _ECHO_WORDS)
    texts = reading.text_of.take(starts)
    return within(texts, ngrams(reading.windows.words.ids, _ECHO_WORDS).take(starts)), texts


def _subject(reading: Reading, count: int) -> Matrix:
    return unit(
        sum_by(reading.text_of.take(reading.windows.firsts), reading.sentence_subjects, count)
    )
