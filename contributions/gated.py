"""Marking a host's model as gated, so that no write makes an unchecked text public."""

from collections.abc import Collection, Iterator, Sequence
from copy import copy
from typing import Any, ClassVar

from django.core import checks
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models.expressions import DatabaseDefault
from django.db.models.signals import class_prepared
from django.dispatch import receiver
from django.utils.translation import gettext

from contributions import services
from contributions.bulk import GatedQuerySet
from contributions.errors import NotClearedError
from contributions.message import worded
from contributions.models import Check, Item, Mode, ReviewerState
from contributions.services import reviewer
from contributions.services.items import follow_row
from gate.errors import InputError
from gate.verdict import Outcome


class GatedModel(models.Model):
    """A save that makes a row public, or changes a public row's gated text, is a publish.

    `clean()` reports a text that does not pass, so every ModelForm and the admin do, and `save()`
    refuses it. `GatedQuerySet` guards the writes that call neither.
    """

    gate_fields: ClassVar[Sequence[str]] = ()
    gate_kind: ClassVar[str] = ""
    """By default the model's label, such as "blog.post"."""
    gate_author: ClassVar[str] = "author"
    """The attribute that holds a user, or an outside id."""
    gate_public: ClassVar[str | None] = None
    """The field or property that is true of a public row. With None, every row is public."""

    gate_confirmed: Collection[str] = ()
    """Ids of the questions that the author has confirmed."""
    gate_check: Check | None = None
    """The check that `clean()` or `save()` last made."""

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        if (names := options.get("update_fields")) is not None:
            # It may be an iterator, which Django reads again.
            options["update_fields"] = names = list(names)
        after = self._publishing(names)
        if after is None:
            super().save(**options)
            return
        # Outside the transaction, so that a refused attempt stays on record.
        self._require_pass(after)
        with transaction.atomic():
            if after._is_new:
                # Only a stored row has an item, so its text was measured but has no check yet.
                super().save(**options)
                self._require_pass(self)
                with services.publishing(self.gate_item, self.gate_text):
                    return
            with services.publishing(after.gate_item, after.gate_text):
                super().save(**options)

    @property
    def gate_item(self) -> Item:
        """This row's item, registered on first use."""
        author = getattr(self, self.gate_author)
        return follow_row(self, kind=self._gate_kind(), author=author, fields=self.gate_fields)

    @property
    def gate_text(self) -> dict[str, str]:
        return {name: self._gate_value(name) or "" for name in self.gate_fields}

    @property
    def gate_is_public(self) -> bool:
        return self.gate_public is None or bool(self._gate_value(self.gate_public))

    @property
    def gate_public_text(self) -> dict[str, str] | None:
        """What the public sees of the gated fields. A write that changes it is a publish."""
        return self.gate_text if self.gate_is_public else None

    def clean(self) -> None:
        super().clean()
        try:
            if after := self._publishing():
                self._require_pass(after)
        except (InputError, NotClearedError) as error:
            raise ValidationError(str(error), code="publish_gate") from None

    @classmethod
    def check(cls, **options: Any) -> list[checks.CheckMessage]:
        errors = [checks.Error(p, obj=cls, id="publish_gate.E007") for p in cls._gate_problems()]
        warnings = [
            checks.Warning(
                f"Bulk writes through the manager {manager.name!r} can publish unchecked text.",
                hint="Make it with from_queryset() or as_manager(), from a subclass of "
                "contributions.bulk.GatedQuerySet.",
                obj=cls,
                id="publish_gate.W005",
            )
            for manager in cls._meta.managers
            if not issubclass(manager._queryset_class, GatedQuerySet)
        ]
        return [*super().check(**options), *errors, *warnings]

    @classmethod
    def _gate_problems(cls) -> Iterator[str]:
        textual = models.CharField | models.TextField
        texts = [field.name for field in cls._meta.fields if isinstance(field, textual)]
        if not cls.gate_fields or not set(cls.gate_fields) <= set(texts):
            yield f"gate_fields must list some of the model's text fields: {', '.join(texts)}."
        for setting in ("gate_author", "gate_public"):
            name = getattr(cls, setting)
            if name is not None and (not hasattr(cls, name) or callable(getattr(cls, name))):
                yield f"{setting} is {name!r}, which is not a field or a property of the model."

    @classmethod
    def _gate_kind(cls) -> str:
        # A proxy shares its rows, and so its items, with the model that it stands for.
        return cls.gate_kind or (cls._meta.concrete_model or cls)._meta.label_lower

    def _gate_value(self, name: str) -> Any:
        """An attribute, or on a row that is not stored yet, the constant of its `db_default`."""
        value = getattr(self, name)
        if isinstance(value, DatabaseDefault):
            return getattr(value.get_source_expressions()[0], "value", value)
        return value

    @property
    def _is_new(self) -> bool:
        return self._state.adding or self.pk is None

    def _publishing(self, update_fields: Collection[str] | None = None) -> "GatedModel | None":
        """The row as a save would leave it, if that save is a publish."""
        stored = type(self)._base_manager.filter(pk=self.pk).first()
        after = self
        if stored and update_fields is not None:
            after = copy(stored)
            for name in update_fields:
                setattr(after, name, getattr(self, name))
        before = stored.gate_public_text if stored else None
        return None if after.gate_public_text in (None, before) else after

    def _require_pass(self, row: "GatedModel") -> None:
        if row._is_new:
            # An item for a row that may never be stored would keep the author's words from them.
            check = services.measure(row._unstored_item(), row.gate_text)
        else:
            check = services.check_publish(
                row.gate_item, row.gate_text, confirmed=self.gate_confirmed
            )
        if reviewer.is_due(check) and check.policy_version.mode == Mode.ENFORCE:
            self._hear_reviewer(check, row._is_new)
        self.gate_check = check
        if not check.passed:
            raise NotClearedError("not_passed", _explanation(check))

    def _hear_reviewer(self, check: Check, is_new: bool) -> None:
        """A new row has no stored check to wait on, so the reviewer is asked here, and once."""
        last = self.gate_check
        is_cleared = (
            last is not None
            and last.reviewer == ReviewerState.NO
            and (last.text, last.policy_version) == (check.text, check.policy_version)
        )
        if is_new:
            check.reviewer = ReviewerState.NO if is_cleared else reviewer.consult(check)[0]
            if check.reviewer != ReviewerState.NO:
                raise NotClearedError(
                    "not_passed",
                    gettext("This text needs a second read. Save it privately, then publish it."),
                )
        elif is_cleared and check.reviewer == ReviewerState.WAITING:
            reviewer.conclude(check, ReviewerState.NO)
            services.refresh_check(check)

    def _unstored_item(self) -> Item:
        author = getattr(self, self.gate_author, None)
        whose = {"outside_author" if isinstance(author, str) else "author": author}
        return Item(kind=self._gate_kind(), field_names=list(self.gate_fields), **whose)


@receiver(class_prepared)
def _guard_bulk_writes(sender: type[models.Model], **kwargs: Any) -> None:
    """Replace the manager that Django supplies. One on `GatedModel` would hide a host's own."""
    if issubclass(sender, GatedModel) and all(each.auto_created for each in sender._meta.managers):
        sender._meta.local_managers.clear()
        sender.add_to_class("objects", GatedQuerySet.as_manager())


def _explanation(check: Check) -> str:
    if check.scored_outcome == Outcome.PASS and check.outcome == Outcome.REVIEW:
        return gettext("A moderator will take a look. Publish it again later to see their answer.")
    if check.scored_outcome == Outcome.PASS and check.outcome == Outcome.BLOCK:
        declined = gettext("A moderator would like you to change it a little first.")
        return f"{declined} {check.review.note}".strip()
    if check.outcome and (verdict := check.verdict):
        policy = check.policy_version.policy
        return " ".join(worded(reason, policy).message for reason in verdict.reasons)
    return gettext("Nothing was published, and your text is safe. Please try again in a moment.")
