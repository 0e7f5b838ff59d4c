import uuid

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from contributions.models.items import ID_LENGTH, KIND_LENGTH, Item
from contributions.models.policies import PolicyVersion
from gate.verdict import Outcome, Verdict

OUTCOMES = {
    Outcome.PASS.value: _("Pass"),
    Outcome.BLOCK.value: _("Block"),
    Outcome.REVIEW.value: _("Review"),
}


class Status(models.TextChoices):
    PENDING = "pending", _("Pending")
    DECIDED = "decided", _("Decided")
    FAILED = "failed", _("Failed")


class ReviewerState(models.TextChoices):
    WAITING = "waiting", _("It has not answered yet.")
    NO = "no", _("It answered no.")
    YES = "yes", _("It answered yes.")
    ABSTAIN = "abstain", _("It abstained, because its answers disagreed or were unclear.")
    FAILED = "failed", _("The model failed.")
    VOID = "void", _("It was not asked, because its measurement is void.")
    LOST = "lost", _("It did not answer in time.")


class Check(models.Model):
    """One publish attempt and its verdict. The row is also the queue's record of the work."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    item = models.ForeignKey(Item, models.CASCADE, related_name="checks", db_index=False)
    # Copied from the item, so that history can be counted without a join.
    kind = models.CharField(max_length=KIND_LENGTH)
    author_key = models.CharField(max_length=len("outside:") + ID_LENGTH)

    # What was checked.
    text = models.JSONField()
    text_digest = models.CharField(max_length=64)
    draft_count = models.PositiveIntegerField()
    sample_count = models.PositiveIntegerField()
    policy_version = models.ForeignKey(PolicyVersion, models.PROTECT, related_name="checks")
    confirmed = models.JSONField(default=list, blank=True)
    fingerprint = models.CharField(max_length=64, help_text=_("A digest of all that was checked."))

    # The work.
    status = models.CharField(max_length=16, choices=Status, default=Status.PENDING)
    attempts = models.PositiveIntegerField(default=0)
    lease_until = models.DateTimeField(default=timezone.now)

    # The result.
    reused = models.JSONField(
        default=list, blank=True, help_text=_("Stretches of the text that other items had first.")
    )
    verdict_data = models.JSONField(null=True, blank=True)
    scored_outcome = models.CharField(
        max_length=16, choices=OUTCOMES, blank=True, help_text=_("What the scorer said.")
    )
    outcome = models.CharField(
        max_length=16,
        choices=OUTCOMES,
        blank=True,
        help_text=_("What holds, after the mode and any moderator's decision."),
    )
    reviewer = models.CharField(
        max_length=16,
        choices=ReviewerState,
        blank=True,
        help_text=_("What came of the model reviewer. Empty if it had no part."),
    )
    contribution = models.FloatField(null=True, blank=True)
    credited_words = models.PositiveIntegerField(null=True, blank=True)
    total_words = models.PositiveIntegerField(null=True, blank=True)

    created_at = models.DateTimeField(default=timezone.now)
    decided_at = models.DateTimeField(null=True, blank=True)
    published_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["fingerprint"],
                condition=~Q(status=Status.FAILED),
                name="publish_gate_checked_once",
            )
        ]
        indexes = [
            models.Index(fields=["item", "text_digest"], name="publish_gate_check_text"),
            models.Index(fields=["kind", "created_at"], name="publish_gate_check_history"),
            models.Index(fields=["outcome", "created_at"], name="publish_gate_check_outcome"),
            models.Index(fields=["author_key"], name="publish_gate_check_author"),
            models.Index(
                fields=["created_at"],
                condition=Q(status=Status.PENDING),
                name="publish_gate_check_pending",
            ),
            # With `lease_until` in no index, PostgreSQL claims a check without writing to any.
            models.Index(
                fields=["created_at"],
                condition=Q(reviewer=ReviewerState.WAITING),
                name="publish_gate_check_reviewer",
            ),
            models.Index(
                fields=["kind", "total_words", "credited_words", "contribution"],
                name="publish_gate_check_figures",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind}: {self.outcome or self.status}"

    @property
    def passed(self) -> bool:
        return self.outcome == Outcome.PASS

    @property
    def verdict(self) -> Verdict | None:
        """None until it is scored, and when the policy was off."""
        return Verdict.from_dict(self.verdict_data) if self.verdict_data else None
