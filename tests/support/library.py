"""Model-written texts and small helpers for the library's tests."""

import csv
import subprocess
import sys
from pathlib import Path

from hypothesis import settings

from gate.files import read_json

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "fixtures"
with (FIXTURES / "drafts.csv").open(encoding="utf-8", newline="") as file:
    DRAFTS = [row["draft"] for row in csv.DictReader(file)]
LONG_DRAFT = "\n\n".join(DRAFTS)[:5000]
PASSAGES = read_json(ROOT / "gate/harness/stand_ins.json")["passages"]
OWN = PASSAGES["en"][1]

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def text_of(text, verdict, origin):
    """What the spans of one origin point at."""
    fields = {"": text} if isinstance(text, str) else text
    return [fields[s.field][s.start : s.end] for s in verdict.spans if s.origin == origin]


def command(*arguments, cwd=None):
    """Run the installed command line."""
    program = Path(sys.executable).with_name("publish-gate")
    return subprocess.run(
        [program, *map(str, arguments)], capture_output=True, encoding="utf-8", cwd=cwd
    )
