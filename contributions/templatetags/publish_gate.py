from typing import Any

from django import template
from django.urls import reverse

from contributions.models import Item

register = template.Library()


@register.inclusion_tag("publish_gate/element.html")
def publish_gate(item: Item, meter: bool = False) -> dict[str, Any]:
    """The modal and its script, inside the form that publishes the item. A meter shows here."""
    return {"item": item, "meter": meter, "api": reverse("publish_gate:api-root")}
