"""What moderators decide, and the figures that they decide on."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from contributions.models.checks import Check
from contributions.models.items import KIND_LENGTH, Item

# A run reports every second or so. One that has been silent this long lost its process.
SILENCE = timedelta(minutes=2)
# A blocked author who has not published in this time is counted as having given up.
PATIENCE = timedelta(days=7)


class ReviewReason(models.TextChoices):
    ABSTENTION = "abstention", _("Too close to call")
    REVIEWER = "reviewer", _("Flagged by the model reviewer")
    APPEAL = "appeal", _("Appeal")


class Decision(models.TextChoices):
    OPEN = "open", _("Waiting")
    APPROVED = "approved", _("Approved")
    DECLINED = "declined", _("Declined")


class Review(models.Model):
    """Why a check went to a moderator, and what they decided.

    The queue is the checks whose outcome is `review`. An abstention gets its row when decided.
    """

    attempt = models.OneToOneField(Check, models.CASCADE, related_name="review")
    item = models.ForeignKey(Item, models.CASCADE, related_name="reviews")
    reason = models.CharField(max_length=16, choices=ReviewReason, default=ReviewReason.ABSTENTION)
    statement = models.TextField(blank=True, help_text=_("What the author or the reviewer said."))
    created_at = models.DateTimeField(default=timezone.now)

    decision = models.CharField(max_length=16, choices=Decision, default=Decision.OPEN)
    note = models.TextField(blank=True, help_text=_("From the moderator to the author."))
    decided_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    decided_at = models.DateTimeField(null=True, blank=True, db_index=True)

    class Meta:
        verbose_name_plural = _("review queue")
        default_permissions = ()
        permissions = [("decide_review", "Can approve and decline texts")]
        constraints = [
            models.UniqueConstraint(
                fields=["item"],
                condition=Q(reason=ReviewReason.APPEAL, decision=Decision.OPEN),
                name="publish_gate_one_open_appeal",
            )
        ]

    def __str__(self) -> str:
        return f"{self.reason}: {self.decision}"


class Run(models.Model):
    """Background work that a moderator started for a kind. The row is the record of the work."""

    kind = models.CharField(max_length=KIND_LENGTH)
    started_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    percent = models.PositiveSmallIntegerField(default=0)
    heard_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)
    warnings = models.JSONField(default=list)

    class Meta:
        abstract = True
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["kind"], condition=Q(finished_at=None), name="publish_gate_one_%(class)s"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind}: {self.percent}%"

    @property
    def running(self) -> bool:
        return self.finished_at is None and timezone.now() - self.heard_at < SILENCE


class HarnessRun(Run):
    """One calibration on a kind's own drafts."""

    draft_count = models.PositiveIntegerField(default=0)
    decision_count = models.PositiveIntegerField(default=0)
    cases = models.JSONField(
        default=list, help_text=_("Each one's family, honesty and word counts.")
    )
    proposal = models.JSONField(null=True, blank=True)


class ReviewerRun(Run):
    """One measurement of a model reviewer's prompt on a kind's own items."""

    prompt = models.TextField()
    mentioning = models.TextField(blank=True, help_text=_("Items with this phrase are included."))
    report = models.JSONField(null=True, blank=True)


class DayTotals(models.Model):
    """One day's checks of a kind, counted, so that the overview need not read them all."""

    kind = models.CharField(max_length=KIND_LENGTH)
    day = models.DateField()
    counted_at = models.DateTimeField()
    attempts = models.PositiveIntegerField()
    blocked = models.PositiveIntegerField()
    shadowed = models.PositiveIntegerField(help_text=_("Blocked only in shadow mode."))
    authors_blocked = models.PositiveIntegerField(help_text=_("Once an item, not once a try."))
    edited = models.PositiveIntegerField(help_text=_("Of those, who published another text."))
    unchanged = models.PositiveIntegerField(help_text=_("Who published the same text."))
    gave_up = models.PositiveIntegerField()

    class Meta:
        verbose_name_plural = _("overview")
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["kind", "day"], name="publish_gate_one_day")]

    def __str__(self) -> str:
        return f"{self.kind} on {self.day}"
