"""Appeals, and what moderators decided."""

import re
from datetime import datetime
from typing import Annotated
from uuid import UUID

from django.http import Http404
from ninja import Field, Router, Schema
from pydantic import AwareDatetime, BeforeValidator

from contributions.api.auth import HOST, HOST_OR_AUTHOR, Request
from contributions.api.errors import ERRORS
from contributions.api.schemas import Body
from contributions.models.moderation import Decision, Review, ReviewReason
from contributions.services import reviews

router = Router(tags=["reviews"], auth=HOST_OR_AUTHOR)

PAGE = 100

_RFC_3339 = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)", re.IGNORECASE)


def _written_out(value: str) -> str:
    """Pydantic alone would also take any number, as a Unix time."""
    if not _RFC_3339.fullmatch(value):
        raise ValueError("give a time such as 2030-01-31T12:00:00Z")
    return value


Time = Annotated[AwareDatetime, BeforeValidator(_written_out)]


class AppealIn(Body):
    statement: str = Field("", description="What the author wants the moderator to know.")


class ReviewOut(Schema):
    check_id: UUID = Field(validation_alias="attempt_id")
    item_id: UUID
    reason: ReviewReason
    decision: Decision
    note: str = Field(description="From the moderator to the author.")
    text: dict[str, str] = Field(
        validation_alias="attempt.text", description="The only text that an approval covers."
    )
    created_at: datetime
    decided_at: datetime | None


@router.post("/checks/{check_id}/appeal", response={200: ReviewOut, **ERRORS})
def appeal(request: Request, check_id: UUID, body: AppealIn) -> Review:
    """Tell a moderator "I wrote this myself". An item has one open appeal at a time."""
    return reviews.appeal(request.auth.check(check_id), body.statement)


@router.get("/checks/{check_id}/review", response={200: ReviewOut, **ERRORS})
def get_review(request: Request, check_id: UUID) -> Review:
    """Why a check went to a moderator, and the decision once there is one."""
    if review := reviews.review_of(request.auth.check(check_id)):
        return review
    raise Http404(f"Check {check_id} has not been sent to a moderator.")


@router.get("/decisions", response={200: list[ReviewOut], **ERRORS}, auth=HOST)
def list_decisions(request: Request, after: Time | None = None) -> list[Review]:
    """Up to 100 decisions, oldest first. For the next ones, pass the last `decided_at`."""
    scope = {f"item__{lookup}": value for lookup, value in request.auth.scope.items()}
    decided = Review.objects.filter(decided_at__isnull=False, **scope)
    if after:
        decided = decided.filter(decided_at__gt=after)
    return list(decided.select_related("attempt").order_by("decided_at")[:PAGE])
