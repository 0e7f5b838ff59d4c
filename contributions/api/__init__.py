"""The JSON API."""

from django.apps import apps
from ninja import NinjaAPI

from contributions.api import appeals, checks, errors, items, meter, modal

api = NinjaAPI(
    title="publish-gate",
    version="1",
    description="Record a model's drafts, check a publish, and publish exactly what was checked.",
    urls_namespace="publish_gate",
    # Unless Ninja's own static files are installed, its page would load Swagger from a CDN.
    docs_url="/docs" if apps.is_installed("ninja") else None,
)
api.add_router("", items.router)
api.add_router("", checks.router)
api.add_router("", meter.router)
api.add_router("", modal.router)
api.add_router("", appeals.router)
errors.install(api)
