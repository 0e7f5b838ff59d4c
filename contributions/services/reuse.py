"""Text that was first written for another item.

Drafts are indexed when they are recorded, and an author's text when it passes or is published.
A blocked attempt never is, so it takes nothing from anyone.
"""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID

import numpy as np

from contributions import passages
from contributions.models import Check, Draft, Item, Source
from contributions.services import sql
from contributions.services.validation import in_order
from gate.attribution.reading import Reading

# The most texts of other items, and of its own, that a text is aligned with. It bounds the work.
MAX_SOURCES = 16

_OWNERS = """
    SELECT value, source_id,
        (SELECT item_id = %(item)s FROM publish_gate_source WHERE id = source_id)
    FROM publish_gate_fingerprint WHERE value IN (SELECT value FROM each(numbers))
"""
_ADD_SOURCE = """
    INSERT INTO publish_gate_source (item_id, checked_id) SELECT %(item)s, id FROM decided
    RETURNING id
"""
_TAKE = """
    INSERT INTO publish_gate_fingerprint (value, source_id)
    SELECT value, source.id FROM source, each(numbers) RETURNING 1
"""
_INHERIT = """
    INSERT INTO publish_gate_source_heirs (from_source_id, to_source_id)
    SELECT value, source.id FROM source, each(forerunners) RETURNING 1
"""
_TAKE_FREE = """
    INSERT INTO publish_gate_fingerprint (value, source_id)
    SELECT value, %(source)s FROM each(numbers) WHERE true ON CONFLICT DO NOTHING
    RETURNING value
"""
_SOURCE, _ITEM = sql.Columns(Source), sql.Columns(Item, ["id", "field_names"])
_WITH_TEXT = f"""
    SELECT {_SOURCE:source.*}, {_ITEM:item.*}, coalesce(draft.text, checked.text)
    FROM publish_gate_source source
    JOIN publish_gate_item item ON item.id = source.item_id
    LEFT JOIN publish_gate_draft draft ON draft.id = source.draft_id
    LEFT JOIN publish_gate_check checked ON checked.id = source.checked_id
    WHERE source.id = %(id)s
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


def claim(check: Check, findings: Findings) -> list[sql.Step]:
    """The steps that make a text's new words its item's, to be stored with its decision.

    They raise `IntegrityError` if another item has claimed some of the words since.
    """
    if not (findings.unclaimed or findings.forerunners):
        return []
    return [
        sql.Step("source", _ADD_SOURCE, {"item": check.item_id}),
        sql.Step("taken", _TAKE, {"numbers": findings.unclaimed}),
        sql.Step("inherited", _INHERIT, {"forerunners": findings.forerunners}),
    ]


def index_check(check: Check) -> None:
    """Index a text that is public without the scorer's pass having claimed its words."""
    _index(Source(item=check.item, checked=check), in_order(check.item, check.text))


def index_draft(draft: Draft) -> None:
    _index(Source(item=draft.item, draft=draft), in_order(draft.item, draft.text))


def _reused(check: Check, reading: Reading, source_ids: list[int]) -> list[str]:
    """Each word belongs to the earliest source that has it, which may be of this very item."""
    own, reused = np.zeros((2, len(reading.words)), np.bool_)
    for source, fields in _sources(source_ids):
        text = passages.source_of(fields)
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
    # An heir may have gone in the same deletion.
    for heir, text in _sources(vars(instance)["heir_ids"]):
        _index(heir, text)


def _index(source: Source, text: dict[str, str]) -> None:
    """Give a source those of its fingerprints that are free, and make it heir to the others."""
    values = passages.fingerprints(passages.words_of(text, is_draft=bool(source.draft_id)))
    if not values:
        return
    source.save()
    taken = {value for (value,) in sql.run(_TAKE_FREE, numbers=values, source=source.pk)}
    # Asked afterwards, so that of two equal texts that arrive together, one sees the other.
    owners = _owners([value for value in values if value not in taken], source.item_id)
    source.forerunners.add(*{owner for _, owner, is_own in owners if not is_own})


def _sources(ids: list[int]) -> Iterator[tuple[Source, dict[str, str]]]:
    """Those of these sources that still exist, with their texts, the earliest first."""
    for source_id in sorted(ids):
        if row := sql.one(_WITH_TEXT, id=source_id):
            yield _SOURCE.read(row), in_order(_ITEM.read(row), json.loads(next(row)))


def _owners(values: list[int], item_id: UUID) -> list[tuple[int, int, bool]]:
    """Each of these fingerprints that is taken, its source, and whether that is of this item."""
    return sql.run(_OWNERS, numbers=values, item=item_id) if values else []
