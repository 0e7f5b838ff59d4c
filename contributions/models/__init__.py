from contributions.models import moderation
from contributions.models.access import Allowance, ApiKey
from contributions.models.checks import Check, ReviewerState, Status
from contributions.models.drafts import Draft, Sample
from contributions.models.items import Item
from contributions.models.policies import Mode, PolicyVersion
from contributions.models.reuse import Fingerprint, Source

__all__ = [
    "Allowance",
    "ApiKey",
    "Check",
    "Draft",
    "Fingerprint",
    "Item",
    "Mode",
    "PolicyVersion",
    "ReviewerState",
    "Sample",
    "Source",
    "Status",
    "moderation",
]
