"""The list of checks, and the page that explains one."""

from collections.abc import Iterator
from uuid import UUID

from django import forms
from django.contrib import admin
from django.contrib.auth import get_user_model
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern

from contributions.admin import spreadsheet
from contributions.admin.rows import Row, author_of, rows, with_details
from contributions.admin.section import Section, chosen_kind
from contributions.excerpts import excerpts, legend
from contributions.message import field_labels, worded
from contributions.models import Check, Item
from contributions.models.checks import OUTCOMES
from contributions.services.policies import current_policy
from contributions.services.reviews import NOTE_LENGTH
from contributions.services.validation import in_order
from gate.verdict import Origin

PAGE = 50

ORIGINS = {
    Origin.AUTHOR: "The author’s",
    Origin.DRAFT: "The model’s",
    Origin.PROMPT: "From the prompt",
    Origin.REUSED: "From another item",
    Origin.PADDING: "Padding",
}
COLUMNS = ("id", "created_at", "scored_outcome", "outcome", "credited_words", "total_words")


class FilterForm(forms.Form):
    author = forms.CharField(required=False, label="Author’s exact name")
    outcome = forms.ChoiceField(required=False, choices={"": "Any", **OUTCOMES})
    before = forms.DateTimeField(required=False)

    def checks(self, kind: str) -> QuerySet[Check]:
        """Newest first. Paged by time, since counting pages would read every row."""
        checks = Check.objects.filter(kind=kind).order_by("-created_at")
        if not self.is_valid():
            return checks.none()
        if name := self.cleaned_data["author"]:
            users = get_user_model()._default_manager
            found = users.filter(**{users.model.USERNAME_FIELD: name}).first()
            theirs = Q(outside_author=name) | (Q(author=found) if found else Q())
            checks = checks.filter(item__in=Item.objects.filter(theirs))
        if outcome := self.cleaned_data["outcome"]:
            checks = checks.filter(outcome=outcome)
        if before := self.cleaned_data["before"]:
            checks = checks.filter(created_at__lt=before)
        return checks


@admin.register(Check)
class CheckAdmin(Section):
    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.checks, "changelist"),
            self.route("csv", self.csv, "csv"),
            self.route("<uuid:check_id>/", self.explain, "change"),
        ]

    def checks(self, request: HttpRequest) -> HttpResponse:
        kind, form = chosen_kind(request), FilterForm(request.GET)
        found = rows(with_details(form.checks(kind))[: PAGE + 1])
        older = found[PAGE - 1].check.created_at.isoformat() if len(found) > PAGE else None
        return self.page(
            request, "checks", "Checks", kind=kind, form=form, rows=found[:PAGE], older=older
        )

    def csv(self, request: HttpRequest) -> StreamingHttpResponse:
        checks = FilterForm(request.GET).checks(chosen_kind(request))

        def lines() -> Iterator[list[object]]:
            for check in with_details(checks).defer("verdict_data").iterator():
                yield [
                    *(getattr(check, column) for column in COLUMNS),
                    check.policy_version.number,
                    check.published_at,
                    check.item.target_id,
                    author_of(check.item),
                    "\n\n".join(in_order(check.item, check.text).values()),
                ]

        header = [*COLUMNS, "policy_version", "published_at", "item", "author", "text"]
        return spreadsheet.download("checks.csv", header, lines())

    def explain(self, request: HttpRequest, check_id: UUID) -> HttpResponse:
        check = get_object_or_404(with_details(Check.objects.all()), pk=check_id)
        item, row = check.item, Row(check)
        labels, in_force = field_labels(item), current_policy(check.kind)

        def labelled(text: dict[str, str]) -> list[tuple[str, str]]:
            return [(labels[name], value) for name, value in in_order(item, text).items()]

        return self.page(
            request,
            "check",
            row.title,
            kind=check.kind,
            row=row,
            check=check,
            fields=labelled(check.text),
            drafts=[(d, labelled(d.text)) for d in item.drafts.all()[: check.draft_count]][::-1],
            attempts=item.checks.order_by("-created_at").defer("text", "verdict_data")[:PAGE],
            is_stale=(check.policy_version, check.draft_count) != (in_force, item.draft_count),
            note_length=NOTE_LENGTH,
            **_evidence(check, labels),
        )


def _evidence(check: Check, labels: dict[str, str]) -> dict[str, object]:
    if not (verdict := check.verdict):
        return {}
    policy = check.policy_version.policy
    return {
        "verdict": verdict,
        "contribution": 100 * verdict.contribution,
        "lcs": 100 * verdict.lcs,
        "reasons": [worded(reason, policy) for reason in verdict.reasons],
        "confirmed": [worded(q.reason, policy) for q in verdict.questions if q.confirmed],
        "legend": legend(verdict, ORIGINS),
        "excerpts": excerpts(in_order(check.item, check.text), verdict, labels, ORIGINS),
        "paragraphs": [(p, check.text[p.field][p.start : p.end]) for p in verdict.paragraphs],
    }
