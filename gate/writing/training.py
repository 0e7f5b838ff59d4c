"""Building a pack from human text."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from gate.errors import InputError
from gate.text.words import ngrams
from gate.writing.axes import measure
from gate.writing.counts import Pairs
from gate.writing.documents import Document
from gate.writing.factoring import learn_manners, learn_subjects
from gate.writing.language import Usage
from gate.writing.model import COPIED_WORDS, Model
from gate.writing.odds import learn_odds
from gate.writing.pack import Pack
from gate.writing.reference import BUCKET_WINDOWS, Reference
from gate.writing.score import batches
from gate.writing.scripts import SCRIPTS, script_numbers
from gate.writing.spelling import Spelling
from gate.writing.trigrams import Trigrams
from gate.writing.vocabulary import FUNCTION_WORDS, Vocabulary
from gate.writing.windows import WINDOW_BYTES, Windows, repeats

STEPS = ("words", "word order", "word vectors", "manner", "reference")
# Under the first there is no pack, and under the second its scores still move with more text.
LEAST_BYTES = 2 * BUCKET_WINDOWS * WINDOW_BYTES
STABLE_BYTES = 8 << 20
# Training holds its text in memory, at about 100 bytes for each.
MOST_BYTES = 64 << 20

_REFERENCE_SHARE = 0.2
# Past this, more text does more good in the model than in the reference.
_MOST_REFERENCE_BYTES = 3 << 20
# No document may be more than this share of the text, or it could not be split near to a share.
_LARGEST_DOCUMENT = 0.05
# The reference is cut to these sizes too, so that it has short texts to hold short ones against.
_SHORT_BYTES = (250, 80)


def size_of(documents: Sequence[Document]) -> int:
    return sum(len(document.text.encode(errors="replace")) for document in documents)


def hold_out(documents: Sequence[Document], seed: int = 0) -> tuple[list[Document], list[Document]]:
    """Most of the documents, and about a fifth of the text that shares no document with them."""
    distinct = list({document.text: document for document in documents}.values())
    total = size_of(distinct)
    longest = max(int(_LARGEST_DOCUMENT * sum(len(d.text) for d in distinct)), 10 * WINDOW_BYTES)
    rest = [piece for document in distinct for piece in _pieces(document, longest)]
    random.Random(seed).shuffle(rest)
    # Only the reference has a use for prompts, so it takes enough prompted documents first.
    wanted = set([d for d in rest if d.prompt][: 3 * BUCKET_WINDOWS])
    rest.sort(key=wanted.__contains__)
    share = max(min(_REFERENCE_SHARE * total, _MOST_REFERENCE_BYTES), LEAST_BYTES / 2)
    held: list[Document] = []
    size = 0
    while rest and size < total / 2 and (size < share or rest[-1] in wanted):
        held.append(rest.pop())
        size += size_of(held[-1:])
    return rest, held


def train(
    counted: Sequence[Document],
    reference: Sequence[Document],
    starting: Callable[[str], object] = lambda step: None,
) -> Pack:
    """Count one set of documents, and measure another. `starting` is told each of `STEPS`."""
    size = size_of([*counted, *reference])
    if size < LEAST_BYTES:
        raise InputError(
            f"There is too little text for a pack: {size:,} bytes, repeats aside. It takes "
            f"{LEAST_BYTES:,}, and scores are stable from {STABLE_BYTES >> 20} MiB."
        )
    if size > MOST_BYTES:
        raise InputError(
            f"{size >> 20} MiB of text is more than a pack takes. "
            f"Pick {MOST_BYTES >> 20} MiB of it."
        )
    steps = iter(STEPS)
    starting(next(steps))
    windows = Windows.cut([document.text for document in counted])
    words, vocabulary = windows.words, Vocabulary.learn(windows)
    if (known := len(vocabulary.lexicon)) < 2 * FUNCTION_WORDS:
        raise InputError(
            f"There is too little variety for a pack: {known} words occur twice, "
            f"and it takes {2 * FUNCTION_WORDS}."
        )
    starting(next(steps))
    rows = vocabulary.lexicon.rows(words.ids)
    word_trigrams = Trigrams.learn(vocabulary.tokens(words, rows), windows.opens)
    class_trigrams = Trigrams.learn(vocabulary.classes(words, rows), windows.opens)
    starting(next(steps))
    subjects = learn_subjects(windows, vocabulary)
    starting(next(steps))
    runs = np.sort(ngrams(words.ids, COPIED_WORDS))
    model = Model(vocabulary, word_trigrams, class_trigrams, subjects, learn_manners(windows), runs)
    starting(next(steps))
    model = replace(model, odds=learn_odds(model, reference))
    return Pack(model, _reference(model, reference), _usage(windows, vocabulary))


def _pieces(document: Document, longest: int) -> list[Document]:
    """A document, or its parts if it is too long, cut at the end of a line or a sentence."""
    text, pieces = document.text, []
    while len(text) > longest:
        cuts = (text.rfind(mark, longest // 2, longest) for mark in ("\n\n", ". ", "\n"))
        cut = next((cut + 1 for cut in cuts if cut > 0), longest)
        pieces.append(replace(document, text=text[:cut]))
        text = text[cut:]
    return [*pieces, replace(document, text=text)]


def _reference(model: Model, documents: Sequence[Document]) -> Reference:
    values, genres, sizes = [], [], []
    for most_bytes in (WINDOW_BYTES, *_SHORT_BYTES):
        whole = most_bytes == WINDOW_BYTES
        for batch in batches(documents):
            windows = Windows.cut([document.text for document in batch], most_bytes)
            kept = np.flatnonzero(whole | (windows.sizes < WINDOW_BYTES // 2))
            values.append(measure(model, windows, [d.prompt for d in batch if whole])[kept])
            genres += [batch[text].genre for text in windows.text_of.take(kept)]
            sizes.append(windows.sizes.take(kept))
    if len(genres) < BUCKET_WINDOWS:
        raise InputError(
            f"There is too little text for the reference: {len(genres)} passages, "
            f"and it takes {BUCKET_WINDOWS}."
        )
    return Reference.learn(np.concatenate(values), genres, np.concatenate(sizes))


def _usage(windows: Windows, vocabulary: Vocabulary) -> Usage:
    words = windows.words
    spelt = np.flatnonzero(~words.numeric & ~repeats(words.ids))
    script = SCRIPTS[np.bincount(script_numbers(windows.codes.take(words.starts))).argmax()]
    seconds = np.flatnonzero(~windows.opens)
    pairs = Pairs.of(words.ids.take(seconds - 1), words.ids.take(seconds))
    return Usage(script.name, vocabulary.lexicon, Spelling.learn(words, script.keys, spelt), pairs)
