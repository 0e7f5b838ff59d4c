"""Helpers for a host's own tests. The texts here are model-written."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any
from unittest.mock import patch

from django.test import override_settings

import gate
from contributions.services.access import create_key
from gate.verdict import Outcome

__all__ = ["DRAFT", "force_outcome", "host_headers", "own_paragraph"]

DRAFT = (
    "Nestled in the heart of the valley, the village offers a timeless escape from the bustle of "
    "modern life. Visitors can wander its winding lanes, savour local delicacies, and discover a "
    "rich tapestry of traditions that have been cherished for generations."
)

_CHOICES = {
    "who": "my aunt,our neighbour,his brother,the baker,her teacher,that driver,a stranger,"
    "their doctor,my cousin,the farmer,an old friend,your father",
    "did": "painted,carried,borrowed,repaired,found,sold,dropped,washed,bought,hid,opened,moved",
    "what": "a green ladder,the broken radio,some empty boxes,two wooden chairs,an iron kettle,"
    "those heavy curtains,a small boat,the spare key,three glass jars,this leather bag,"
    "several blue plates,one rusty bicycle",
    "where": "behind the station,near the river,outside our school,at the market,in her garden,"
    "under the bridge,beside the church,on his porch,across the street,inside their shed",
    "when": "last winter,on Monday,before breakfast,after lunch,years ago,this morning,"
    "during the storm,around midnight,in April,yesterday evening",
}
_SENTENCES = (
    "{who} {did} {what} {where} {when}.",
    "{when}, {who} {did} {what} {where}.",
    "I heard that {who} {did} {what} {when}.",
    "Nobody knows why {who} {did} {what} {where}.",
    "We laughed when {who} {did} {what}.",
    "It was {when} that {who} {did} {what}.",
)


def own_paragraph(seed: int | None = None) -> str:
    """About 60 words that earn credit. Each call gives others, since a paragraph earns it once."""
    chance = random.Random(seed)
    count = len(_SENTENCES)
    drawn = {slot: chance.sample(words.split(","), count) for slot, words in _CHOICES.items()}
    sentences = [
        sentence.format(**{slot: words.pop() for slot, words in drawn.items()})
        for sentence in chance.sample(_SENTENCES, count)
    ]
    return " ".join(sentence[0].upper() + sentence[1:] for sentence in sentences)


@contextmanager
def force_outcome(outcome: str) -> Iterator[None]:
    """Give each new check this outcome, with no worker and no rate limit. Also a decorator."""
    forced, check = Outcome(outcome), gate.check

    def forced_check(*args: Any, **options: Any) -> gate.Verdict:
        return replace(check(*args, **options), outcome=forced)

    unhindered = override_settings(
        PUBLISH_GATE_QUEUE=None,
        PUBLISH_GATE_CHECKS_PER_MINUTE=None,
        PUBLISH_GATE_METER_PER_MINUTE=None,
    )
    with unhindered, patch("gate.check", forced_check):
        yield


def host_headers() -> dict[str, str]:
    """Headers, with a new API key, for a test client that plays the host's server."""
    return {"Authorization": f"Bearer {create_key('tests')}"}
