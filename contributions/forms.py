"""A ModelForm for a `GatedModel`, in a view or in the admin."""

from typing import Any

from django import forms
from django.utils.html import format_html

from contributions.gated import GatedModel
from contributions.guard import CONFIRMED_FIELD
from contributions.message import worded


class GatedModelForm(forms.ModelForm):  # type: ignore[type-arg]
    """Any ModelForm is guarded. This one also lets the author answer the gate's questions."""

    instance: GatedModel

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            if name in self.instance.gate_fields and isinstance(field, forms.CharField):
                # The modal checks the text as it is typed, and its pass is for that exact text.
                field.strip = False

    def full_clean(self) -> None:
        widget = forms.MultipleHiddenInput()
        confirmed = widget.value_from_datadict(self.data, self.files, CONFIRMED_FIELD)
        self.instance.gate_confirmed, self.instance.gate_check = confirmed or (), None
        super().full_clean()
        self._ask_questions()

    def _ask_questions(self) -> None:
        """As errors, which every template and the admin show without being told of a field."""
        check = self.instance.gate_check
        if not check or check.passed or not (verdict := check.verdict):
            return
        for question in verdict.questions:
            box = format_html(
                '<label><input type="checkbox" name="{}" value="{}"{}> {}</label>',
                CONFIRMED_FIELD,
                question.id,
                " checked" if question.confirmed else "",
                worded(question.reason, check.policy_version.policy).message,
            )
            self.add_error(None, box)
