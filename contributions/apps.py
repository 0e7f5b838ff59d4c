from django.apps import AppConfig
from django.core import checks
from django.db.models.signals import post_delete, pre_delete
from django.utils.translation import gettext_lazy as _

from contributions.system_checks import check_settings


class PublishGateConfig(AppConfig):
    name = "contributions"
    label = "publish_gate"
    verbose_name = _("Publish gate")
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from contributions.services import reuse

        checks.register(check_settings)
        # Signals, since a source goes with its item or its author however those are deleted.
        pre_delete.connect(reuse.note_heirs, self.get_model("Source"))
        post_delete.connect(reuse.hand_over, self.get_model("Source"))
