"""Count how classes of words follow each other: `python -m benchmarks.writing_grammar DATA`.

It rewrites gate/writing/class_affinities.json, from the tuning half of the data, Django's
translations, and a little talk.
"""

import json
import sys
import tomllib
from pathlib import Path

import numpy as np

from benchmarks.writing_texts import TUNING, human_texts, translated_messages
from gate.text.words import read
from gate.writing.counts import Floats
from gate.writing.grammar import AFFINITIES, PAUSE, Classes, class_lists
from gate.writing.layout import Layout

TALK = Path(__file__).with_name("writing_talk.toml")
# Talk is a small sample, but no smaller a part of what authors write.
TALK_SHARE = 0.4
SHUFFLES = 50
# Added to each count and to its shuffled count. It grows with the text, so that a large corpus
# of one genre is no surer of a rare pair than a small one.
PRIOR, PRIOR_A_WORD = 1.0, 5e-5


def ratios(classes: Classes, text: str, expected: Floats | float = 1.0) -> Floats:
    """How much more often each pair of classes occurs than with the words shuffled."""
    words, size, rng = read(text), len(classes.names), np.random.default_rng(0)
    pauses = np.flatnonzero(~Layout.of(words).follows)
    sequence = classes.of(words, np.arange(len(words)))

    def pairs(order: np.ndarray) -> np.ndarray:
        paused = np.insert(order, pauses, PAUSE)
        return np.bincount(paused[:-1] * size + paused[1:], minlength=size**2).reshape(size, size)

    shuffled = np.mean([pairs(rng.permutation(sequence)) for _ in range(SHUFFLES)], axis=0)
    prior = PRIOR + PRIOR_A_WORD * len(words)
    return (pairs(sequence) + prior * expected) / (shuffled + prior)


def main() -> None:
    texts, messages = human_texts(Path(sys.argv[1]), TUNING), translated_messages()
    talk, blocks = tomllib.loads(TALK.read_text("utf-8")), []
    for code, lists in class_lists().items():
        classes = Classes.listed(lists)
        documents = [text for corpus in texts[code] for text in corpus] + messages.get(code, [])
        written = ratios(classes, "\n".join(documents))
        spoken = ratios(classes, talk[code], written) if code in talk else written
        tenths = np.rint(10 * np.log((1 - TALK_SHARE) * written + TALK_SHARE * spoken)).astype(int)
        rows = zip(classes.names, tenths.tolist(), strict=True)
        lines = [f'  "{name}": {json.dumps(row, separators=(",", ":"))}' for name, row in rows]
        blocks.append(f'"{code}": {{\n' + ",\n".join(lines) + "\n}")
    AFFINITIES.write_text("{\n" + ",\n".join(blocks) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
