"""How two versions of a policy differ, in a moderator's words."""

from django.forms.utils import pretty_name

from contributions.admin.forms import MESSAGE_LABELS, PolicyForm, percent
from contributions.models import PolicyVersion


def differences(old: PolicyVersion, new: PolicyVersion) -> list[tuple[str, str, str]]:
    """Each setting that differs: its label, and both values in words."""
    before, after = _in_words(old), _in_words(new)
    return [(label, was, after[label]) for label, was in before.items() if was != after[label]]


def _in_words(version: PolicyVersion) -> dict[str, str]:
    settings = version.policy.to_dict()
    wordings = settings.pop("messages")
    settings["min_share"] = f"{percent(settings['min_share'])}%"
    labels = {name: field.label for name, field in PolicyForm.base_fields.items()}
    return {
        "Mode": version.mode,
        "Model reviewer": f"“{version.reviewer_prompt}”" if version.reviewer_prompt else "off",
        **{str(labels.get(k) or pretty_name(k)): _shown(v) for k, v in settings.items()},
        **{label: wordings.get(code, "the default") for code, label in MESSAGE_LABELS.items()},
    }


def _shown(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case None | ():
            return "none"
        case tuple():
            return ", ".join(f"“{text}”" for text in value)
    return str(value)
