"""Erasing all that the gate holds of one author."""

from dataclasses import dataclass

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.db.models import Q

from contributions.models import Check, Item, PolicyVersion, Source
from contributions.models.moderation import HarnessRun, Review, ReviewerRun
from contributions.services import limits
from contributions.services.items import author_terms


@dataclass(frozen=True, slots=True)
class Erased:
    items: int
    checks: int


@transaction.atomic
def erase_author(author: AbstractBaseUser | str) -> Erased:
    """Delete a user's or an outside id's items, with their drafts, checks, reviews and index rows.

    What they did as a moderator stays, without their name. The host's own rows are not touched.
    """
    terms = author_terms(author)
    key, items = Item(**terms).author_key, Item.objects.filter(**terms)
    # An item may have passed to another author since, with this one's attempts still on it.
    checks = Check.objects.filter(Q(item__in=items) | Q(author_key=key))
    erased = Erased(items.count(), checks.count())
    items.delete()
    Source.objects.filter(checked__in=checks).delete()
    checks.delete()
    limits.forget(key)
    if not isinstance(author, str):
        Review.objects.filter(decided_by=author.pk).update(decided_by=None)
        HarnessRun.objects.filter(started_by=author.pk).update(started_by=None)
        ReviewerRun.objects.filter(started_by=author.pk).update(started_by=None)
        PolicyVersion._base_manager.filter(created_by=author.pk).update(created_by=None)
    return erased
