"""What an author is told about a check. The modal and the page without JavaScript both show it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext, gettext_lazy, ngettext

from contributions.models import Check, Item
from contributions.models.moderation import Decision
from contributions.services import reviews
from contributions.services.validation import in_order
from gate.policy import Policy
from gate.reasons import Reason, word_reason
from gate.text.markup import BLANK, visible
from gate.verdict import Origin, Outcome, Span, Verdict

ORIGIN_LABELS = {
    Origin.AUTHOR: gettext_lazy("Your words"),
    Origin.DRAFT: gettext_lazy("Still the model’s wording"),
    Origin.PROMPT: gettext_lazy("From your prompt"),
    Origin.REUSED: gettext_lazy("From another item"),
    Origin.PADDING: gettext_lazy("Not counted yet"),
}

# Reasons that no confirmation settles.
_NEEDS_EDITING = {"needs_words", "needs_person"}
# About a line on either side of what a question is about.
CONTEXT_CHARACTERS = 60
# How far to look for that line, since an editor's tags can outweigh its words many times over.
CONTEXT_REACH = 20 * CONTEXT_CHARACTERS
_GAP = re.compile(rf"[\s{BLANK}]{{2,}}")


@dataclass(frozen=True, slots=True)
class Piece:
    """A stretch of a field. `origin` is None between spans."""

    text: str
    origin: Origin | None = None
    label: str = ""


@dataclass(frozen=True, slots=True)
class Excerpt:
    """One field as a reader sees it, cut where its origin changes."""

    label: str
    pieces: tuple[Piece, ...]


@dataclass(frozen=True, slots=True)
class Asked:
    """A question, with its subject among the words around it."""

    id: str
    message: str
    confirmed: bool
    before: str
    subject: str
    after: str


def render_check(check: Check, *, as_page: bool = False) -> SafeString:
    """The message for a stored check, with what a moderator said or could be asked."""
    context = _context(
        check.outcome or check.status,
        in_order(check.item, check.text),
        check.verdict,
        check.policy_version.policy,
        field_labels(check.item),
    )
    obstacle = reviews.obstacle(check) if check.outcome == Outcome.BLOCK else None
    if obstacle and obstacle.decision == Decision.DECLINED:
        context["declined"] = obstacle
    elif obstacle and reviews.can_appeal(check):
        context["other_appeal"] = obstacle
    elif reviews.can_appeal(check):
        context["appeal"] = {"check": check.pk, "submits": as_page, "length": reviews.NOTE_LENGTH}
    return render_to_string("publish_gate/message.html", context)


def render_message(
    state: str,
    text: Mapping[str, str],
    verdict: Verdict | None,
    policy: Policy,
    labels: Mapping[str, str],
) -> SafeString:
    """The message for an outcome or a status. It needs nothing stored, so it can be previewed."""
    context = _context(state, text, verdict, policy, labels)
    return render_to_string("publish_gate/message.html", context)


def _context(
    state: str,
    text: Mapping[str, str],
    verdict: Verdict | None,
    policy: Policy,
    labels: Mapping[str, str],
) -> dict[str, object]:
    if verdict is None or state == Outcome.PASS:
        return {"state": state}
    if verdict.outcome == Outcome.PASS:
        # The model reviewer holds it, so there is nothing to say of whose words they are.
        settled = [question.id for question in verdict.questions]
        return {"state": state, "second_read": state == Outcome.REVIEW, "confirmed": settled}
    said = [reason for reason in verdict.reasons if _still_holds(reason, state, verdict)]
    is_asking = state == Outcome.BLOCK and not all(q.confirmed for q in verdict.questions)
    can_confirm = is_asking and not any(reason.code in _NEEDS_EDITING for reason in said)
    origins = {span.origin for span in verdict.spans}
    return {
        "state": state,
        "verdict": verdict,
        "reasons": [worded(reason, policy) for reason in said],
        "goal": verdict.credited_words + verdict.needed_words,
        "questions": _asked(text, verdict, policy) if is_asking else [],
        "can_confirm": can_confirm,
        # Kept in the form, so that trying again finds this same check.
        "confirmed": [] if is_asking else [q.id for q in verdict.questions if q.confirmed],
        "legend": {key: label for key, label in ORIGIN_LABELS.items() if key in origins},
        "excerpts": [] if can_confirm else excerpts(text, verdict, labels),
    }


def _still_holds(reason: Reason, state: str, verdict: Verdict) -> bool:
    """Questions are shown apart, and an appeal or a decision overtakes what the scorer said."""
    if any(question.reason == reason for question in verdict.questions):
        return False
    return (reason.code == "too_close") == (state == Outcome.REVIEW)


def _asked(text: Mapping[str, str], verdict: Verdict, policy: Policy) -> list[Asked]:
    shown = {name: _laid_out(text[name]) for name in {q.span.field for q in verdict.questions}}
    asked = []
    for question in verdict.questions:
        name, start, end = question.span.field, question.span.start, question.span.end
        before = shown[name][max(0, start - CONTEXT_REACH) : start].replace(BLANK, "")
        after = shown[name][end : end + CONTEXT_REACH].replace(BLANK, "")
        if len(before) > CONTEXT_CHARACTERS:
            before = "…" + before[-CONTEXT_CHARACTERS:].split(" ", 1)[-1]
        if len(after) > CONTEXT_CHARACTERS:
            after = after[:CONTEXT_CHARACTERS].rsplit(" ", 1)[0] + "…"
        # A web address is not among the words that a reader sees, so it comes from the source.
        subject = shown[name][start:end].replace(BLANK, "").strip() or text[name][start:end]
        message = worded(question.reason, policy).message
        asked.append(Asked(question.id, message, question.confirmed, before, subject, after))
    return asked


def worded(reason: Reason, policy: Policy) -> Reason:
    """A stored reason in the policy's wording, or else in the active language."""
    return word_reason(reason.code, reason.values, policy.messages, gettext, ngettext)


def field_labels(item: Item) -> dict[str, str]:
    """What the author's form calls each field."""
    model = item.content_type.model_class() if item.content_type else None
    names = {field.name: str(field.verbose_name) for field in model._meta.fields} if model else {}
    return {name: capfirst(names.get(name, name.replace("_", " "))) for name in item.field_names}


def excerpts(
    text: Mapping[str, str],
    verdict: Verdict,
    labels: Mapping[str, str],
    origins: Mapping[Origin, object] = ORIGIN_LABELS,
) -> list[Excerpt]:
    """Cut here because spans count code points, and a browser would count UTF-16 units."""
    return [
        Excerpt(labels[name], tuple(_cut(_laid_out(value), spans, origins)))
        for name, value in text.items()
        if (spans := [span for span in verdict.spans if span.field == name])
    ]


def _laid_out(text: str) -> str:
    """What a reader sees, in place, with at most one empty line between blocks."""

    def close_up(gap: re.Match[str]) -> str:
        if BLANK not in gap[0] or "\n" not in gap[0]:
            return gap[0]
        is_edge = gap.start() == 0 or gap.end() == len(text)
        line_ends = 0 if is_edge else min(gap[0].count("\n"), 2)
        return ("\n" * line_ends).ljust(len(gap[0]), BLANK)

    return _GAP.sub(close_up, visible(text))


def _cut(shown: str, spans: list[Span], origins: Mapping[Origin, object]) -> Iterator[Piece]:
    position = 0
    for span in spans:
        yield Piece(shown[position : span.start].replace(BLANK, ""))
        marked = shown[span.start : span.end].replace(BLANK, "")
        yield Piece(marked, span.origin, str(origins[span.origin]))
        position = span.end
    yield Piece(shown[position:].replace(BLANK, ""))
