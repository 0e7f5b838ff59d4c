"""The index of reused text."""

from django.db import models

from contributions.models.checks import Check
from contributions.models.drafts import Draft
from contributions.models.items import Item


class Source(models.Model):
    """A draft, or a text that passed or was published. A lower id is an earlier source."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="sources")
    draft = models.ForeignKey(Draft, models.CASCADE, null=True, related_name="+")
    # The check goes with its item, but not alone: its words would then earn credit again.
    checked = models.ForeignKey(Check, models.RESTRICT, null=True, related_name="sources")
    # Later sources with some of this one's fingerprints, which pass to them if it is deleted.
    heirs = models.ManyToManyField("self", symmetrical=False, related_name="forerunners")

    def __str__(self) -> str:
        return f"source {self.pk}"


class Fingerprint(models.Model):
    """A run of words and the first source to have it: one row, however common the run becomes."""

    value = models.BigIntegerField(primary_key=True)
    source = models.ForeignKey(Source, models.CASCADE, related_name="fingerprints")

    def __str__(self) -> str:
        return str(self.value)
