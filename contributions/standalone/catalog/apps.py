from django.apps import AppConfig


class CatalogConfig(AppConfig):
    name = "contributions.standalone.catalog"
    label = "publish_gate_catalog"
    default_auto_field = "django.db.models.BigAutoField"
