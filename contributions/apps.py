from django.apps import AppConfig
from django.core import checks
from django.utils.translation import gettext_lazy as _

from contributions.system_checks import check_settings


class PublishGateConfig(AppConfig):
    name = "contributions"
    label = "publish_gate"
    verbose_name = _("Publish gate")
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        checks.register(check_settings)
