"""One check, from top to bottom: read, attribute, credit, assess stability, decide."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gate.attribution.comparison import AUTHOR, DRAFT, PADDING, PROMPT, REUSED, compare
from gate.attribution.credit import credit, passages
from gate.attribution.origins import attribute
from gate.attribution.spans import spans_of
from gate.errors import InputError
from gate.policy import Policy
from gate.reasons import Reason, word_reason
from gate.stability.assess import assess
from gate.stability.confidence import steady_decision
from gate.text.fields import Text, as_fields
from gate.text.words import Words, read
from gate.verdict import Outcome, Verdict
from gate.writing.padding import find_padding

# A decision is close, and is made again on equivalent forms, within this many words of the bar.
CLOSE_WORDS = 2


@dataclass(frozen=True, slots=True)
class _Measure:
    words: Words
    origins: NDArray[np.uint8]
    credited: int
    lcs: float
    signals: Mapping[str, str]


def check(
    text: Text,
    drafts: Iterable[Text] = (),
    prompt: str | Iterable[str] | None = None,
    policy: Policy | None = None,
    *,
    samples: Iterable[Text] = (),
    reused: Iterable[Text] = (),
    confirmed: Collection[str] = (),
) -> Verdict:
    """Measure how much of `text` is its author's own, and decide whether that is enough.

    `drafts` are what the model wrote for this item and `prompt` what it was asked. `samples` are
    other runs of that prompt, and `reused` texts of other items. None of these earns credit.
    `confirmed` holds the ids of the questions that the author has answered with yes.

    Raises `InputError` for what is not text, and `TooLongError` past 200,000 characters.
    """
    policy = policy or Policy()
    fields = as_fields(text)
    order = {name: position for position, name in enumerate(fields)}
    draft_fields = [
        dict(sorted(draft.items(), key=lambda field: order.get(field[0], len(order))))
        for draft in _each(drafts, "draft")
    ]
    sample_fields = _each(samples, "sample")
    others = [
        (origin, list(source.values()))
        for origin, sources in [
            (DRAFT, sample_fields),
            (PROMPT, _each(prompt or (), "prompt")),
            (REUSED, _each(reused, "reused text")),
        ]
        for source in sources
    ]

    measure = _measure(fields, draft_fields, others, policy)
    words, origins, credited = measure.words, measure.origins, measure.credited
    models = (origins != AUTHOR) & (origins != PADDING)
    # With nothing from a model there is nothing to have read: any text is the author's own.
    gated = bool(draft_fields or sample_fields or models.any())
    required = policy.required_words(len(words)) if gated else 0
    needed = policy.needed_words(credited, len(words)) if gated else 0
    empty = not len(words) if gated else not any(map(str.isprintable, "".join(words.shown.split())))

    stability = assess(fields, words, models, draft_fields, sample_fields, policy, confirmed)
    signals = {"attribution": "ran", **measure.signals, **stability.signals}

    abstain = False
    if not policy.confidence_forms:
        signals["confidence"] = "off: a close decision was not made again on reordered text"
    elif not required or empty or abs(credited - required) > CLOSE_WORDS:
        signals["confidence"] = "not needed: the decision was not close"
    else:
        signals["confidence"] = "ran"
        abstain = steady_decision(
            fields,
            min(1, credited / required / 2),
            lambda form: min(
                1, _measure(form, draft_fields, others, policy).credited / required / 2
            ),
            policy,
        ).abstain

    if empty or stability.blocks:
        outcome = Outcome.BLOCK
    elif abstain:
        outcome = Outcome.REVIEW
    else:
        outcome = Outcome.BLOCK if needed else Outcome.PASS
    return Verdict(
        outcome=outcome,
        contribution=credited / len(words) if len(words) else 0.0,
        lcs=measure.lcs,
        total_words=len(words),
        credited_words=credited,
        required_words=required,
        needed_words=needed,
        spans=spans_of(words, origins, list(fields)),
        reasons=(*_explain(measure, outcome, needed, empty, policy), *stability.reasons),
        signals=signals,
        questions=stability.questions,
        paragraphs=stability.paragraphs,
    )


def _each(texts: Text | Iterable[Text], noun: str) -> list[dict[str, str]]:
    if isinstance(texts, str | Mapping):
        texts = [texts]
    if not isinstance(texts, Iterable):
        raise InputError(f"Each {noun} must be a string, or a mapping of field names to strings.")
    return [as_fields(text, f"The {noun}") for text in texts]


def _measure(
    fields: Mapping[str, str],
    drafts: Sequence[Mapping[str, str]],
    others: Sequence[tuple[int, Sequence[str]]],
    policy: Policy,
) -> _Measure:
    words = read(list(fields.values()), drafts=[text for d in drafts for text in d.values()])
    if not len(words):
        return _Measure(words, np.zeros(0, np.uint8), 0, 0.0, {})
    comparison = compare(words, drafts, others)
    attribution = attribute(comparison)
    added = passages(words, attribution)
    padding, signals = find_padding(words, added | (attribution.origins == PADDING), policy.pack)
    credited = credit(words, attribution, padding)
    origins = np.where(padding, np.uint8(PADDING), attribution.origins)
    return _Measure(words, origins, credited, attribution.lcs, signals)


def _explain(
    measure: _Measure, outcome: Outcome, needed: int, empty: bool, policy: Policy
) -> list[Reason]:
    if empty:
        return [word_reason("empty", {}, policy.messages)]
    if outcome is Outcome.REVIEW:
        return [word_reason("too_close", {}, policy.messages)]
    if not needed:
        return []
    counts = np.bincount(measure.origins, minlength=PADDING + 1)
    # Each of these is worth saying once it cost the author a few words.
    lost = {
        "small_edits": counts[AUTHOR] - measure.credited,
        "padding": counts[PADDING],
        "prompt": counts[PROMPT],
        "reused": counts[REUSED],
    }
    return [
        word_reason("needs_words", {"count": needed}, policy.messages),
        *(word_reason(code, {}, policy.messages) for code, words in lost.items() if words >= 3),
    ]
