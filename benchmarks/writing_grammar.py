"""Fit the vectors of gate/writing/grammars.npz: `python -m benchmarks.writing_grammar FOLDER`.

It runs on Debian 12, and downloads its text into FOLDER unless that exists. None of the evaluation
data is used. The fit is a logistic regression that tells neighbours from words paired at random.
"""

import sys
from pathlib import Path

import numpy as np
from scipy import sparse, special

from benchmarks.writing_sources import talk, texts_by_language, unpack
from gate.text.runs import first_seen
from gate.text.words import ngrams, read
from gate.writing.grammar import FILE, STEPS, Grammar, Traits, traits_of
from gate.writing.layout import Layout

LANGUAGES = "en de es ru ar hi th zh fr it pt nl pl tr id ja".split()
TRAITS, RANK = 8000, 16
# Talk is a small sample, but no small part of what authors write.
TALK_SHARE = 0.06
# A pair is told from those that it makes with the others in its group.
EPOCHS, BATCH, GROUP = 10, 4096, 16
RATE, DECAY = 0.12, 15.0
# Leaving out some traits each time makes the others able to judge an unknown word alone.
LEFT_OUT = 0.1


def pairs_in(text: str) -> tuple[Traits, Traits]:
    """The traits of each pair's first and second. A phrase that comes again is counted once."""
    layout = Layout.of(words := read(text, markup=False))
    script = int(np.bincount(layout.scripts[layout.scripts >= 0]).argmax())
    places = np.arange(len(words))
    row = np.insert(places, np.flatnonzero(~layout.follows), len(words))
    traits = traits_of(layout, places, script).take(row, axis=1)
    seen = first_seen(ngrams(traits[0].astype(np.uint64), 4))
    firsts = np.flatnonzero(seen == np.arange(len(seen))) + 1
    return traits.take(firsts, axis=1), traits.take(firsts + 1, axis=1)


def fit(written: str, spoken: str) -> Grammar:
    sides = pairs_in(written)
    if spoken:
        said = pairs_in(spoken)
        times = round(TALK_SHARE * sides[0].shape[1] / said[0].shape[1])
        sides = tuple(np.hstack([w, np.tile(s, times)]) for w, s in zip(sides, said, strict=True))
    traits, counts = np.unique(sides[0][sides[0] > 0], return_counts=True)
    traits = np.append(np.uint32(0), traits[counts.argsort(kind="stable")[-TRAITS:]])
    rows = [Grammar(traits, np.zeros(0, np.int8)).rows(side).T for side in sides]

    rng, count, real = np.random.default_rng(0), len(rows[0]), np.eye(GROUP, dtype=np.float32)
    vectors = rng.normal(0, 0.05, (2, len(traits), RANK)).astype(np.float32)
    vectors[:, 0], squares = 0, np.full_like(vectors, 0.1)
    for _ in range(EPOCHS):
        for batch in rng.permutation(count)[: count - count % BATCH].reshape(-1, BATCH):
            marks = [_marks(side[batch], len(traits), rng) for side in rows]
            first, second = (
                (m @ v).reshape(-1, GROUP, RANK) for m, v in zip(marks, vectors, strict=True)
            )
            errors = special.expit(first @ second.mT) - real
            errors *= real + (1 - real) / (GROUP - 1)
            for side, slopes in enumerate([errors @ second, errors.mT @ first]):
                slope = marks[side].T @ slopes.reshape(-1, RANK)
                slope += DECAY * BATCH / count * vectors[side]
                squares[side] += slope**2
                vectors[side] -= RATE * slope / np.sqrt(squares[side])
    stored = np.rint(STEPS * vectors.transpose(1, 0, 2)).astype(np.int8, order="C")
    return Grammar(traits, stored)


def _marks(rows: np.ndarray, size: int, rng: np.random.Generator) -> sparse.csr_array:
    """Which traits each word has, less those left out."""
    kept = (rows > 0) & (rng.random(rows.shape, np.float32) >= LEFT_OUT)
    starts = np.arange(0, rows.size + 1, rows.shape[1])
    weights = kept.ravel() / np.float32(1 - LEFT_OUT)
    return sparse.csr_array((weights, rows.ravel(), starts), (len(rows), size))


def main() -> None:
    if not (folder := Path(sys.argv[1])).exists():
        unpack(folder)
    written, spoken, arrays = texts_by_language(folder), talk(), {}
    for code in LANGUAGES:
        grammar = fit(text := "\n".join(written[code]), spoken.get(code, ""))
        arrays |= {f"{code}.traits": grammar.traits, f"{code}.vectors": grammar.vectors}
        print(f"{code}: {len(text):,} characters", flush=True)
    np.savez_compressed(FILE, **arrays)


if __name__ == "__main__":
    main()
