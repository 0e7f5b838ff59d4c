"""Draft stability: how far the samples of one paragraph agree, and what a person must then do."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations, islice
from math import fsum

from gate.errors import InputError
from gate.stability.passages import Passage, jaccard, read_whole
from gate.text.fields import as_fields

MIN_SAMPLES = 3
# Similarity compares every pair, and says nothing new long before this many.
MAX_SAMPLES = 100
APPROVE_FROM = 0.90
OUTLINE_FROM = 0.75
# Under this many words, one changed word takes a paragraph from the top verdict to the bottom one
# with room to spare, so the score says little.
SHORT_WORDS = 8


class Label(StrEnum):
    """The three verdicts."""

    APPROVE = "MODEL-DRAFT / HUMAN-APPROVE"
    NORMATIVE = "MODEL-OUTLINE / HUMAN-NORMATIVE"
    HUMAN = "HUMAN"


@dataclass(frozen=True, slots=True)
class Stability:
    """How far the samples of one paragraph agree."""

    similarity: float
    divergent_claims: tuple[str, ...]
    weak_evidence: tuple[str, ...] = ()
    legal: bool = False

    @property
    def verdict(self) -> Label:
        if self.legal or self.divergent_claims or self.unsettled:
            return Label.HUMAN
        return Label.APPROVE if self.similarity >= APPROVE_FROM else Label.NORMATIVE

    @property
    def unsettled(self) -> bool:
        """Whether the wording itself differs too much, whatever the claims."""
        return self.similarity < OUTLINE_FROM

    @property
    def task(self) -> str:
        """What a person does about it."""
        if self.legal:
            return "Write it yourself: legal text is never assigned by score."
        if self.divergent_claims:
            return "Find the source that settles each divergent claim."
        return {
            Label.APPROVE: "Review the tone and the correctness.",
            Label.NORMATIVE: "Write each sentence that states a limit, a guarantee or a default.",
            Label.HUMAN: "Clarify the input, because the model has no settled way to say this.",
        }[self.verdict]


def score_samples(samples: Sequence[str], *, legal: bool = False) -> Stability:
    """The stability of one paragraph, from three or more samples of it."""
    if isinstance(samples, str) or not all(isinstance(sample, str) for sample in samples):
        raise InputError("The samples must be a list of texts.")
    require_sample_count(len(samples))
    for number, sample in enumerate(samples, 1):
        if not as_fields(sample, f"Sample {number}")[""].strip():
            raise InputError(f"Sample {number} is empty.")
    return compare([read_whole(sample) for sample in samples], legal=legal)


def score_paragraphs(
    samples: Mapping[str, Sequence[str]], legal: Collection[str] = ()
) -> dict[str, Stability]:
    """The stability of each paragraph, by its id. `legal` has the ids of legal text."""
    if unknown := sorted(set(legal) - samples.keys()):
        raise InputError(f"{unknown[0]!r} is marked as legal, but no paragraph has that id.")
    scores = {}
    for name, texts in samples.items():
        try:
            scores[name] = score_samples(texts, legal=name in legal)
        except InputError as error:
            raise type(error)(f"Paragraph {name!r}: {error}") from None
    return scores


def require_sample_count(count: int) -> None:
    """Refuse a number of samples that cannot be scored."""
    if count < MIN_SAMPLES:
        raise InputError(f"Stability needs at least {MIN_SAMPLES} samples, not {count}.")
    if count > MAX_SAMPLES:
        raise InputError(f"Stability takes at most {MAX_SAMPLES} samples, not {count}.")


def compare(
    runs: Sequence[Passage],
    *,
    legal: bool = False,
    most_claims: int | None = None,
    overlap: Callable[[frozenset[int], frozenset[int]], float] = jaccard,
) -> Stability:
    """The stability of passages that are already read, listing up to `most_claims` claims."""
    pairs = [overlap(a.shingles, b.shingles) for a, b in combinations(runs, 2)]
    weak = []
    if min(len(run.ids) for run in runs) < SHORT_WORDS:
        weak.append("very short paragraph")
    if all(run.ids == runs[0].ids for run in runs):
        weak.append("identical samples")
    # Rounded, or a mean that is exactly on a boundary could fall a hair under it.
    similarity = round(fsum(pairs) / len(pairs), 12)
    return Stability(similarity, tuple(islice(_divergent(runs), most_claims)), tuple(weak), legal)


def _divergent(runs: Sequence[Passage]) -> Iterator[str]:
    seen = set()
    for run in runs:
        for value, claim in run.values.items():
            if value not in seen and not all(value in other.values for other in runs):
                seen.add(value)
                yield claim.text
