"""The harness's speed, and what the gate says of real edits of every size.

python -m benchmarks.harness DATA
"""

import sys
import time
from pathlib import Path
from statistics import fmean

import gate
from benchmarks.corpus import rows
from benchmarks.texts import edited_pair
from benchmarks.timing import against, header, row
from gate.harness import MUTATIONS, Draft, Plan, build_corpus, run

CASES = 10_000
WORKERS = 2


def speed(data: Path) -> None:
    drafts = [Draft(edited_pair(data, "en", 5_000, seed)[0], language="en") for seed in range(100)]
    start = time.perf_counter()
    plan = Plan(build_corpus(drafts), per_family=-(-CASES // len(MUTATIONS)))
    cases = len(list(run(plan, workers=WORKERS)))
    took = time.perf_counter() - start
    header("cases on 5,000-character drafts, with the baselines", "seconds", "cases a second")
    row(f"{cases:,}", against(took, 30), cases / took)


def real_edits(data: Path) -> None:
    header("texts", "count", "pass")
    edits = rows(data, "lamp")
    unedited = [gate.check(edit["draft"], [edit["draft"]]) for edit in edits]
    edited, rewritten = (
        [gate.check(edit["final"], [edit["draft"]], edit.get("prompt")) for edit in found]
        for found in (edits, rows(data, "lamp_llm_edited"))
    )
    groups = {"unedited drafts": unedited, "all professional edits": edited}
    for least, most in ((0, 9), (10, 19), (20, 29), (30, 999)):
        name = f"of which add {least} to {most} words" if most < 999 else "of which add 30 or more"
        groups[name] = [v for v in edited if least <= round(v.lcs * v.total_words) <= most]
    groups["an outside model's rewrites"] = rewritten
    for name, verdicts in groups.items():
        row(name, len(verdicts), f"{fmean(v.outcome == 'pass' for v in verdicts):.1%}")


def main() -> None:
    data = Path(sys.argv[1])
    speed(data)
    real_edits(data)


if __name__ == "__main__":
    main()
