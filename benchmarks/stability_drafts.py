"""Draft stability on real samples: the verdicts, the questions at publish, and their cost.

python -m benchmarks.stability_drafts DATA
"""

import sys
import timeit
from collections import Counter
from pathlib import Path
from statistics import median

import numpy as np

import gate
from gate.files import read_rows
from gate.stability.assess import assess
from gate.stability.drafts import Label, score_samples
from gate.text.words import read

K = 5
LONG_CHARACTERS = 5000


def verdicts(prompts: list[list[str]]) -> None:
    scores = [score_samples(samples[:K]) for samples in prompts]
    counts = Counter(score.verdict for score in scores)
    print(f"{len(scores)} prompts, k = {K}:", ", ".join(f"{counts[v]} {v}" for v in Label))
    print(f"  median similarity {median(score.similarity for score in scores):.2f}")
    print(f"  with a divergent claim: {sum(bool(score.divergent_claims) for score in scores)}")


def questions(prompts: list[list[str]]) -> None:
    asked = [len(gate.check(s[K], [s[K]], samples=s[:K]).questions) for s in prompts]
    print(f"Questions for an unedited draft: median {median(asked):g}, most {max(asked)}")


def speed(prompts: list[list[str]]) -> None:
    draft, *samples = (
        {"": "\n\n".join(runs[number] for runs in prompts)[:LONG_CHARACTERS]}
        for number in range(K + 1)
    )
    words, policy = read(draft[""]), gate.Policy()
    models = np.ones(len(words), np.bool_)

    def best(given: list[dict[str, str]]) -> float:
        times = timeit.repeat(
            lambda: assess(draft, words, models, [draft], given, policy, ()), number=1, repeat=50
        )
        return min(times) * 1000

    print(
        f"Added to a check of {LONG_CHARACTERS:,} characters: {best(samples):.1f} ms with {K} "
        f"samples, {best([]):.3f} ms with none"
    )


def main() -> None:
    rows = read_rows(Path(sys.argv[1]) / "selfcheck_wikibio.jsonl")
    prompts = [row.values["samples"] for row in rows]
    verdicts(prompts)
    questions(prompts)
    speed(prompts)


if __name__ == "__main__":
    main()
