"""The demo's "Create with AI". It deals out model-written fixtures in place of calling a model."""

import tomllib
from importlib.resources import files

from django.contrib.auth.models import User
from django.db import transaction

from contributions import services
from contributions.standalone.catalog.models import FIELDS, KIND, Character


def fixtures(name: str) -> list[dict[str, str]]:
    source = files("contributions.standalone.catalog") / "fixtures" / f"{name}.toml"
    profiles: list[dict[str, str]] = tomllib.loads(source.read_text("utf-8"))["profile"]
    return profiles


@transaction.atomic
def new_character(author: User) -> Character:
    character = Character.objects.create(author=author)
    services.register_item(character, kind=KIND, author=author, fields=FIELDS)
    return character


def draft_next(character: Character) -> None:
    """Draft the character with a profile that its author has seen least recently."""
    profiles = fixtures("drafts")
    earlier = Character.objects.filter(author=character.author, pk__lt=character.pk).count()
    turn = earlier + services.item_for(character).draft_count
    draft(character, profiles[turn % len(profiles)])


@transaction.atomic
def draft(character: Character, profile: dict[str, str]) -> None:
    text = {name: profile[name] for name in FIELDS}
    services.record_draft(services.item_for(character), text, prompt=profile["prompt"])
    character.private_text = text
    character.save(update_fields=["private_text"])
