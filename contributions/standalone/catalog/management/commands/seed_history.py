from typing import Any

from django.core.management.base import BaseCommand
from django.db import transaction

from contributions.models import Item
from contributions.standalone.catalog import history


class Command(BaseCommand):
    help = "Add twelve weeks of made-up attempts for the admin to show, unless that has been done."

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> None:
        if not Item.objects.filter(outside_author__startswith=history.PREFIX).exists():
            history.seed()
