"""How near the spans come to the truth, on text spliced from known human and model pieces.

python -m benchmarks.spans OUT/test    (the folder that benchmarks.corpus writes)
"""

import sys
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import fmean

import gate
from gate.harness import load_corpus
from gate.harness.prose import sentences
from gate.harness.scene import Scene

TEXTS = 2000


def main() -> None:
    folder = Path(sys.argv[1])
    corpus = load_corpus([folder / "drafts.jsonl"], writing=[folder / "writing.jsonl"])
    rng, errors = Random(0), defaultdict(list)
    for _ in range(TEXTS):
        scene = Scene(corpus, draft := rng.choice(corpus.drafts), rng)
        keep = rng.uniform(0.3, 1)
        pieces = [(s.strip(), False) for s in sentences(draft.text) if rng.random() < keep]
        for _ in range(rng.randint(1, 4)):
            writing = scene.writing()
            for own in rng.choice([[writing], sentences(writing)]):
                pieces.insert(rng.randint(0, len(pieces)), (own.strip(), True))
        text = " ".join(piece for piece, _ in pieces)
        spans = gate.check(text, [draft.text]).spans
        marked = sum(span.end - span.start for span in spans if span.origin == "author")
        error = 100 * (marked - sum(len(piece) for piece, own in pieces if own)) / len(text)
        errors[draft.language].append(error)
        errors["all"].append(error)
    print("language  texts  mean absolute error (points)  mean error")
    for language, found in sorted(errors.items()):
        print(f"{language:8} {len(found):6} {fmean(map(abs, found)):29.2f} {fmean(found):+11.2f}")


if __name__ == "__main__":
    main()
