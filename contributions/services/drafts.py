"""Recording what the model wrote. Only the host's server may call these."""

import logging
from collections.abc import Sequence

from django.db import transaction

from contributions import language_model
from contributions.conf import conf
from contributions.logs import without_message
from contributions.models import Draft, Item, Sample
from contributions.services import background, reuse
from contributions.services.items import lock
from contributions.services.validation import digest, in_order, some_fields
from gate.errors import InputError
from gate.stability.model import ModelError, collect_samples
from gate.text.fields import Text, as_fields

logger = logging.getLogger(__name__)

SAMPLING_TASK = "publish_gate.sample_draft"


@transaction.atomic
def record_draft(
    item: Item, text: Text, *, prompt: str = "", samples: Sequence[Text] = (), collect: bool = True
) -> Draft:
    """Append a draft of some or all of the item's fields. Earlier checks no longer hold.

    Recording the same again gives the stored draft and changes nothing, so a retry is safe.
    If the settings ask for samples and none are given, they are collected, unless `collect` is off.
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
    elif collect and conf.SAMPLES and prompt.strip():
        background.start(SAMPLING_TASK, sample_draft, draft.pk)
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
    item.sampling_failure = ""
    item.save(update_fields=["sample_count", "sampling_failure"])


def sample_draft(draft_id: int) -> None:
    """Run a draft's prompt again and keep every sample, or none and the reason."""
    unsampled = Draft.objects.filter(pk=draft_id, samples=None)
    if not (draft := unsampled.select_related("item").first()):
        return
    field = next(iter(in_order(draft.item, draft.text)), draft.item.field_names[0])
    try:
        samples = collect_samples(language_model.load(), draft.prompt, conf.SAMPLES)
        with transaction.atomic():
            lock(draft.item)
            # The message may have arrived twice.
            if unsampled.exists():
                record_samples(draft, [{field: sample} for sample in samples])
    except (InputError, ModelError) as error:
        logger.error("Draft %s has no samples after %s", draft_id, without_message(error))
        Item.objects.filter(pk=draft.item_id).update(sampling_failure=str(error))


def _sample_fields(item: Item, samples: Sequence[Text]) -> list[dict[str, str]]:
    if not isinstance(samples, list | tuple):
        raise InputError("The samples must be a list of texts.")
    return [some_fields(item, sample, "A sample") for sample in samples]
