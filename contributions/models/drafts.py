from django.db import models

from contributions.models.append_only import AppendOnly
from contributions.models.items import Item


class Draft(AppendOnly):
    """Anything the model wrote for an item, by field. Numbered from 1 within the item."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="drafts", db_index=False)
    number = models.PositiveIntegerField()
    text = models.JSONField()
    prompt = models.TextField(blank=True)
    digest = models.CharField(
        max_length=64, blank=True, help_text="Tells a retry from a new draft."
    )

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["item", "number"], name="publish_gate_draft_number")
        ]

    def __str__(self) -> str:
        return f"v{self.number}"


class Sample(AppendOnly):
    """Another run of a draft's prompt. Numbered from 1 within the item."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="samples", db_index=False)
    draft = models.ForeignKey(Draft, models.CASCADE, related_name="samples")
    number = models.PositiveIntegerField()
    text = models.JSONField()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["item", "number"], name="publish_gate_sample_number")
        ]

    def __str__(self) -> str:
        return f"sample {self.number}"
