"""How fast the writing score is: `python -m benchmarks.writing_speed DATA [--pack PACK]`."""

import argparse
import random
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.writing_texts import HELD_OUT, LANGUAGES, excerpt, human_texts
from gate.files import read_rows
from gate.text.words import read
from gate.writing.documents import Document
from gate.writing.pack import Pack
from gate.writing.padding import judge_added
from gate.writing.score import score

BATCH_TEXTS = 5000
TEXT_BYTES = 500
CHARACTERS = (5000, 50_000, 200_000)
STRETCH_WORDS = 6
FIRST_CALL = """
import sys, time
import numpy as np
from gate.text.words import read
from gate.writing.padding import judge_added
words = read(sys.argv[1])
start = time.process_time()
judge_added(words, np.arange(len(words)) >= len(words) - 60, None)
print(time.process_time() - start)
"""


def best_of(times: int, work: Callable[[], object]) -> float:
    """The least processor time, in seconds."""
    spent = []
    for _ in range(times):
        start = time.process_time()
        work()
        spent.append(time.process_time() - start)
    return min(spent)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pack", type=Path, help="from `benchmarks.writing_ladder --save`")
    options = parser.parse_args()
    rng = random.Random(0)

    rows = read_rows(options.data / "l2r.jsonl")
    prose = " ".join(row.text("text") for row in rows if row.text("author") == "human").encode()
    starts = rng.sample(range(len(prose) - TEXT_BYTES), BATCH_TEXTS)
    batch = [Document(prose[at : at + TEXT_BYTES].decode(errors="ignore")) for at in starts]
    pack = Pack.load(options.pack) if options.pack else None
    seconds = best_of(3, lambda: list(score(batch, pack)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"Batch of {TEXT_BYTES}-byte texts: "
        f"{BATCH_TEXTS / seconds:,.0f} a second, in {peak:.0f} MiB\n"
    )

    texts = human_texts(options.data, HELD_OUT)
    print(
        "judge_added, ms | first call | a paragraph |",
        " | ".join(f"{n:,} characters" for n in CHARACTERS),
    )
    for language in LANGUAGES:
        short = excerpt(texts[language], 460, rng)
        command = [sys.executable, "-c", FIRST_CALL, short]
        row = [min(float(subprocess.check_output(command)) for _ in range(3))]
        words = read(short)
        row.append(
            best_of(50, partial(judge_added, words, np.arange(len(words)) >= len(words) - 60, None))
        )
        corpus = "\n".join(text for corpus in texts[language] for text in corpus)
        for size in CHARACTERS:
            words = read((corpus * (size // len(corpus) + 1))[:size])
            third = np.arange(len(words)) // STRETCH_WORDS % 3 == 0
            row.append(best_of(10, partial(judge_added, words, third, None)))
        print(f"{language:16} |", " | ".join(f"{1000 * seconds:9.2f}" for seconds in row))


if __name__ == "__main__":
    main()
