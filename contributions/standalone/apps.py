from importlib import import_module

from django.apps import AppConfig
from django.conf import settings
from django.core import checks


def check_demo(**kwargs: object) -> list[checks.CheckMessage]:
    warning = checks.Warning(
        "The demo catalog is on, so any visitor can publish as a guest.",
        hint="Set PUBLISH_GATE_DEMO=false.",
        id="publish_gate.W004",
    )
    return [warning] if settings.DEMO else []


class StandaloneConfig(AppConfig):
    name = "contributions.standalone"
    label = "publish_gate_standalone"

    def ready(self) -> None:
        checks.register(check_demo, checks.Tags.security, deploy=True)
        # Not in __init__.py, where every command of the library would pay for importing Celery.
        import_module("contributions.standalone.celery")
