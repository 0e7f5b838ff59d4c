"""Text that was first written for another item.

Drafts are indexed when they are recorded, and an author's text when it passes or is published.
A blocked attempt never is, so it takes nothing from anyone.
"""

from collections import Counter
from dataclasses import dataclass
from uuid import UUID

import numpy as np
from django.db import connection

from contributions import passages
from contributions.models import Check, Draft, Fingerprint, Source
from contributions.services.validation import in_order
from gate.attribution.reading import Reading

# The most texts of other items, and of its own, that a text is aligned with. It bounds the work.
MAX_SOURCES = 16

# A long text has thousands of fingerprints, and the ORM would prepare each as a parameter.
_OWNERS = f"""
    SELECT value, source_id, (SELECT item_id = %s FROM {Source._meta.db_table} WHERE id = source_id)
    FROM {Fingerprint._meta.db_table} WHERE value IN ({{}})
"""


@dataclass(frozen=True, slots=True)
class Findings:
    reused: list[str]
    """Stretches of the checked text itself, so nothing of another author's is kept or shown."""
    unclaimed: list[int]
    """The text's fingerprints that no source has yet."""
    forerunners: list[int]
    """The sources of other items that have the rest."""


def look_up(check: Check, reading: Reading) -> Findings:
    """What the index knows of a text. What is in its own drafts earns nothing, so is not sought."""
    values = passages.fingerprints(reading.words, reading.drafts)
    own, foreign, claimed = Counter[int](), Counter[int](), set()
    for value, source, is_own in _owners(values, check.item_id):
        (own if is_own else foreign)[source] += 1
        claimed.add(value)
    unclaimed = [value for value in values if value not in claimed]
    if not foreign:
        return Findings([], unclaimed, [])
    likeliest = [source for hits in (own, foreign) for source, _ in hits.most_common(MAX_SOURCES)]
    return Findings(_reused(check, reading, likeliest), unclaimed, list(foreign))


def claim(check: Check, findings: Findings) -> None:
    """Make a text's new words its item's. `IntegrityError` if another has claimed some since."""
    if findings.unclaimed or findings.forerunners:
        source = Source.objects.create(item=check.item, checked=check)
        Fingerprint.objects.bulk_create([Fingerprint(v, source.pk) for v in findings.unclaimed])
        if findings.forerunners:
            source.forerunners.add(*findings.forerunners)


def index_check(check: Check) -> None:
    """Index a text that is public without the scorer's pass having claimed its words."""
    _index(Source(item=check.item, checked=check))


def index_draft(draft: Draft) -> None:
    _index(Source(item=draft.item, draft=draft))


def _reused(check: Check, reading: Reading, source_ids: list[int]) -> list[str]:
    """Each word belongs to the earliest source that has it, which may be of this very item."""
    own, reused = np.zeros((2, len(reading.words)), np.bool_)
    sources = Source.objects.filter(pk__in=source_ids).select_related("item", "draft", "checked")
    for source in sources.order_by("pk"):
        text = passages.source_of(in_order(source.item, source.text))
        if source.item_id == check.item_id:
            own |= passages.shared(reading, text)
        elif passages.holds_a_passage(passages.verbatim(reading, text) & ~own):
            reused |= passages.shared(reading, text) & ~own
    return passages.stretches(reading.words, reused)


def note_heirs(instance: Source, **signal: object) -> None:
    """Before a source is deleted, while its links to its heirs are still there."""
    vars(instance)["heir_ids"] = list(instance.heirs.values_list("pk", flat=True))


def hand_over(instance: Source, **signal: object) -> None:
    """After a source is deleted, give each of its fingerprints to the earliest heir that has it."""
    sources = Source.objects.select_related("item", "draft", "checked")
    for heir_id in sorted(vars(instance)["heir_ids"]):
        # An heir may have gone in the same deletion.
        if heir := sources.filter(pk=heir_id).first():
            _index(heir)


def _index(source: Source) -> None:
    """Give a source those of its fingerprints that are free, and make it heir to the others."""
    text = in_order(source.item, source.text)
    values = passages.fingerprints(passages.words_of(text, is_draft=bool(source.draft)))
    if not values:
        return
    source.save()
    Fingerprint.objects.bulk_create(
        [Fingerprint(value, source.pk) for value in values], ignore_conflicts=True
    )
    # Asked afterwards, so that of two equal texts that arrive together, one sees the other.
    owners = _owners(values, source.item_id)
    source.forerunners.add(*{owner for _, owner, is_own in owners if not is_own})


def _owners(values: list[int], item_id: UUID) -> list[tuple[int, int, bool]]:
    """Each of these fingerprints that is taken, its source, and whether that is of this item."""
    if not values:
        return []
    with connection.cursor() as cursor:
        cursor.execute(_OWNERS.format(", ".join(map(str, values))), [item_id.hex])
        return list(cursor.fetchall())
