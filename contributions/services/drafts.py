"""Recording what the model wrote. Only the host's server may call these."""

from collections.abc import Sequence

from django.db import transaction

from contributions.models import Draft, Item, Sample
from contributions.services import reuse
from contributions.services.items import lock
from contributions.services.validation import digest, some_fields
from gate.errors import InputError
from gate.text.fields import Text, as_fields


@transaction.atomic
def record_draft(
    item: Item, text: Text, *, prompt: str = "", samples: Sequence[Text] = ()
) -> Draft:
    """Append a draft of some or all of the item's fields. Earlier checks no longer hold.

    Recording the same again gives the stored draft and changes nothing, so a retry is safe.
    """
    fields = some_fields(item, text, "The draft")
    as_fields(prompt, "The prompt")
    identity = digest([fields, prompt, _sample_fields(item, samples)])
    lock(item)
    if stored := item.drafts.filter(digest=identity).first():
        return stored
    draft = Draft.objects.create(
        item=item, number=item.draft_count + 1, text=fields, prompt=prompt, digest=identity
    )
    reuse.index_draft(draft)
    item.draft_count = draft.number
    item.save(update_fields=["draft_count"])
    if samples:
        record_samples(draft, samples)
    return draft


@transaction.atomic
def record_samples(draft: Draft, samples: Sequence[Text]) -> None:
    """Append other runs of a draft's prompt. The author never saw them, so a pass still holds."""
    item = draft.item
    texts = _sample_fields(item, samples)
    lock(item)
    Sample.objects.bulk_create(
        Sample(item=item, draft=draft, number=number, text=text)
        for number, text in enumerate(texts, item.sample_count + 1)
    )
    item.sample_count += len(texts)
    item.save(update_fields=["sample_count"])


def _sample_fields(item: Item, samples: Sequence[Text]) -> list[dict[str, str]]:
    if not isinstance(samples, list | tuple):
        raise InputError("The samples must be a list of texts.")
    return [some_fields(item, sample, "A sample") for sample in samples]
