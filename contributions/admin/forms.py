"""The policy as a form. A new setting needs a field here and a place in one of `GROUPS`."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from django import forms

from contributions.models import Mode, PolicyVersion
from contributions.services import fitness
from gate.errors import InputError
from gate.policy import LONG_TEXT_WORDS, RANGES, Policy
from gate.reasons import WORDINGS

# A question with a few paragraphs of guidance.
MAX_PROMPT_LENGTH = 4000

MODES = {
    Mode.ENFORCE: "Enforce: stop texts that fall short",
    Mode.SHADOW: "Shadow: only record what would have happened",
    Mode.OFF: "Off: measure nothing",
}
MESSAGE_LABELS = {code: f"Wording: {code.replace('_', ' ')}" for code in WORDINGS}
GROUPS = {
    "Facts and phrases to confirm": ["watch_phrases", "confirm_claims"],
    "Wording of the message": [f"message_{code}" for code in WORDINGS],
    "Advanced": [
        "enough_words",
        "strict",
        "legal_fields",
        "confidence_forms",
        "confidence_threshold",
    ],
}
# The fields that are not settings of `Policy`.
_OF_THE_VERSION = ("mode", "note", "based_on", "reviewer_prompt", "reviewer_on", "mentioning")


class PercentField(forms.DecimalField):
    """A share, typed as a percentage."""

    def __init__(self, **options: Any) -> None:
        why = "A share of the text is from 0%% to 100%%."
        errors = {"min_value": why, "max_value": why}
        super().__init__(min_value=0, max_value=100, error_messages=errors, **options)

    def prepare_value(self, value: Any) -> Any:
        return value if isinstance(value, str | None) else percent(value)

    def clean(self, value: Any) -> float:
        return float(super().clean(value) / 100)


class LinesField(forms.CharField):
    """A list of texts, one a line."""

    widget = forms.Textarea(attrs={"rows": 3})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, super().clean(value).splitlines())))


def percent(share: float) -> str:
    return f"{(Decimal(str(share)) * 100).normalize():f}"


def _ranged(setting: str, **options: Any) -> forms.Field:
    low, high = RANGES[setting]
    why = f"This must be from {low:,g} to {high:,g}."
    field: Any = forms.IntegerField if isinstance(low, int) else forms.FloatField
    errors = {"min_value": why, "max_value": why}
    ranged: forms.Field = field(min_value=low, max_value=high, error_messages=errors, **options)
    return ranged


class PolicyForm(forms.Form):
    """A new version. Settings that have no field are kept from `version`."""

    min_share = PercentField(label="Share of the text")
    min_words = _ranged("min_words", label="Minimum of words")
    watch_phrases = LinesField(
        required=False,
        help_text="One a line, such as “speaks only in”. While a phrase is still in the model’s "
        "words, the author must edit or confirm it.",
    )
    confirm_claims = forms.BooleanField(
        required=False,
        label="Ask about facts that the model is unsure of",
        help_text="When other runs gave another number or date, the author edits or confirms it.",
    )
    enough_words = _ranged(
        "enough_words",
        required=False,
        label="Words that are always enough",
        help_text="The share never asks for more than this. Left empty, it is what the share "
        f"asks of a text of {LONG_TEXT_WORDS:,} words.",
    )
    strict = forms.BooleanField(
        required=False,
        label="Strict, for documentation",
        help_text="Paragraphs that the model is unsure of must be in the author’s words.",
    )
    legal_fields = LinesField(
        required=False, help_text="One field’s name a line. These always count as needing a person."
    )
    confidence_forms = _ranged(
        "confidence_forms",
        label="Second looks at a close decision",
        help_text="The text is scored again in other orders. With 0, the gate never abstains.",
    )
    confidence_threshold = _ranged(
        "confidence_threshold",
        label="Disagreement allowed between them",
        help_text="Past this, the text goes to the review queue.",
    )
    reviewer_prompt = forms.CharField(
        required=False,
        max_length=MAX_PROMPT_LENGTH,
        label="A yes-or-no question about the text",
        help_text="Such as “Does this profile forbid the character from speaking?” A yes sends the "
        "text to the review queue.",
        widget=forms.Textarea(attrs={"rows": 3, "dir": "auto"}),
    )
    mentioning = forms.CharField(
        required=False,
        label="Measure on some items that mention",
        help_text="Optional. Both answers must occur, so name a phrase that may get a yes.",
    )
    reviewer_on = forms.BooleanField(required=False, label="Switch the reviewer on")
    mode = forms.ChoiceField(choices=MODES)
    note = forms.CharField(
        label="Why this change?",
        error_messages={"required": "Say why, for whoever reads this later."},
    )
    based_on = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, version: PolicyVersion, data: Any = None) -> None:
        self.version, self.policy = version, version.policy
        self.last_run = last = fitness.last_run(version.kind)
        self.prompt = version.reviewer_prompt or (last.prompt if last else "")
        self.prompt_to_save = version.reviewer_prompt
        wordings = {f"message_{code}": text for code, text in version.policy.messages.items()}
        initial = {
            "mode": version.mode,
            "based_on": version.number,
            "reviewer_prompt": self.prompt,
            "reviewer_on": bool(version.reviewer_prompt),
            "mentioning": last.mentioning if last else "",
            **wordings,
        }
        super().__init__(data, initial=version.policy.to_dict() | initial, label_suffix="")
        for code, wording in WORDINGS.items():
            self.fields[f"message_{code}"] = forms.CharField(
                required=False,
                label=MESSAGE_LABELS[code],
                widget=forms.Textarea(attrs={"rows": 2, "placeholder": wording[-1]}),
            )

    def groups(self) -> list[tuple[str, list[forms.BoundField], bool]]:
        """Each group's title, its fields, and whether one has an error."""
        return [
            (title, [self[name] for name in names], not self.errors.keys().isdisjoint(names))
            for title, names in GROUPS.items()
        ]

    def clean(self) -> None:
        """Sets `policy`, from the fields that are right."""
        settings = {k: v for k, v in self.cleaned_data.items() if k not in _OF_THE_VERSION}
        messages: dict[str, str] = {}
        for code in WORDINGS:
            if wording := settings.pop(f"message_{code}", ""):
                try:
                    messages |= Policy(messages={code: wording}).messages
                except InputError as error:
                    self.add_error(f"message_{code}", str(error).replace("messages", "This", 1))
        self.policy = replace(self.version.policy, **settings, messages=messages)
        self._clean_reviewer()

    def _clean_reviewer(self) -> None:
        """Sets `prompt`, as it was typed, and `prompt_to_save`, which is empty if it is off."""
        self.prompt = self.cleaned_data.get("reviewer_prompt", "").replace("\r\n", "\n")
        is_on = self.cleaned_data["reviewer_on"]
        self.prompt_to_save = self.prompt if is_on else ""
        if is_on and not (self.prompt and self.prompt == self.version.reviewer_prompt):
            try:
                fitness.require_fit(self.version.kind, self.prompt)
            except InputError as error:
                self.add_error("reviewer_on", str(error))
