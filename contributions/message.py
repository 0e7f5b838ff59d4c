"""What an author is told about a check. The modal and the page without JavaScript both show it."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext

from contributions.excerpts import excerpts, legend, surroundings
from contributions.models import Check, Item
from contributions.models.moderation import Decision
from contributions.services import reviews
from contributions.services.validation import in_order
from gate.policy import Policy
from gate.reasons import Reason, word_reason
from gate.verdict import Outcome, Verdict

# Reasons that no confirmation settles.
_NEEDS_EDITING = {"needs_words", "needs_person"}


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
    return {
        "state": state,
        "verdict": verdict,
        "reasons": [worded(reason, policy) for reason in said],
        "goal": verdict.credited_words + verdict.needed_words,
        "questions": _asked(text, verdict, policy) if is_asking else [],
        "can_confirm": can_confirm,
        # Kept in the form, so that trying again finds this same check.
        "confirmed": [] if is_asking else [q.id for q in verdict.questions if q.confirmed],
        "legend": legend(verdict),
        "excerpts": [] if can_confirm else excerpts(text, verdict, labels),
    }


def _still_holds(reason: Reason, state: str, verdict: Verdict) -> bool:
    """Questions are shown apart, and an appeal or a decision overtakes what the scorer said."""
    if any(question.reason == reason for question in verdict.questions):
        return False
    return (reason.code == "too_close") == (state == Outcome.REVIEW)


def _asked(text: Mapping[str, str], verdict: Verdict, policy: Policy) -> list[Asked]:
    around = surroundings(text, [question.span for question in verdict.questions])
    return [
        Asked(question.id, worded(question.reason, policy).message, question.confirmed, *words)
        for question, words in zip(verdict.questions, around, strict=True)
    ]


def worded(reason: Reason, policy: Policy) -> Reason:
    """A stored reason in the policy's wording, or else in the active language."""
    return word_reason(reason.code, reason.values, policy.messages, gettext, ngettext)


def field_labels(item: Item) -> dict[str, str]:
    """What the author's form calls each field."""
    model = item.content_type.model_class() if item.content_type else None
    names = {field.name: str(field.verbose_name) for field in model._meta.fields} if model else {}
    return {name: capfirst(names.get(name, name.replace("_", " "))) for name in item.field_names}
