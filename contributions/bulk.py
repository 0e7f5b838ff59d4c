"""The writes that go round `save()`: `update()`, `bulk_update()` and `bulk_create()`."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from django.db import models, transaction

from contributions import services
from contributions.errors import NotClearedError

if TYPE_CHECKING:
    from contributions.gated import GatedModel

Row = TypeVar("Row", bound="GatedModel")


class GatedQuerySet(models.QuerySet[Row]):
    """A bulk write scores nothing, so it may publish only a text that has already passed."""

    def update(self, **values: Any) -> int:
        hides = values.get(self.model.gate_public or "") is False
        if hides or not self._may_publish(values):
            return super().update(**values)
        # Only the database knows what an expression comes to, so write, look, and maybe roll back.
        with self._atomic():
            stored = self.model._base_manager.using(self.db)
            matched = stored.filter(pk__in=self.values("pk")).iterator()
            before = {row.pk: row.gate_public_text for row in matched}
            count = super().update(**values)
            for key, row in stored.in_bulk(before).items():
                if row.gate_public_text not in (None, before[key]):
                    self._publish(row)
        return count

    def bulk_update(self, *args: Any, **options: Any) -> int:
        # It calls `update()` with no savepoint, so a refusal would break the caller's transaction.
        with self._atomic():
            return super().bulk_update(*args, **options)

    def bulk_create(
        self,
        objs: Iterable[Row],
        batch_size: int | None = None,
        ignore_conflicts: bool = False,
        update_conflicts: bool = False,
        update_fields: Collection[str] | None = None,
        unique_fields: Collection[str] | None = None,
    ) -> list[Row]:
        rows = list(objs)
        if any(row.gate_is_public for row in rows):
            raise self._refusal("not_checked", "would store a public row unchecked")
        if update_conflicts and update_fields and self._may_publish(update_fields):
            raise self._refusal("not_checked", "could change a public row unchecked")
        return super().bulk_create(
            rows, batch_size, ignore_conflicts, update_conflicts, update_fields, unique_fields
        )

    def _may_publish(self, names: Iterable[str]) -> bool:
        public, columns = self.model.gate_public, {field.name for field in self.model._meta.fields}
        is_property = public is not None and public not in columns
        return is_property or not {*self.model.gate_fields, public}.isdisjoint(names)

    def _publish(self, row: Row) -> None:
        try:
            with services.publishing(row.gate_item, row.gate_text):
                return
        except NotClearedError as error:
            problem = f"would publish the row {row.pk}, whose text has not passed"
            raise self._refusal(error.code, problem) from error

    def _refusal(self, code: str, problem: str) -> NotClearedError:
        name = self.model.__name__
        return NotClearedError(
            code,
            f"Nothing was written: this bulk write to {name} {problem}. Call save() on each row, "
            f"which checks it. For text that needs no check, use {name}._base_manager.",
        )

    def _atomic(self) -> transaction.Atomic:
        self._for_write = True
        return transaction.atomic(self.db)
