"""Measure how much of a text is its author's own, given the drafts that a model wrote for it."""

from gate.attribution.lcs import directional_lcs
from gate.errors import InputError, TooLongError
from gate.pipeline import check
from gate.policy import Policy
from gate.reasons import Reason
from gate.verdict import Origin, Outcome, Span, Verdict

__all__ = [
    "InputError",
    "Origin",
    "Outcome",
    "Policy",
    "Reason",
    "Span",
    "TooLongError",
    "Verdict",
    "check",
    "directional_lcs",
]
