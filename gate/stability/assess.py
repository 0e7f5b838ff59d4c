"""Stability at publish: the paragraphs' verdicts, and what the author must confirm or rewrite."""

import hashlib
import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from gate.policy import Policy
from gate.reasons import Reason, Values, word_reason
from gate.stability.claims import Claim
from gate.stability.drafts import MAX_SAMPLES, MIN_SAMPLES, Label
from gate.stability.passages import SENTENCE_BREAK, Passage, read_paragraphs
from gate.stability.sampled import Match, Sampled
from gate.text.runs import Mask
from gate.text.words import Words, read
from gate.verdict import Origin, Paragraph, Question, Span

# A heading or a label this short has few other wordings, so a strict policy lets it stand.
MIN_SENTENCE_WORDS = 4

_BINDING = re.compile(
    r"\b(?:must|shall|should|never|always|only|cannot|can['’]t|will not|won['’]t|may not|up to"
    r"|at (?:most|least)|no (?:more|less|fewer)|(?:un)?limit|guarantee|ensure|default|require"
    r"|max(?:imum)?|min(?:imum)?|support)(?:s|e?d)?\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Assessment:
    """What stability adds to a verdict. `reasons` includes those of the open questions."""

    paragraphs: tuple[Paragraph, ...] = ()
    questions: tuple[Question, ...] = ()
    reasons: tuple[Reason, ...] = ()
    blocks: bool = False
    signals: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class _Doubt:
    """A question before it is worded. Doubts with the same `subject` are asked once."""

    subject: str
    span: Span
    code: str
    values: Values


def assess(
    fields: Mapping[str, str],
    words: Words,
    models: Mask,
    drafts: Sequence[Mapping[str, str]],
    samples: Sequence[Mapping[str, str]],
    policy: Policy,
    confirmed: Collection[str],
) -> Assessment:
    """Assess a text. `words` is its reading, and `models` marks those that are the model's."""
    if not (samples or policy.watch_phrases or policy.legal_fields):
        return Assessment(signals={"stability": "not measured"})

    sampled = Sampled(drafts, samples[:MAX_SAMPLES]) if len(samples) >= MIN_SAMPLES else None
    if sampled and len(sampled.samples) < MIN_SAMPLES:
        sampled = None
    doubts = list(_watched(fields, words, models, policy.watch_phrases))
    paragraphs, unsettled, owed = [], False, 0
    for passage in read_paragraphs(fields, words) if sampled or policy.legal_fields else ():
        legal = passage.field in policy.legal_fields
        match = None
        if sampled and models[passage.first : passage.last].any():
            match = sampled.match(passage)
            unsettled |= match.stability.unsettled
            if policy.confirm_claims:
                doubts += _divergent(passage, models, match, sampled)
        if match or legal:
            paragraphs.append(paragraph := _paragraph(passage, match, legal))
            if policy.strict:
                owed += _sentences_owed(passage, models, Label(paragraph.verdict))

    questions = _questions(doubts, fields, policy, confirmed)
    reasons = [question.reason for question in questions if not question.confirmed]
    if owed:
        reasons.append(word_reason("needs_person", {"count": owed}, policy.messages))
    blocks = bool(reasons)
    if unsettled and not policy.strict:
        reasons.append(word_reason("unsettled_wording", {}, policy.messages))
    too_few = f"not measured: fewer than {MIN_SAMPLES} samples" if samples else "not measured"
    signals = {"stability": "ran" if sampled else too_few}
    if policy.watch_phrases:
        signals["watch_phrases"] = "ran"
    return Assessment(tuple(paragraphs), questions, tuple(reasons), blocks, signals)


def _paragraph(passage: Passage, match: Match | None, legal: bool) -> Paragraph:
    start = int(passage.words.starts[passage.first]) - passage.field_start
    end = int(passage.words.ends[passage.last - 1]) - passage.field_start
    if match is None:
        return Paragraph(start, end, passage.field, Label.HUMAN.value)
    found = match.stability
    verdict = (Label.HUMAN if legal else found.verdict).value
    return Paragraph(
        start,
        end,
        passage.field,
        verdict,
        found.similarity,
        found.divergent_claims,
        found.weak_evidence,
    )


def _divergent(passage: Passage, models: Mask, match: Match, sampled: Sampled) -> Iterator[_Doubt]:
    for claim in passage.claims:
        if (
            all(claim.value in other.values for other in match.counterparts)
            or not sampled.drafted(claim, match)
            or not _in_models_words(claim, passage, models)
        ):
            continue
        said = sampled.said_instead(claim, match)
        rivals = sorted(other.value for other in said if other.value != claim.value)
        start, end = claim.start - passage.field_start, claim.end - passage.field_start
        span, subject = Span(start, end, Origin.DRAFT, passage.field), repr((claim.value, rivals))
        if rivals:
            others = _listed([other.text for other in said])
            yield _Doubt(subject, span, "confirm_claim", {"claim": claim.text, "others": others})
        elif not sampled.moved(claim):
            yield _Doubt(subject, span, "confirm_lone_claim", {"claim": claim.text})


def _in_models_words(claim: Claim, passage: Passage, models: Mask) -> bool:
    """The words around it count too: a URL has none of its own, and "3" may now be "three"."""
    first, last = passage.words_of(claim)
    around = [word for word in (first - 1, last) if passage.first <= word < passage.last]
    return bool(models[first:last].any() or models[around].all())


def _listed(texts: Sequence[str]) -> str:
    return f"{', '.join(texts[:-1])} and {texts[-1]}" if len(texts) > 1 else texts[0]


def _watched(
    fields: Mapping[str, str], words: Words, models: Mask, phrases: tuple[str, ...]
) -> Iterator[_Doubt]:
    """The first place where each phrase is mostly in the model's words."""
    for phrase, letters in _folded(phrases):
        at = -1
        while (at := words.letters.find(letters, at + 1)) >= 0:
            first, last = words.bounds.searchsorted([at, at + len(letters)]).tolist()
            whole_words = words.bounds[first] == at and words.bounds[last] == at + len(letters)
            if not whole_words or not _mostly(models[first:last]):
                continue
            start, end = int(words.starts[first]), int(words.ends[last - 1])
            part, last_part = words.part_starts.searchsorted([start, end - 1], "right") - 1
            if part == last_part:
                offset = int(words.part_starts[part])
                span = Span(start - offset, end - offset, Origin.DRAFT, list(fields)[part])
                yield _Doubt(letters.hex(), span, "confirm_phrase", {"phrase": phrase})
                break


@lru_cache(maxsize=64)
def _folded(phrases: tuple[str, ...]) -> list[tuple[str, bytes]]:
    folded = ((phrase, read(phrase, markup=False).letters) for phrase in phrases)
    return [(phrase, letters) for phrase, letters in folded if letters]


def _mostly(models: Mask) -> bool:
    return 2 * int(models.sum()) > len(models)


def _sentences_owed(passage: Passage, models: Mask, verdict: Label) -> int:
    """How many sentences a strict policy wants from the author, and the model still has."""
    if verdict is Label.APPROVE:
        return 0
    words = passage.words
    start, end = int(words.starts[passage.first]), int(words.ends[passage.last - 1])
    breaks = [gap.end() for gap in SENTENCE_BREAK.finditer(words.shown, start, end)]
    claimed = {passage.words_of(claim)[1] - 1 for claim in passage.claims}
    owed = 0
    for first, last in pairwise(words.starts.searchsorted([start, *breaks, end]).tolist()):
        if not _mostly(models[first:last]):
            continue
        sentence = words.shown[words.starts[first] : words.ends[last - 1]]
        binding = not claimed.isdisjoint(range(first, last)) or bool(_BINDING.search(sentence))
        owed += binding or (verdict is Label.HUMAN and last - first >= MIN_SENTENCE_WORDS)
    return owed


def _questions(
    doubts: Iterable[_Doubt], fields: Mapping[str, str], policy: Policy, confirmed: Collection[str]
) -> tuple[Question, ...]:
    distinct: dict[str, _Doubt] = {}
    for doubt in doubts:
        distinct.setdefault(doubt.subject, doubt)
    if not distinct:
        return ()
    text = hashlib.sha256(json.dumps(sorted(fields.items())).encode()).digest()
    order, answered = {name: number for number, name in enumerate(fields)}, set(confirmed)
    questions = []
    for doubt in sorted(distinct.values(), key=lambda d: (order[d.span.field], d.span.start)):
        name = hashlib.blake2s(doubt.subject.encode(), key=text, digest_size=12).hexdigest()
        reason = word_reason(doubt.code, doubt.values, policy.messages)
        questions.append(Question(name, doubt.span, reason, name in answered))
    return tuple(questions)
