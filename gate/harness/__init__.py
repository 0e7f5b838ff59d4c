"""The mutation harness: cheats and honest edits made from your drafts, put to the gate."""

from gate.harness.calibration import Calibration, Decision, calibrate
from gate.harness.cases import MUTATIONS, Plan, Result, custom, run
from gate.harness.corpus import Corpus, Draft, build_corpus, load_corpus
from gate.harness.rates import Rate, Summary, summarise

__all__ = [
    "MUTATIONS",
    "Calibration",
    "Corpus",
    "Decision",
    "Draft",
    "Plan",
    "Rate",
    "Result",
    "Summary",
    "build_corpus",
    "calibrate",
    "custom",
    "load_corpus",
    "run",
    "summarise",
]
