"""A check as one line of a list."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.text import Truncator

from contributions.excerpts import excerpts
from contributions.message import field_labels
from contributions.models import Check, Item
from contributions.models.moderation import Review
from contributions.services.reviews import review_of
from contributions.services.validation import in_order
from gate.text.markup import BLANK, visible
from gate.verdict import Origin

TITLE_LENGTH = 60
OWN_WORDS_LENGTH = 200


@dataclass(frozen=True, slots=True)
class Row:
    check: Check

    @property
    def title(self) -> str:
        """The start of the text, as a reader sees it."""
        texts = in_order(self.check.item, self.check.text).values()
        shown = (visible(text).replace(BLANK, "").strip() for text in texts)
        first_line = next(filter(None, shown), "(empty)").splitlines()[0]
        return Truncator(first_line).chars(TITLE_LENGTH)

    @property
    def author(self) -> str:
        return author_of(self.check.item)

    @property
    def own_words(self) -> str:
        """The start of what the author added."""
        if not (verdict := self.check.verdict):
            return ""
        item = self.check.item
        fields = excerpts(in_order(item, self.check.text), verdict, field_labels(item))
        own = [p.text for field in fields for p in field.pieces if p.origin is Origin.AUTHOR]
        return Truncator(" … ".join(own)).chars(OWN_WORDS_LENGTH)

    @property
    def review(self) -> Review | None:
        return review_of(self.check)


def author_of(item: Item) -> str:
    return item.author.get_username() if item.author else item.outside_author


def with_details(checks: QuerySet[Check]) -> QuerySet[Check]:
    """All that a row shows, in the same query."""
    return checks.select_related(
        "item__author", "item__content_type", "policy_version", "review__decided_by"
    )


def rows(checks: Iterable[Check]) -> list[Row]:
    return [Row(check) for check in checks]
