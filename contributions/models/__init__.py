from contributions.models.checks import Check, Status
from contributions.models.drafts import Draft, Sample
from contributions.models.items import Item
from contributions.models.policies import Mode, PolicyVersion

__all__ = ["Check", "Draft", "Item", "Mode", "PolicyVersion", "Sample", "Status"]
