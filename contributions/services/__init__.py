"""Everything that the gate does to stored data. Views, tasks and commands only call these."""

from contributions.services.checks import check_publish, refresh_check
from contributions.services.drafts import record_draft, record_samples
from contributions.services.erasure import erase_author
from contributions.services.items import item_for, register_item
from contributions.services.meter import measure
from contributions.services.policies import current_policy, save_policy
from contributions.services.publishing import clearance, publishing

__all__ = [
    "check_publish",
    "clearance",
    "current_policy",
    "erase_author",
    "item_for",
    "measure",
    "publishing",
    "record_draft",
    "record_samples",
    "refresh_check",
    "register_item",
    "save_policy",
]
