from typing import Any

from django import template
from django.urls import reverse

from contributions.models import Item

register = template.Library()


@register.inclusion_tag("publish_gate/modal.html")
def publish_gate(item: Item) -> dict[str, Any]:
    """The modal and its script. It goes inside the form that publishes the item."""
    return {"item": item, "api": reverse("publish_gate:api-root")}
