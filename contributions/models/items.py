import uuid

from django.conf import settings
from django.contrib.contenttypes.fields import GenericForeignKey
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.db.models import Q

KIND_LENGTH = 64
ID_LENGTH = 255


class Item(models.Model):
    """One publishable thing of the host's: a row of any model, or something with an outside id."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    kind = models.CharField(max_length=KIND_LENGTH)
    content_type = models.ForeignKey(
        ContentType, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    target_id = models.CharField(max_length=ID_LENGTH)
    target = GenericForeignKey("content_type", "target_id")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="publish_gate_items",
    )
    outside_author = models.CharField(max_length=ID_LENGTH, blank=True, db_index=True)
    field_names = models.JSONField()
    # Drafts and samples are only ever appended, so a count says exactly which ones there were.
    draft_count = models.PositiveIntegerField(default=0)
    sample_count = models.PositiveIntegerField(default=0)
    sampling_failure = models.TextField(blank=True, help_text="Why the last samples did not come.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["content_type", "target_id"], name="publish_gate_one_item_per_row"
            ),
            models.UniqueConstraint(
                fields=["kind", "target_id"],
                condition=Q(content_type=None),
                name="publish_gate_one_item_per_outside_id",
            ),
            models.CheckConstraint(
                condition=Q(author=None) ^ Q(outside_author=""), name="publish_gate_one_author"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.target_id}"

    @property
    def author_key(self) -> str:
        """One string for either sort of author."""
        return f"outside:{self.outside_author}" if self.outside_author else f"user:{self.author_id}"
