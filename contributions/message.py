"""What an author is told about a check. The modal and the page without JavaScript both show it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext, gettext_lazy, ngettext

from contributions.models import Check, Item
from contributions.services.validation import in_order
from gate.policy import Policy
from gate.reasons import Reason, word_reason
from gate.text.markup import BLANK, visible
from gate.verdict import Origin, Span, Verdict

ORIGIN_LABELS = {
    Origin.AUTHOR: gettext_lazy("Your words"),
    Origin.DRAFT: gettext_lazy("Still the model’s wording"),
    Origin.PROMPT: gettext_lazy("From your prompt"),
    Origin.REUSED: gettext_lazy("From another item"),
    Origin.PADDING: gettext_lazy("Not counted yet"),
}


@dataclass(frozen=True, slots=True)
class Piece:
    """A stretch of a field. `origin` is None between spans."""

    text: str
    origin: Origin | None = None

    @property
    def label(self) -> str:
        return str(ORIGIN_LABELS[self.origin]) if self.origin else ""


@dataclass(frozen=True, slots=True)
class Excerpt:
    """One field as a reader sees it, cut where its origin changes."""

    label: str
    pieces: tuple[Piece, ...]


def render_check(check: Check) -> SafeString:
    return render_message(
        check.outcome or check.status,
        in_order(check.item, check.text),
        check.verdict,
        check.policy_version.policy,
        field_labels(check.item),
    )


def render_message(
    state: str,
    text: Mapping[str, str],
    verdict: Verdict | None,
    policy: Policy,
    labels: Mapping[str, str],
) -> SafeString:
    """The message for an outcome or a status. It needs nothing stored, so it can be previewed."""
    context: dict[str, object] = {"state": state}
    if verdict and state != "pass":
        origins = {span.origin for span in verdict.spans}
        context |= {
            "verdict": verdict,
            "reasons": [worded(reason, policy) for reason in verdict.reasons],
            "goal": verdict.credited_words + verdict.needed_words,
            "legend": {key: label for key, label in ORIGIN_LABELS.items() if key in origins},
            "excerpts": excerpts(text, verdict, labels),
        }
    return render_to_string("publish_gate/message.html", context)


def worded(reason: Reason, policy: Policy) -> Reason:
    """A stored reason in the policy's wording, or else in the active language."""
    return word_reason(reason.code, reason.values, policy.messages, gettext, ngettext)


def field_labels(item: Item) -> dict[str, str]:
    """What the author's form calls each field."""
    model = item.content_type.model_class() if item.content_type else None
    names = {field.name: str(field.verbose_name) for field in model._meta.fields} if model else {}
    return {name: capfirst(names.get(name, name.replace("_", " "))) for name in item.field_names}


def excerpts(text: Mapping[str, str], verdict: Verdict, labels: Mapping[str, str]) -> list[Excerpt]:
    """Cut here because spans count code points, and a browser would count UTF-16 units."""
    return [
        Excerpt(labels[name], tuple(_cut(visible(value), spans)))
        for name, value in text.items()
        if (spans := [span for span in verdict.spans if span.field == name])
    ]


def _cut(shown: str, spans: list[Span]) -> Iterator[Piece]:
    position = 0
    for span in spans:
        yield Piece(shown[position : span.start].replace(BLANK, ""))
        yield Piece(shown[span.start : span.end].replace(BLANK, ""), span.origin)
        position = span.end
    yield Piece(shown[position:].replace(BLANK, ""))
