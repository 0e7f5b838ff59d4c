"""One check, from top to bottom: read, attribute, credit, assess stability, decide."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gate.attribution.comparison import compare
from gate.attribution.credit import credit, passages
from gate.attribution.origins import attribute
from gate.attribution.reading import AUTHOR, DRAFT, PADDING, PROMPT, REUSED, Reading, Source
from gate.attribution.spans import spans_of
from gate.policy import Policy
from gate.reasons import Reason, word_reason
from gate.stability.assess import assess
from gate.stability.confidence import steady_decision
from gate.text.fields import Text, each_as_fields
from gate.verdict import Outcome, Verdict
from gate.writing.padding import judge_added
from gate.writing.signals import NO_WORDS

# A decision is close, and is made again on equivalent forms, within this many words of the bar.
CLOSE_WORDS = 2


@dataclass(frozen=True, slots=True)
class _Measure:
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
    reading, policy = Reading.of(text, drafts), policy or Policy()
    return judge(
        reading, prompt=prompt, policy=policy, samples=samples, reused=reused, confirmed=confirmed
    )


def judge(
    reading: Reading,
    *,
    prompt: str | Iterable[str] | None,
    policy: Policy,
    samples: Iterable[Text],
    reused: Iterable[Text],
    confirmed: Collection[str],
) -> Verdict:
    """`check`, for a caller that has read the text already."""
    fields, words, draft_fields = reading.fields, reading.words, reading.draft_fields
    sample_fields = each_as_fields(samples, "sample")
    others = [
        Source.read(origin, list(source.values()), words)
        for origin, sources in [
            (DRAFT, sample_fields),
            (PROMPT, each_as_fields(prompt or (), "prompt")),
            (REUSED, each_as_fields(reused, "reused text")),
        ]
        for source in sources
    ]

    measure = _measure(reading, others, policy)
    origins, credited = measure.origins, measure.credited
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
                1, _measure(reading.with_text(dict(form)), others, policy).credited / required / 2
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


def _measure(reading: Reading, others: Sequence[Source], policy: Policy) -> _Measure:
    if not len(words := reading.words):
        return _Measure(np.zeros(0, np.uint8), 0, 0.0, {})
    attribution = attribute(compare(reading, others))
    added = passages(words, attribution) | (attribution.origins == PADDING)
    draft, control = NO_WORDS, ""
    if (nearest := attribution.nearest) is not None:
        draft = reading.drafts[nearest].ids
        control = "\n".join(reading.draft_fields[nearest].values())
    judged = judge_added(
        words, added, policy.pack, draft=draft, control=control, tampered=attribution.tampered
    )
    credited = credit(words, attribution, judged.padding | judged.unproven)
    origins = np.where(judged.padding, np.uint8(PADDING), attribution.origins)
    return _Measure(origins, credited, attribution.lcs, judged.signals)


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
