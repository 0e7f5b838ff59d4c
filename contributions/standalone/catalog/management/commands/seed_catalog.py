from typing import Any

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.core.management.base import BaseCommand
from django.db import transaction

from contributions import services
from contributions.standalone.catalog import drafting


class Command(BaseCommand):
    help = "Publish a few model-written characters through the gate, unless that has been done."

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> None:
        author, is_new = User.objects.get_or_create(
            username="demo-data", defaults={"password": make_password(None)}
        )
        if not is_new:
            return
        for profile in drafting.fixtures("published"):
            character = drafting.new_character(author)
            drafting.draft(character, profile)
            text = character.private_text
            text["backstory"] += "\n\n" + profile["added"]
            item = services.item_for(character)
            if services.check_publish(item, text).passed:
                with services.publishing(item, text):
                    character.publish(text)
