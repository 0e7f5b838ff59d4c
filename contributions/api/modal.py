"""The modal, for a page that Django did not render."""

from uuid import UUID

from django.template.loader import render_to_string
from ninja import Router

from contributions.api.auth import HOST_OR_AUTHOR, Request
from contributions.api.errors import ERRORS
from contributions.api.schemas import MessageOut

router = Router(tags=["items"], auth=HOST_OR_AUTHOR)


@router.get("/items/{item_id}/modal", response={200: MessageOut, **ERRORS})
def get_modal(request: Request, item_id: UUID) -> MessageOut:
    """The empty modal and meter in the reader's language. `<publish-gate>` asks for it itself."""
    context = {"item": request.auth.item(item_id)}
    return MessageOut(html=render_to_string("publish_gate/modal.html", context))
