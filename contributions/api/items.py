"""Items and their drafts. Only the host's server writes them."""

from uuid import UUID

from ninja import Router, Status

from contributions import services
from contributions.api.auth import HOST, HOST_OR_AUTHOR, Request
from contributions.api.errors import ERRORS
from contributions.api.schemas import (
    DraftIn,
    DraftOut,
    ErasureIn,
    ErasureOut,
    ItemIn,
    ItemOut,
    TokenOut,
)
from contributions.models import Draft, Item
from contributions.services.access import issue_token
from contributions.services.erasure import Erased

router = Router(tags=["items"], auth=HOST)


@router.post("/items", response={200: ItemOut, **ERRORS})
def register_item(request: Request, body: ItemIn) -> Item:
    """Register one of the host's things. Asking again gives the same item."""
    return services.register_item(
        body.target_id, kind=body.kind, author=body.author, fields=body.fields
    )


@router.get("/items/{item_id}", response={200: ItemOut, **ERRORS}, auth=HOST_OR_AUTHOR)
def get_item(request: Request, item_id: UUID) -> Item:
    return request.auth.item(item_id)


@router.post("/items/{item_id}/tokens", response={200: TokenOut, **ERRORS})
def create_token(request: Request, item_id: UUID) -> TokenOut:
    """A short-lived token with which a browser acts as the author of this one item."""
    token, expires_at = issue_token(request.auth.item(item_id))
    return TokenOut(token=token, expires_at=expires_at)


@router.post("/items/{item_id}/drafts", response={201: DraftOut, **ERRORS})
def record_draft(request: Request, item_id: UUID, body: DraftIn) -> Status[Draft]:
    """Record what the model wrote, before the author sees it. Sending it again changes nothing."""
    item = request.auth.item(item_id)
    draft = services.record_draft(item, body.text, prompt=body.prompt, samples=body.samples)
    return Status(201, draft)


@router.get(
    "/items/{item_id}/drafts", response={200: list[DraftOut], **ERRORS}, auth=HOST_OR_AUTHOR
)
def list_drafts(request: Request, item_id: UUID) -> list[Draft]:
    return list(request.auth.item(item_id).drafts.all())


@router.post("/erasures", response={200: ErasureOut, **ERRORS})
def erase_author(request: Request, body: ErasureIn) -> Erased:
    """Delete an author's items for good, with their drafts, checks, reviews and index rows."""
    return services.erase_author(body.author)
