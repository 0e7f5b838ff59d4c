"""Matching a submitted text to whole-document samples, paragraph by paragraph."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from gate.stability.claims import Claim
from gate.stability.drafts import Stability, compare
from gate.stability.passages import Passage, Run, jaccard

# A check stores this list for every paragraph. The questions are not limited by it.
MAX_LISTED_CLAIMS = 20
SMALL_NUMBER_DIGITS = 2
YEARS = range(1000, 2100)

Slot = tuple[object, ...]


@dataclass(frozen=True, slots=True)
class Match:
    """What the model wrote for one paragraph of the text."""

    source: Passage
    """The model's paragraph that it was made from."""
    counterparts: tuple[Passage, ...]
    """That paragraph in each sample."""
    stability: Stability


class Sampled:
    """The drafts and samples of an item, each read once."""

    def __init__(
        self, drafts: Sequence[Mapping[str, str]], samples: Sequence[Mapping[str, str]]
    ) -> None:
        self._drafts = [run for run in map(Run, drafts) if run.paragraphs]
        self.samples = [run for run in map(Run, samples) if run.paragraphs]
        self._overlap = cache(jaccard)
        self._matches: dict[Passage, Match] = {}
        self._slots = cache(_claims_by_slot)
        self._places = cache(_slots_by_value)

    def match(self, paragraph: Passage) -> Match:
        """The samples are compared with what the model wrote, so edits do not lower the score."""
        source = self._source(paragraph)
        if source not in self._matches:
            counterparts = tuple(run.counterpart(source) for run in self.samples)
            # The draft is a run too, unless the host also gave it as a sample.
            repeated = any(
                other.ids == source.ids and other.values.keys() == source.values.keys()
                for other in counterparts
            )
            stability = compare(
                counterparts if repeated else (source, *counterparts),
                most_claims=MAX_LISTED_CLAIMS,
                overlap=self._overlap,
            )
            self._matches[source] = Match(source, counterparts, stability)
        return self._matches[source]

    def _source(self, paragraph: Passage) -> Passage:
        candidates = []
        # A draft comes first, and so wins a tie with a sample.
        for run in (*self._drafts, *self.samples):
            if unedited := run.with_the_words_of(paragraph):
                return unedited
            candidates.append(run.anywhere.closest(paragraph))
        return max(candidates, key=lambda other: jaccard(other.features, paragraph.features))

    def moved(self, claim: Claim) -> bool:
        """Whether every sample has the claim somewhere. A small number recurs by accident."""
        telling = claim.kind != "number" or len(claim.amount) > SMALL_NUMBER_DIGITS
        return telling and all(claim.value in run.values for run in self.samples)

    def drafted(self, claim: Claim, match: Match) -> bool:
        """Whether the model made this claim. One that the author changed is not the model's."""
        return claim.value in match.source.values or any(
            claim.value in run.values for run in self._drafts
        )

    def said_instead(self, claim: Claim, match: Match) -> list[Claim]:
        """What each sample says in this claim's place, without repeats."""
        slots = self._places(match.source).get(claim.value, ())
        said: dict[tuple[str, str], Claim] = {}
        for other in match.counterparts:
            in_place = filter(None, map(self._slots(other).get, slots))
            if found := other.values.get(claim.value) or next(in_place, None):
                said.setdefault(found.value, found)
        return list(said.values())


def _slots(passage: Passage) -> Iterator[tuple[Claim, list[Slot]]]:
    """Each claim, with the ways to recognise its place in another run, surest first."""
    sorts = [_sort(claim) for claim in passage.claims]
    totals, seen = Counter(sorts), Counter[str]()
    for claim, sort in zip(passage.claims, sorts, strict=True):
        first, last = (max(0, word - passage.first) for word in passage.words_of(claim))
        before, after = passage.ids[max(0, first - 2) : first], passage.ids[last : last + 2]
        seen[sort] += 1
        places = [
            ("between", *before[-1:], None, *after[:1]),
            ("after", *before),
            ("before", *after),
            ("in order", seen[sort], totals[sort]),
        ]
        yield claim, [(sort, *place) for place in places if len(place) > 1]


def _sort(claim: Claim) -> str:
    """A year is never offered in place of a count."""
    is_year = len(claim.text) == 4 and claim.text.isdecimal() and int(claim.text) in YEARS
    return "year" if is_year else claim.kind


def _claims_by_slot(passage: Passage) -> dict[Slot, Claim]:
    return {slot: claim for claim, slots in reversed(list(_slots(passage))) for slot in slots}


def _slots_by_value(passage: Passage) -> dict[tuple[str, str], list[Slot]]:
    return {claim.value: slots for claim, slots in reversed(list(_slots(passage)))}
