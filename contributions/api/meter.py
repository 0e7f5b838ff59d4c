"""The live meter."""

from uuid import UUID

from ninja import Router

from contributions import services
from contributions.api.auth import HOST_OR_AUTHOR, Request
from contributions.api.checks import worded_verdict
from contributions.api.errors import ERRORS
from contributions.api.schemas import CheckIn, MeterOut
from contributions.models import Mode
from gate.verdict import Outcome

router = Router(tags=["meter"], auth=HOST_OR_AUTHOR)


@router.post("/items/{item_id}/meter", response={200: MeterOut, **ERRORS})
def measure(request: Request, item_id: UUID, body: CheckIn) -> MeterOut:
    """What a check of this text would say. Nothing is stored, and nothing is cleared."""
    check = services.measure(request.auth.item(item_id), body.text, confirmed=body.confirmed)
    return MeterOut(
        outcome=Outcome(check.outcome),
        verdict=worded_verdict(check),
        mode=Mode(check.policy_version.mode),
    )
