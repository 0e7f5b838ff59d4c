"""Helpers for a host's own tests. The texts here are model-written."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any
from unittest.mock import patch

from django.test import override_settings

from gate import pipeline
from gate.verdict import Outcome, Verdict

__all__ = ["DRAFT", "force_outcome", "host_headers", "own_paragraph"]

DRAFT = (
    "Nestled in the heart of the valley, the village offers a timeless escape from the bustle of "
    "modern life. Visitors can wander its winding lanes, savour local delicacies, and discover a "
    "rich tapestry of traditions that have been cherished for generations."
)

_CHOICES = {
    "who": "aunt neighbour brother baker teacher driver doctor cousin farmer friend father niece "
    "landlord dentist uncle sister plumber nurse mother tailor nephew boss coach grandson",
    "did": "painted carried borrowed repaired found sold dropped washed bought hid opened moved "
    "lost ordered polished kept wrapped measured returned noticed packed cleaned broke fetched",
    "such": "green broken empty wooden heavy small spare rusty yellow narrow cheap dusty tall "
    "plastic shiny crooked purple wet tiny round fancy plain striped battered",
    "what": "ladder radio box chair kettle curtain boat key jar bag plate bicycle lamp mirror "
    "basket clock guitar bucket blanket suitcase hammer table camera helmet",
    "where": "station river school market garden bridge church porch street shed library garage "
    "harbour bakery hospital park museum barn hotel kitchen office beach factory theatre",
    "by": "behind near outside at beside opposite inside by",
    "whose": "my our his her their your",
}
_SENTENCES = (
    "{whose} {who} {did} a {such} {what} {by} the {where}.",
    "{by} the {where}, {whose} {who} {did} some {such} {what}.",
    "I think {whose} {who} {did} that {such} {what} {by} our {where}.",
    "Why {whose} {who} {did} this {such} {what} is unclear.",
    "We laughed when {whose} {who} {did} one {such} {what}.",
    "Yesterday {whose} {who} {did} another {such} {what} {by} their {where}.",
)


def own_paragraph(seed: int | None = None) -> str:
    """About 60 words that earn credit. Each call gives others, since a paragraph earns it once."""
    chance = random.Random(seed)
    count = len(_SENTENCES)
    drawn = {slot: chance.sample(words.split(), count) for slot, words in _CHOICES.items()}
    sentences = [
        sentence.format(**{slot: words.pop() for slot, words in drawn.items()})
        for sentence in chance.sample(_SENTENCES, count)
    ]
    return " ".join(sentence[0].upper() + sentence[1:] for sentence in sentences)


@contextmanager
def force_outcome(outcome: str) -> Iterator[None]:
    """Give each new check this outcome, with no worker and no rate limit. Also a decorator."""
    forced, judge = Outcome(outcome), pipeline.judge

    def forced_verdict(*args: Any, **options: Any) -> Verdict:
        return replace(judge(*args, **options), outcome=forced)

    unhindered = override_settings(
        PUBLISH_GATE_QUEUE=None,
        PUBLISH_GATE_CHECKS_PER_MINUTE=None,
        PUBLISH_GATE_METER_PER_MINUTE=None,
    )
    with unhindered, patch.object(pipeline, "judge", forced_verdict):
        yield


def host_headers() -> dict[str, str]:
    """Headers, with a new API key, for a test client that plays the host's server."""
    # Here, so that the texts above can be imported before Django is set up.
    from contributions.services.access import create_key

    return {"Authorization": f"Bearer {create_key('tests')}"}
