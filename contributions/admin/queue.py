"""The review queue. A text is decided on its check's page, beside the evidence."""

from uuid import UUID

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern

from contributions.admin.rows import Row, rows, with_details
from contributions.admin.section import POST, REVIEW, Section, moderator
from contributions.errors import ConflictError
from contributions.models import Check
from contributions.models.moderation import Decision, Review
from contributions.services import reviews
from gate.errors import InputError

WAITING_SHOWN = 50
DECIDED_SHOWN = 10


@admin.register(Review)
class QueueAdmin(Section):
    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.queue, "changelist"),
            self.route("<uuid:check_id>/decide", self.decide, "decide", POST, REVIEW),
        ]

    def queue(self, request: HttpRequest) -> HttpResponse:
        decided = Check.objects.filter(review__decided_at__isnull=False)
        return self.page(
            request,
            "queue",
            "Review queue",
            waiting=rows(with_details(reviews.waiting())[:WAITING_SHOWN]),
            decided=rows(with_details(decided).order_by("-review__decided_at")[:DECIDED_SHOWN]),
        )

    def decide(self, request: HttpRequest, check_id: UUID) -> HttpResponse:
        check = get_object_or_404(Check, pk=check_id)
        decision = request.POST.get("decision")
        try:
            if decision not in (Decision.APPROVED, Decision.DECLINED):
                raise InputError("Choose Approve or Decline.")
            reviews.decide(
                check,
                approve=decision == Decision.APPROVED,
                by=moderator(request),
                note=request.POST.get("note", "").strip(),
            )
        except (ConflictError, InputError) as error:
            messages.error(request, str(error))
            return redirect(self.url("check_change", check.pk))
        messages.success(request, f"You {decision} “{Row(check).title}”.")
        if following := reviews.waiting().filter(created_at__gte=check.created_at).first():
            return redirect(self.url("check_change", following.pk))
        return redirect(self.url("review_changelist"))
