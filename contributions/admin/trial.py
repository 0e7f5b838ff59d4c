"""Trying a draft and a text under a policy that is not saved yet."""

from collections.abc import Mapping

import gate
from contributions.message import render_message
from gate.errors import InputError

EXAMPLE_DRAFT = (
    "Tobin is a night ferryman who takes payment in stories. He is calm, courteous and hard to "
    "surprise, and he speaks only in questions once the far bank is in sight."
)
EXAMPLE_TEXT = f"{EXAMPLE_DRAFT} Secretly, he has never learned to swim."


def trial(data: Mapping[str, str], policy: gate.Policy) -> dict[str, object]:
    """The two texts, their verdict, and the message that the author would see."""
    draft, text = data.get("trial_draft", EXAMPLE_DRAFT), data.get("trial_text", EXAMPLE_TEXT)
    given: dict[str, object] = {"draft": draft, "text": text}
    fields = {"text": text}
    try:
        verdict = gate.check(fields, [{"text": draft}] if draft.strip() else [], policy=policy)
    except InputError as error:
        return given | {"error": str(error)}
    message = render_message(verdict.outcome, fields, verdict, policy, {"text": "Text"})
    return given | {"verdict": verdict, "message": message}
