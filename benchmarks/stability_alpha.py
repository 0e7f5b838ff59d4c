"""Alpha: its agreement with published values, its interval's coverage, and its speed.

python -m benchmarks.stability_alpha DATA
"""

import sys
import time
from pathlib import Path

import krippendorff  # type: ignore[import-untyped, unused-ignore]
import numpy as np
import pandas as pd  # type: ignore[import-untyped, unused-ignore]
import simpledorff  # type: ignore[import-untyped]

from gate.files import read_rows
from gate.stability.alpha import Floats, alpha, cumulative, estimate
from gate.stability.answers import Answer
from gate.stability.levels import Level
from gate.stability.prompts import score_answers

TRIALS = 1000
ITEMS, RUNS, REPLICATES = 500, 30, 1000
TIMED_REPLICATES = 3


def simulate(chance: np.random.Generator, items: int, runs: int, right: float) -> Floats:
    """Each answer is the item's own label with chance `right`, or else a fresh draw.

    Two answers then agree beyond chance only when both are right, so alpha is `right` squared at
    every level. One answer in ten is missing.
    """
    labels = chance.choice(4, (items, runs + 1), p=[0.4, 0.3, 0.2, 0.1]).astype(float)
    ratings = np.where(chance.random((items, runs)) < right, labels[:, :1], labels[:, 1:])
    return np.where(chance.random((items, runs)) < 0.1, np.nan, ratings)


def published(data: Path) -> None:
    gaps = []
    for row in read_rows(data / "promptstability.jsonl"):
        answers = [
            Answer(str(item), str(run), text or "")
            for item, texts in enumerate(row.values["annotations"])
            for run, text in enumerate(texts)
        ]
        gaps.append(abs(score_answers(answers)[0].overall.alpha - row.values["published_alpha"]))
    print(f"Largest gap from {len(gaps)} published values: {max(gaps):.5f}")


def reference() -> None:
    chance = np.random.default_rng(0)
    tables = [simulate(chance, 60, 6, right) for right in np.linspace(0, 0.99, 100)]
    for level in Level:
        gap = max(
            abs(alpha(t, level) - krippendorff.alpha(t.T, level_of_measurement=level.value))
            for t in tables
        )
        print(f"Largest gap from krippendorff on {len(tables)} tables, {level}: {gap:.1e}")


def coverage() -> None:
    print(f"Coverage of the 95% interval, {TRIALS:,} trials each")
    chance = np.random.default_rng(0)
    for items, runs, true in [(30, 5, 0.8), (100, 5, 0.5), (100, 10, 0.8), (500, 5, 0.9)]:
        shares = []
        for level in Level:
            found = [
                estimate(simulate(chance, items, runs, true**0.5), level, seed=trial)
                for trial in range(TRIALS)
            ]
            covered = sum(bool(e and e.ci_lower <= true <= e.ci_upper) for e in found)
            shares.append(f"{level} {covered / TRIALS:.1%}")
        print(f"  {items} items, {runs} runs, alpha {true}: {', '.join(shares)}")


def speed() -> None:
    ratings = simulate(np.random.default_rng(0), ITEMS, RUNS, 0.9)
    counts = range(2, RUNS + 1)
    start = time.process_time()
    cumulative(ratings, counts, replicates=REPLICATES)
    ours = time.process_time() - start

    item, run = np.nonzero(~np.isnan(ratings))
    frame = pd.DataFrame({"id": item, "iteration": run, "annotation": ratings[item, run]})
    start = time.process_time()
    for count in counts:
        so_far = frame[frame["iteration"] < count]
        for seed in range(TIMED_REPLICATES):
            drawn = so_far.sample(frac=1, replace=True, random_state=seed)
            simpledorff.calculate_krippendorffs_alpha_for_df(drawn, "id", "iteration", "annotation")
    theirs = (time.process_time() - start) / TIMED_REPLICATES * REPLICATES
    print(
        f"Cumulative series, {ITEMS} items, {RUNS} runs, {REPLICATES:,} replicates: {ours:.2f} s. "
        f"On simpledorff: {theirs:,.0f} s, scaled from {TIMED_REPLICATES} replicates. "
        f"{theirs / ours:,.0f} times faster."
    )


def main() -> None:
    published(Path(sys.argv[1]))
    reference()
    speed()
    coverage()


if __name__ == "__main__":
    main()
