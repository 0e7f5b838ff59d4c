from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from contributions.models.append_only import AppendOnly
from contributions.models.items import KIND_LENGTH
from gate.policy import Policy


class Mode(models.TextChoices):
    ENFORCE = "enforce", _("Enforce")
    SHADOW = "shadow", _("Shadow: record what would have happened, block nobody")
    OFF = "off", _("Off")


class PolicyVersion(AppendOnly):
    """A kind's policy at one time. The highest number is in force."""

    kind = models.CharField(max_length=KIND_LENGTH)
    number = models.PositiveIntegerField()
    data = models.JSONField()
    mode = models.CharField(max_length=16, choices=Mode, default=Mode.ENFORCE)
    reviewer_prompt = models.TextField(blank=True, help_text=_("Empty for no model reviewer."))
    created_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    note = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = _("tuning")
        default_permissions = ()
        permissions = [("change_policy", "Can calibrate and change policies")]
        constraints = [
            models.UniqueConstraint(fields=["kind", "number"], name="publish_gate_policy_number")
        ]

    def __str__(self) -> str:
        return f"{self.kind} v{self.number}"

    @cached_property
    def policy(self) -> Policy:
        return Policy.from_dict(self.data)
