"""The demo's "Create with AI". It deals out model-written fixtures in place of calling a model."""

import tomllib
from importlib.resources import files
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from contributions import services
from contributions.models import Draft
from contributions.standalone.catalog.models import FIELDS, KIND, Character


def fixture(name: str) -> dict[str, Any]:
    source = files("contributions.standalone.catalog") / "fixtures" / f"{name}.toml"
    return tomllib.loads(source.read_text("utf-8"))


def fixtures(name: str) -> list[dict[str, str]]:
    profiles: list[dict[str, str]] = fixture(name)["profile"]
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
    recorded = draft(character, profiles[turn % len(profiles)])
    if runs := fixture("samples").get(recorded.text["name"]):
        samples = [
            {name: text.replace(runs["fact"], other) for name, text in recorded.text.items()}
            for other in runs["others"]
        ]
        services.record_samples(recorded, samples)


@transaction.atomic
def draft(character: Character, profile: dict[str, str]) -> Draft:
    text = {name: profile[name] for name in FIELDS}
    character.private_text = text
    character.save(update_fields=["private_text"])
    return services.record_draft(services.item_for(character), text, prompt=profile["prompt"])
