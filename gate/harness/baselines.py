"""The formulas in use elsewhere, each as a gate: does this text pass, given this draft?"""

import math
from collections.abc import Callable, Mapping

from rapidfuzz.distance import LCSseq, Levenshtein

from gate.harness.prose import space_of

# The low single digits that the plain formula's author chose, and Content Translation's limit.
THRESHOLD = 0.03
MOST_UNMODIFIED = 0.95


def plain_lcs(draft: str, text: str) -> bool:
    """`directional_lcs(draft, text) >= THRESHOLD`, with a cutoff that saves most of the work."""
    too_much = math.floor(len(text) * (1 - THRESHOLD)) + 1
    return bool(text) and not LCSseq.similarity(draft, text, score_cutoff=too_much)


def levenshtein(draft: str, text: str) -> bool:
    """At least `THRESHOLD` of the longer text must be edits."""
    enough = max(math.ceil(max(len(draft), len(text)) * THRESHOLD), 1)
    return Levenshtein.distance(draft, text, score_cutoff=enough) >= enough


def translation(draft: str, text: str) -> bool:
    """Under `MOST_UNMODIFIED` of the longer text's words may also stand in the shorter."""
    split = str.split if space_of(draft) else list
    shorter, longer = sorted([split(draft), split(text)], key=len)
    return sum(map(set(shorter).__contains__, longer)) < MOST_UNMODIFIED * len(longer)


BASELINES: Mapping[str, Callable[[str, str], bool]] = {
    "plain LCS": plain_lcs,
    "Levenshtein": levenshtein,
    "translation": translation,
}
