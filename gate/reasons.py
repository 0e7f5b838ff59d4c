"""What the gate says to an author: one stable code and one wording for each reason."""

import gettext
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

Values: TypeAlias = Mapping[str, int | str]

_ENGLISH = gettext.NullTranslations()
PLACEHOLDER = re.compile(r"\{(\w+)\}")


def gettext_noop(message: str) -> tuple[str, ...]:
    """Mark a message for xgettext, which knows this name."""
    return (message,)


def ngettext(singular: str, plural: str) -> tuple[str, ...]:
    """Mark a message that depends on `{count}` for xgettext, which knows this name."""
    return (singular, plural)


WORDINGS: Mapping[str, tuple[str, ...]] = {
    "empty": gettext_noop("There is nothing to publish yet. Write a few sentences first."),
    "needs_words": ngettext(
        "Nearly there. Add about {count} more word of your own.",
        "Add about {count} more words of your own, as new sentences or rewritten ones.",
    ),
    "small_edits": gettext_noop(
        "Small changes here and there do not add up. Try saying a whole sentence your own way."
    ),
    "padding": gettext_noop(
        "Some of what you added does not read as sentences yet, so it was not counted."
    ),
    "prompt": gettext_noop("Words from your prompt were not counted a second time."),
    "reused": gettext_noop(
        "Part of this text was first written for another item, so it was not counted here."
    ),
    "confirm_claim": gettext_noop("Other runs said {others}. Is {claim} right?"),
    "confirm_lone_claim": gettext_noop("Not every run mentioned {claim}. Is it right?"),
    "confirm_phrase": gettext_noop("The draft says “{phrase}”. Is that what you want?"),
    "unsettled_wording": gettext_noop(
        "Other runs put parts of this quite differently, so it is worth a second read."
    ),
    "needs_person": ngettext(
        "{count} passage needs to be in your own words, because readers will rely on it.",
        "{count} passages need to be in your own words, because readers will rely on them.",
    ),
    "too_close": gettext_noop("This one is close, so a moderator will take a look."),
}
# The reasons that block a text whatever the thresholds are.
BLOCKING = ("empty", "needs_person", "confirm_claim", "confirm_lone_claim", "confirm_phrase")


@dataclass(frozen=True, slots=True)
class Reason:
    """One thing to tell the author. `values` fill the placeholders of the code's wording."""

    code: str
    message: str
    values: Values = field(default_factory=dict)


def word_reason(
    code: str,
    values: Values,
    rewordings: Mapping[str, str],
    translate: Callable[[str], str] = _ENGLISH.gettext,
    translate_plural: Callable[[str, str, int], str] = _ENGLISH.ngettext,
) -> Reason:
    """Word a reason as the policy rewords it, or else in the reader's language."""
    forms = WORDINGS[code]
    if code in rewordings:
        template = rewordings[code]
    elif len(forms) == 2:
        template = translate_plural(forms[0], forms[1], int(values["count"]))
    else:
        template = translate(forms[0])
    # Not str.format: a moderator's wording may hold stray braces or attribute look-ups.
    return Reason(code, PLACEHOLDER.sub(lambda m: str(values.get(m[1], m[0])), template), values)
