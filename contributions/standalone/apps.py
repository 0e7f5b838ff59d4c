from importlib import import_module

from django.apps import AppConfig


class StandaloneConfig(AppConfig):
    name = "contributions.standalone"
    label = "publish_gate_standalone"

    def ready(self) -> None:
        # Not in __init__.py, where every command of the library would pay for importing Celery.
        import_module("contributions.standalone.celery")
