"""Text that was first written for another item.

Drafts are indexed when they are recorded, and an author's text when it passes or is published.
A blocked attempt never is, so it takes nothing from anyone.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from contributions import passages
from contributions.models import Check, Draft, Fingerprint, Source
from contributions.services.validation import in_order
from gate.text.words import Words

# The most texts of other items, and of its own, that a text is aligned with. It bounds the work.
MAX_SOURCES = 16


@dataclass(frozen=True, slots=True)
class Findings:
    reused: list[str]
    """Stretches of the checked text itself, so nothing of another author's is kept or shown."""
    unclaimed: list[int]
    """The text's fingerprints that no source has yet."""


def look_up(check: Check, drafts: Sequence[Mapping[str, str]]) -> Findings:
    """What the index knows of a text. What is in its own drafts earns nothing, so is not sought."""
    words = passages.words_of(in_order(check.item, check.text), drafts)
    values = passages.fingerprints(words, map(passages.words_of, drafts))
    found = Fingerprint.objects.filter(value__in=values)
    own, foreign, claimed = Counter[int](), Counter[int](), set()
    for value, source, item in found.values_list("value", "source", "source__item"):
        (own if item == check.item_id else foreign)[source] += 1
        claimed.add(value)
    unclaimed = [value for value in values if value not in claimed]
    if not foreign:
        return Findings([], unclaimed)
    likeliest = [source for hits in (own, foreign) for source, _ in hits.most_common(MAX_SOURCES)]
    return Findings(_reused(check, words, drafts, likeliest), unclaimed)


def claim(check: Check, findings: Findings) -> None:
    """Make a text's new words its item's. `IntegrityError` if another has claimed some since."""
    _add(Source(item=check.item, checked=check), findings.unclaimed, ignore_conflicts=False)


def index_check(check: Check) -> None:
    """Index a text that is public without the scorer's pass having claimed its words."""
    words = passages.words_of(in_order(check.item, check.text), drafts=())
    _add(Source(item=check.item, checked=check), passages.fingerprints(words))


def index_draft(draft: Draft) -> None:
    words = passages.words_of(in_order(draft.item, draft.text))
    _add(Source(item=draft.item, draft=draft), passages.fingerprints(words))


def _reused(
    check: Check, words: Words, drafts: Sequence[Mapping[str, str]], source_ids: list[int]
) -> list[str]:
    """Each word belongs to the earliest source that has it, which may be of this very item."""
    own, reused = np.zeros((2, len(words)), np.bool_)
    sources = Source.objects.filter(pk__in=source_ids).select_related("item", "draft", "checked")
    known = [passages.words_of(draft) for draft in drafts]
    for source in sources.order_by("pk"):
        text = in_order(source.item, source.text)
        if source.item_id == check.item_id:
            own |= passages.shared(words, drafts, text)
        elif passages.holds_a_passage(
            passages.verbatim(words, passages.words_of(text), known) & ~own
        ):
            reused |= passages.shared(words, drafts, text) & ~own
    return passages.stretches(words, reused)


def _add(source: Source, values: list[int], *, ignore_conflicts: bool = True) -> None:
    if values:
        source.save()
        Fingerprint.objects.bulk_create(
            [Fingerprint(value, source.pk) for value in values], ignore_conflicts=ignore_conflicts
        )
